import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isLarge, jsonBytes } from './json-bytes.ts';

const leaf = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant(undefined), fc.date({ noInvalidDate: true }));
const many = fc.tuple(leaf, fc.nat(6000)).map(([value, count]) => Array(count).fill(value));
const long = fc.constant('é😀"'.repeat(200_000));
const part = fc.oneof({ arbitrary: leaf, weight: 8 }, { arbitrary: many, weight: 8 }, { arbitrary: long, weight: 1 });
const answer = fc.dictionary(fc.string(), fc.oneof(part, fc.array(part, { maxLength: 3 })), { maxKeys: 3 });

test('the bytes are those of JSON.stringify, however the value is cut', async () => {
  let large = 0;
  await fc.assert(
    fc.asyncProperty(answer, async (value) => {
      large += Number(isLarge(value));
      return (await jsonBytes(value)).toString() === JSON.stringify(value);
    }),
  );
  expect(large).toBeGreaterThan(10);
});
