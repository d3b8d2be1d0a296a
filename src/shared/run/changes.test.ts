import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatRejectionReason } from './changes.ts';

test('comments go out in reading order, each as its place, its quoted text and its words', () => {
  const comments = [
    { path: 'b.ts', line: 10, quote: 'if (a)\r\n\r\n  b();\r\n', comment: ' Why? ' },
    { path: 'b.ts', line: 9, removed: true, quote: 'check();', comment: 'Keep this' },
    { path: 'a.ts', line: 1, quote: 'x', comment: '  ' },
  ];
  expect(formatRejectionReason(comments, 'Nearly.\n')).toBe(
    'Nearly.\n\nb.ts:9 (removed)\n> check();\n\nKeep this\n\nb.ts:10\n> if (a)\n>\n>   b();\n\nWhy?',
  );
  expect(formatRejectionReason([])).toBe('');
});

test("no line of a quotation can pass for the person's own words", () => {
  const quotes = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '\r', '>', 'x.ts:1') });
  fc.assert(
    fc.property(quotes, (quote) => {
      const lines = formatRejectionReason([{ path: 'a.ts', line: 2, quote, comment: 'No' }]).split(/[\r\n]/);
      expect(lines.filter((line) => !line.startsWith('>'))).toEqual(['a.ts:2', '', 'No']);
    }),
  );
});
