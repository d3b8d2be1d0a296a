import { expect, test } from 'vitest';
import { isQuickToParse } from './quick-to-parse.ts';

test('a long document with marks throughout is parsed', () => {
  const section = '## A step\r\n\r\n> - Read **`a_b.ts`**, then [the guide](https://example.org).\r\n\r\n';
  expect(isQuickToParse(section.repeat(2000))).toBe(true);
  expect(isQuickToParse('- [ ] Mend **`a_b.ts`**\n'.repeat(2000))).toBe(true);
});

test.each([
  ['over 200 kB', 'word '.repeat(50_000)],
  ['brackets', ']'.repeat(3001)],
  ['emphasis over many lines', 'a*\n'.repeat(3001)],
  ['many paragraphs, each just short of the most', `${']'.repeat(2900)}\n\n`.repeat(10)],
  ['quotes in quotes', '>'.repeat(40)],
  ['lists in lists', `Text\n${'- 1. '.repeat(20)}`],
])('%s would freeze the page', (_name, text) => {
  expect(isQuickToParse(text)).toBe(false);
});
