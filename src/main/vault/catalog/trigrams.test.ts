import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildTrigrams, mayContain } from './trigrams.ts';

test('no part of a text is ruled out', () => {
  const property = fc.property(
    fc.string({ unit: 'binary', maxLength: 40 }),
    fc.nat(40),
    fc.nat(40),
    (text, from, to) => void expect(mayContain(buildTrigrams(text), buildTrigrams(text.slice(from, to)))).toBe(true),
  );
  fc.assert(property);
});

test('other words are', () => {
  expect(mayContain(buildTrigrams('book the hall for the spring party'), buildTrigrams('book the band'))).toBe(false);
});
