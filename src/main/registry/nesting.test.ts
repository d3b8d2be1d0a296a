import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { blankTooDeep, isDeeperThan, MAX_INPUT_DEPTH } from './nesting.ts';

const blanked = (json: string) => blankTooDeep(Buffer.from(json)).toString();
const awkward = fc.string({ unit: fc.constantFrom('[', '{', ']', '"', '\\', 'é'), maxLength: 2000, size: 'max' });

test('what is far too deep is emptied and still too deep, and what stands beside it is untouched', () => {
  const property = fc.property(awkward, fc.jsonValue(), fc.integer({ min: 600, max: 3000 }), (text, value, levels) => {
    const beside = JSON.stringify([text, value]);
    expect(blanked(beside)).toBe(beside);
    const deep = `${'[{"a":'.repeat(levels)}${beside}${'}]'.repeat(levels)}`;
    const [first, cut, last] = JSON.parse(blanked(`[${beside},${deep},${beside}]`));
    expect([first, last].map((one) => JSON.stringify(one))).toEqual([beside, beside]);
    expect([isDeeperThan(MAX_INPUT_DEPTH, cut), isDeeperThan(600, cut)]).toEqual([true, false]);
  });
  fc.assert(property, { numRuns: runs(100) });
});

test('brackets that never close are emptied too, and the line keeps its end', () => {
  expect(blanked(`${'['.repeat(10_000)}\n`)).toMatch(/^\[{512} +\n$/);
});
