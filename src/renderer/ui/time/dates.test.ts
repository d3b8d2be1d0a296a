import { expect, test } from 'vitest';
import { formatDue, formatDuration } from './dates.ts';

test.each([
  ['2026-03-02', '2 days late', true],
  ['2026-03-03', '1 day late', true],
  ['2026-03-04', 'Today', false],
  ['2026-03-05', 'Tomorrow', false],
  ['2026-03-10', 'Tue', false],
  ['2026-03-11', 'Mar 11', false],
  ['2027-01-01', 'Jan 1, 2027', false],
  ['2026-12-31', 'Dec 31', false],
  ['2026-02-30', '2026-02-30', false],
])('on Wednesday 4 March 2026, due:%s reads "%s"', (day, words, late) => {
  expect(formatDue(day, '2026-03-04')).toEqual({ words, late });
});

test('a duration is as coarse as it is long, and never negative', () => {
  const seconds = [-5, 59, 60, 3720, 200_000];
  expect(seconds.map((count) => formatDuration(count * 1000))).toEqual([
    '<1 s',
    '59 s',
    '1 min',
    '1 h 2 min',
    '2 days',
  ]);
});
