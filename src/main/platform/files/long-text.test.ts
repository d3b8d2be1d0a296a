import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHUNK_CHARS, splitIntoChunks } from './long-text.ts';

test('pieces encode to the same bytes as the whole, wherever a cut falls', () => {
  const around = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '\ud83d', '\ude00'), maxLength: 8 });
  fc.assert(
    fc.property(around, (middle) => {
      const text = 'x'.repeat(CHUNK_CHARS - 3) + middle;
      const pieces = [...splitIntoChunks(text)].map((piece) => Buffer.from(piece));
      expect(Buffer.concat(pieces).equals(Buffer.from(text))).toBe(true);
    }),
  );
});
