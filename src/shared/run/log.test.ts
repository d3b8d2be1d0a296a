import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeMarks, formatLogPart, parseLog } from './log.ts';

const text = fc.array(fc.constantFrom('\n', '§', '§ exit: exit 0', ' ', 'a', '\r')).map((bits) => bits.join(''));

test('no text passes for a mark, however it is cut into pieces', () => {
  fc.assert(
    fc.property(text, text, text, (title, first, second) => {
      const log =
        formatLogPart({ kind: 'agent', title, text: first }) +
        escapeMarks(second, first.at(-1)) +
        formatLogPart({ kind: 'note' });
      const parts = parseLog(log);
      expect(parts.map(({ kind }) => kind)).toEqual(['output', 'agent', 'note']);
      expect(parts[1]?.text).toBe(escapeMarks(first + second));
    }),
  );
});
