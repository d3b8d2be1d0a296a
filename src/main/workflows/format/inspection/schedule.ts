// A workflow's `schedule`: cron in local time, with an optional leading field for seconds.

import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { truncate } from '../../../../shared/format-text.ts';
import { loadCroner } from '../../../platform/system/heavy-packages.ts';

export interface Schedule {
  /** As "At 07:00, on Monday". */
  words: string;
  /** The first of its times that is later than `moment`. */
  after(moment: Date): Date | undefined;
}

const MAX_SCHEDULE_CHARS = 1000;
const EXPECTED_FORM =
  'it needs five fields (minute, hour, day, month, weekday), or six with seconds first, as in "0 7 * * 1-5"';

export async function readSchedule(text: string): Promise<Schedule> {
  const refusal = (why: string) =>
    new TarmacError('invalid_workflow', `'${truncate(text, 60)}' is not a schedule: ${why}`);
  if (text.length > MAX_SCHEDULE_CHARS) throw refusal(`it is over the limit of ${MAX_SCHEDULE_CHARS} characters`);
  // croner would take a text with a colon for a single date.
  if (text.includes(':') || !/^(@\w+|\S+(\s+\S+){4,5})$/.test(text.trim())) throw refusal(EXPECTED_FORM);

  const { Cron } = await loadCroner();
  const verdict = Cron.validate(text.trim());
  if (!verdict.valid)
    throw refusal(
      verdict.field
        ? `its ${verdict.field.replace('dayOfWeek', 'weekday')} cannot be '${verdict.value}'`
        : EXPECTED_FORM,
    );
  const cron = new Cron(text.trim());
  if (!cron.nextRun()) throw refusal('that day never comes');
  return { words: (cron.describe() ?? text).replace(/\.$/, ''), after: (moment) => cron.nextRun(moment) ?? undefined };
}

/** Why the text is not a valid schedule, or undefined if it is one. */
export const findScheduleProblem = (text: string): Promise<string | undefined> =>
  readSchedule(text).then(() => undefined, messageOf);
