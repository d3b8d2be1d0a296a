import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { runs } from '../../../../test/support/seed.ts';
import { readCheckbox } from '../../../shared/vault/checkbox.ts';
import { Lines } from './lines.ts';
import { forEachProseLine } from './markdown.ts';
import { readNotes } from './notes.ts';

const CODE = [
  '- [ ] Code',
  'text',
  '',
  '``',
  '~~',
  '# comment',
  '> - [ ] Code',
  '```js',
  '~~~ x',
  '    ```',
  '> ```',
  '- ```',
];

const code = fc
  .tuple(
    fc.constantFrom('```', '~~~', '````'),
    fc.constantFrom('', 'md'),
    fc.array(fc.constantFrom(...CODE), { maxLength: 4 }),
  )
  .map(([fence, info, inside]) => [fence + info, ...inside, fence]);

const prefixed = (first: string, rest: string, all: string[]) =>
  all.map((line, index) => ((index === 0 ? first : rest) + line).trimEnd());

/** Well-formed Markdown, in which lists, quotes and code nest. */
const { blocks } = fc.letrec<{ block: string[]; blocks: string[] }>((tie) => ({
  block: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(['Prose'], ['## Heading'], ['***'], ['```inline``` code'], ['- [ ] Task'], ['1. [x] Task']),
    code,
    tie('blocks').map((inside) => prefixed('> ', '> ', inside)),
    fc
      .tuple(fc.constantFrom('- ', '* ', '1. '), fc.constantFrom('[ ] Task', 'Bullet'), tie('blocks'))
      .map(([bullet, text, inside]) => prefixed(bullet, ' '.repeat(bullet.length), [text, ...inside])),
  ),
  blocks: fc
    .array(fc.tuple(tie('block'), fc.constantFrom([], [''])), { minLength: 1, maxLength: 3 })
    .map((all) => all.flat(2)),
}));

/** Each task's first and last line, from 0. */
function tasksByMicromark(text: string): number[][] {
  const tree = fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const found: number[][] = [];
  visit(tree, 'listItem', (item) => {
    // The item's own end may lie past the quote marks of the next line.
    const ends: number[] = [];
    visit(item, ['text', 'code', 'thematicBreak'], ({ position }) => void ends.push(position!.end.line - 1));
    if (item.checked !== null) found.push([item.position!.start.line - 1, Math.max(...ends)]);
  });
  return found;
}

test('the actions are the task items that a Markdown parser finds', () => {
  const property = fc.property(blocks, fc.constantFrom('\n', '\r\n', '\r'), (all, ending) => {
    const text = all.join(ending) + ending;
    const found: number[] = [];
    forEachProseLine(new Lines(text), 0, (line, index) => readCheckbox(line) && found.push(index));
    expect(found).toEqual(tasksByMicromark(text).map(([first]) => first));
  });
  fc.assert(property, { numRuns: runs(300) });
});

test("an action's notes are the indented rest of its item", () => {
  const property = fc.property(blocks, (all) => {
    const lines = new Lines(all.join('\n'));
    const tasks = tasksByMicromark(lines.text);
    const lastFilled = (last = 0) => all.findLastIndex((line, index) => index <= last && /[^\s>]/.test(line));
    const ends = tasks.map(([first = 0]) => lastFilled(first + readNotes(lines, first).length));
    // A line of prose may go on from the one above without being indented, and is then no note.
    fc.pre(!/(Task|Bullet|Prose|code)\n[ >]*(Prose|```inline)/.test(lines.text));
    expect(ends).toEqual(tasks.map(([, last]) => lastFilled(last)));
  });
  fc.assert(property, { numRuns: runs(300) });
});
