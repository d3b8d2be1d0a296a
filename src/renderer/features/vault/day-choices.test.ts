import { expect, test } from 'vitest';
import { getDayChoices } from './day-choices.ts';

const A_WEDNESDAY = '2026-03-04';

test.each([
  ['tom', ['2026-03-05']],
  ['3d', ['2026-03-07']],
  ['in 3 days', ['2026-03-07']],
  ['2 Weeks', ['2026-03-18']],
  ['next week', ['2026-03-11']],
  ['next month', ['2026-04-04']],
  ['next fri', ['2026-03-06']],
  ['apr 9', ['2026-04-09']],
  ['some day', []],
])('“%s” offers %j', (typed, days) => {
  expect(getDayChoices(typed, A_WEDNESDAY).map(({ value }) => value)).toEqual(days);
});
