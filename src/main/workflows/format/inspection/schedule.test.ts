import { expect, test } from 'vitest';
import { findScheduleProblem, readSchedule } from './schedule.ts';

test.each(['0 7 * * 1-5', ' 0  7 * * mon-fri\n', '*/10 * * * * *', '@daily', '0 0 29 2 *'])(
  '%j is a schedule',
  async (text) => {
    expect(await findScheduleProblem(text)).toBeUndefined();
  },
);

test.each([
  ['', 'five fields'],
  ['0 7 * *', 'five fields'],
  ['0 0 7 * * * 2030', 'five fields'],
  ['2030-01-23T07:00:00', 'five fields'],
  ['@reboot', 'five fields'],
  ['0 25 * * *', "its hour cannot be '25'"],
  ['0 7 * * fri-mon', "its weekday cannot be 'fri-mon'"],
  ['0 0 30 2 *', 'never comes'],
  [`${'1,'.repeat(600)}1 * * * *`, 'over the limit'],
])('%j is refused', async (text, reason) => {
  expect(await findScheduleProblem(text)).toContain(reason);
});

test('times are local, and the next one is strictly later', async () => {
  const { after, words } = await readSchedule('0 7 * * 1');
  const monday = new Date(2026, 0, 5, 7);
  expect(after(new Date(2026, 0, 2))).toEqual(monday);
  expect(after(monday)).toEqual(new Date(2026, 0, 12, 7));
  expect(words).toBe('At 07:00, on Monday');
});
