import { createPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pairSideBySide, parsePatchLines } from './lines.ts';

const file = fc.array(fc.constantFrom('a', 'b', '', '-- c', '++ d', '@@ e', 'f\r'), { maxLength: 40 });

test('each side of a split diff has its own lines in order, under their numbers', () => {
  fc.assert(
    fc.property(file, file, (before, after) => {
      const [old = '', next = ''] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(''));
      const lines = parsePatchLines(createPatch('a', old, next));
      const rows = pairSideBySide(lines);
      expect(rows.flatMap(([left]) => left ?? [])).toEqual(lines.filter(({ sign }) => sign !== '+'));
      expect(rows.flatMap(([, right]) => right ?? [])).toEqual(lines.filter(({ sign }) => sign !== '-'));
      for (const line of lines) {
        if (line.old) expect(line.text).toBe(before[line.old - 1]);
        if (line.new) expect(line.text).toBe(after[line.new - 1]);
      }
    }),
  );
});
