import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortByText } from './sort.ts';

test('text sorts by code point, as its UTF-8 bytes do', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'Z', 'é', '한', 'ｱ', '🎉', '🌲'), maxLength: 3 }));
  const property = fc.property(texts, (all) => {
    expect(sortByText(all, String)).toEqual(all.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))));
  });
  fc.assert(property);
});
