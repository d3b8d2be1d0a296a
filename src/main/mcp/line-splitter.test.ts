import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLineSplitter } from './line-splitter.ts';
import { formatTooLongResponse } from './too-long-response.ts';

test('however the bytes arrive, each line is given whole or reported as too long', async () => {
  const line = fc.string({ unit: fc.constantFrom('a', 'é', '"'), minLength: 1, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 30 }), async (lines, size) => {
      const bytes = Buffer.from(lines.map((one) => `${one}\n`).join(''));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const dropped: string[] = [];
      const limit = { bytes: 8, onExceeded() {}, onDropped: (_, end) => dropped.push(end.trim()) };
      const given = await Readable.from(chunks).pipe(createLineSplitter(limit)).toArray();
      expect(given.map((one) => `${one}`.trim())).toEqual(lines.filter((one) => Buffer.byteLength(one) <= 8));
      expect(dropped).toEqual(lines.filter((one) => Buffer.byteLength(one) > 8));
    }),
  );
});

test.each([
  ['{"jsonrpc": "2.0", "id": 7, "method": "x", "params": {"id": 1, ', '"id": 2}}\n', 7],
  ['{"method":"x","params":{"id":1,', '"}},"jsonrpc":"2.0","id":"a-1"}\r\n', 'a-1'],
  ['{"params":{"a":"', '"},"id":0,"method":"x"}\n', 0],
  ['{"method":"x","params":{"id":1,', '","id":2}}\n', null],
  ['xxxx', 'xxxx\n', null],
])('the answer to %s…%s bears the id %s', (start, end, id) => {
  expect(JSON.parse(formatTooLongResponse(start, end)).id).toBe(id);
});
