import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { codeSpan, escapeInline } from './markdown.ts';

function leavesOf(markdown: string) {
  const leaves = (node) => node.children?.flatMap(leaves) ?? node;
  return leaves(fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
}

test.for(['https://a.example/<img src=x>', 'see WWW.a.example/<b>', 'https://a.example/a_b?c=1&d=2#e'])(
  'what follows a bare address stays text: %s',
  (text) => {
    const leaves = leavesOf(escapeInline(text));
    expect(new Set(leaves.map(({ type }) => type))).toEqual(new Set(['text']));
    expect(leaves.map(({ value }) => value).join('')).toBe(text);
  },
);

test('an address with no marks is left as it is', () => {
  expect(escapeInline(' see\nhttps://a.example/b ')).toBe('see https://a.example/b');
});

test('empty code does not swallow what follows it', () => {
  expect(leavesOf(`a ${codeSpan('')} b ${codeSpan('`<i>')}`).at(-1)).toMatchObject({
    type: 'inlineCode',
    value: '`<i>',
  });
});
