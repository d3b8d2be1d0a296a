import { z } from 'zod';
import { DEFAULT_CONCURRENT_RUNS, DEFAULT_REVIEW_DAYS } from './limits.ts';

const MODIFIER = '(Mod|Control|Alt|Shift|Super)\\+';
/** Shift alone would take a character away from every other program. */
const SHORTCUT = new RegExp(`^(?=.*(Mod|Control|Alt|Super)\\+)(${MODIFIER})+([A-Z0-9]|Space|F([1-9]|1\\d|2[0-4]))$`);

/** Some centuries. Counting back much further leaves the calendar. */
const MAX_REVIEW_DAYS = 100_000;
const REVIEW_DAYS_RULE = `must be a whole number from 1 to ${MAX_REVIEW_DAYS}`;

/** The keys of the config that hold one plain value. */
export const preferencesSchema = z.object({
  review_interval_days: z.int(REVIEW_DAYS_RULE).min(1).max(MAX_REVIEW_DAYS),
  max_concurrent_runs: z.int().min(1),
  capture_shortcut: z
    .string()
    .regex(SHORTCUT, 'must be a letter, a digit, Space or a function key after Mod, Control, Alt or Super')
    .nullable()
    .describe('As Mod+Shift+Space. Null turns it off'),
  notify_approval: z.boolean(),
  notify_failed: z.boolean(),
  notify_finished: z.boolean(),
  notify_brief: z.boolean(),
  brief_time: z.iso.time({ precision: -1, error: 'must be a time of day, as 08:00' }),
  notification_sound: z.boolean(),
  hide_titles: z.boolean(),
});

export type Preferences = z.infer<typeof preferencesSchema>;

export const DEFAULT_PREFERENCES = {
  review_interval_days: DEFAULT_REVIEW_DAYS,
  max_concurrent_runs: DEFAULT_CONCURRENT_RUNS,
  capture_shortcut: 'Mod+Shift+Space',
  notify_approval: true,
  notify_failed: true,
  notify_finished: true,
  notify_brief: false,
  brief_time: '08:00',
  notification_sound: false,
  hide_titles: false,
} satisfies Preferences;
