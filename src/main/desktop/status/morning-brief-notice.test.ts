import { expect, test } from 'vitest';
import { DEFAULT_PREFERENCES } from '../../../shared/preferences.ts';
import { isBriefDue } from './morning-brief-notice.ts';

test('the morning brief is opt-in, and comes once a day, from its time on, unless muted', () => {
  const on = { preferences: { ...DEFAULT_PREFERENCES, notify_brief: true }, muted: false };
  const at = (time: string) => new Date(`2026-03-04T${time}`);
  expect(['07:59', '08:00', '15:00'].map((time) => isBriefDue(on, at(time), '2026-03-03'))).toEqual([
    false,
    true,
    true,
  ]);
  expect(isBriefDue(on, at('09:00'), '2026-03-04')).toBe(false);
  expect(isBriefDue({ ...on, muted: true }, at('09:00'))).toBe(false);
  expect(isBriefDue({ ...on, preferences: DEFAULT_PREFERENCES }, at('09:00'))).toBe(false);
});
