import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mayContain, trigramsOf } from './trigrams.ts';

test('no part of a text is ruled out', () => {
  const property = fc.property(
    fc.string({ unit: 'binary', maxLength: 40 }),
    fc.nat(40),
    fc.nat(40),
    (text, from, to) => void expect(mayContain(trigramsOf(text), trigramsOf(text.slice(from, to)))).toBe(true),
  );
  fc.assert(property);
});

test('other words are', () => {
  expect(mayContain(trigramsOf('book the hall for the spring party'), trigramsOf('book the band'))).toBe(false);
});
