import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nfc, sortedBy } from './text.ts';

test('text sorts by code point, as its UTF-8 bytes do', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'Z', 'é', '한', 'ｱ', '🎉', '🌲'), maxLength: 3 }));
  const property = fc.property(texts, (all) => {
    expect(sortedBy(all, String)).toEqual(all.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))));
  });
  fc.assert(property);
});

test('a long text is normalised, but an endless run of accents only in parts', () => {
  expect(nfc('e\u0301'.repeat(1000))).toBe('é'.repeat(1000));
  expect(nfc('\u0301\u0323'.repeat(500))).toBe(('\u0323'.repeat(50) + '\u0301'.repeat(50)).repeat(10));
});
