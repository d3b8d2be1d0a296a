import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { coalesce } from './coalesce.ts';

test('calls made during a run become one further run, and wait for it', async () => {
  const finishers: (() => void)[] = [];
  const run = coalesce(() => new Promise((finish) => finishers.push(finish)));
  const resolved: string[] = [];
  const call = (name: string) => void run().then(() => resolved.push(name));

  call('first');
  await settle();
  call('second');
  call('third');
  await settle();
  expect(finishers).toHaveLength(1);

  finishers[0]!();
  await settle();
  expect([finishers.length, resolved]).toEqual([2, ['first']]);

  finishers[1]!();
  await settle();
  expect([finishers.length, resolved]).toEqual([2, ['first', 'second', 'third']]);
});
