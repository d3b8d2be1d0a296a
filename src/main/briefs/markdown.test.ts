import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { codeBlock, codeSpan, escapeInline } from '../../shared/markdown.ts';
import { blockQuote, markdownTable } from './markdown.ts';

const PIECES = [
  '\n',
  '\n\n',
  '\r',
  ' ',
  '    ',
  '`',
  '```',
  '~~~',
  '\\',
  '|',
  '# ',
  '- ',
  '> ',
  '---',
  '<b>',
  '<!--',
  '![x](y)',
  '[x](y)',
  '*',
  'x',
  '&lt;',
];
const texts = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 }).map((pieces) => pieces.join(''));

/** The blocks of a document as a real parser sees them, and the kinds of all that is inside. */
function parsed(markdown: string) {
  const blocks = fromMarkdown(`${markdown}\n\n## Next`, {
    extensions: [gfm()],
    mdastExtensions: [gfmFromMarkdown()],
  }).children;
  const kindsIn = (node) => [node.type, ...(node.children ?? []).flatMap(kindsIn)];
  return { blocks, outline: blocks.map(({ type }) => type), kinds: blocks.flatMap(kindsIn) };
}

const holds = (check: (text: string) => void) => fc.assert(fc.property(texts, check), { numRuns: runs(500) });

test('text in a heading or a table cell stays that text', () =>
  holds((text) => {
    const words = `a ${text}`.replace(/\s+/g, ' ').trim();
    const { blocks, outline } = parsed(`# ${escapeInline(words)}\n\n${markdownTable(['A', 'B'], [[words, 'b']])}`);
    expect(outline).toEqual(['heading', 'table', 'heading']);
    for (const { children } of [blocks[0], blocks[1].children[1].children[0]])
      expect(children).toMatchObject([{ type: 'text', value: words }]);
  }));

test('code stays code', () =>
  holds((text) => {
    expect(parsed(codeBlock(text)).blocks).toMatchObject([
      { type: 'code', value: text.replace(/\r\n?/g, '\n') },
      { type: 'heading' },
    ]);
    expect(parsed(`In ${codeSpan(text)}`).kinds).toEqual(['paragraph', 'text', 'inlineCode', 'heading', 'text']);
  }));

test("an agent's prose stays inside its quotation, and brings no HTML and no image", () =>
  holds((text) => {
    const { outline, kinds } = parsed(blockQuote(text));
    expect(outline).toEqual(['blockquote', 'heading']);
    expect(kinds.filter((kind) => kind === 'html' || kind.startsWith('image'))).toEqual([]);
  }));

test('code in that prose is left as it was', () => {
  expect(blockQuote('Use `<b>` or <b>:\n\n1. Then\n   ```\n   a < b\n   ```')).toBe(
    '> Use `<b>` or \\<b>:\n>\n> 1. Then\n>    ```\n>    a < b\n>    ```',
  );
});

test.for(['> ', '- + ', '_*'])('a wall of %j is shown as code', (marks) => {
  expect(blockQuote(marks.repeat(5000))).toBe(codeBlock(marks.repeat(5000)));
});
