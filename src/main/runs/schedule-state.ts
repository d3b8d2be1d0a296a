// The workflows that have a schedule, and what is remembered of each between starts of the app.
import { z } from 'zod';
import { messageOf } from '../../shared/errors.ts';
import { writeAtomically } from '../platform/files/atomic-file.ts';
import { readText } from '../platform/files/read.ts';
import type { Home } from '../platform/system/home.ts';
import { discoverWorkflowFiles, type FoundWorkflow, readSchedule, type Schedule } from '../workflows/index.ts';

const scheduleStateSchema = z.object({
  /** The schedule that `since` applies to. An edited schedule starts afresh. */
  schedule: z.string(),
  /** Every scheduled time up to this moment has been handled. */
  since: z.iso.datetime(),
  lastRun: z.object({ runId: z.string(), at: z.string() }).optional(),
  /** Why its last run could not start. */
  problem: z.string().optional(),
});

export type ScheduleState = z.infer<typeof scheduleStateSchema>;
export type ScheduleStates = Map<string, ScheduleState>;

const getStateFile = (home: Home) => home.path('schedules.json');

export function readScheduleStates(home: Home): ScheduleStates {
  const text = readText(getStateFile(home));
  try {
    return new Map(Object.entries(z.record(z.string(), scheduleStateSchema).parse(JSON.parse(text ?? '{}'))));
  } catch {
    // Starting afresh costs at most one missed time, where refusing would stop every schedule.
    return new Map();
  }
}

/** Only the app writes, and a home has one app. */
export const saveScheduleStates = (home: Home, states: ScheduleStates): Promise<void> =>
  writeAtomically(getStateFile(home), `${JSON.stringify(Object.fromEntries(states), null, 2)}\n`);

export interface ScheduledWorkflow {
  found: FoundWorkflow;
  /** Either this or `problem` is set. */
  times?: Schedule & { text: string };
  problem?: string;
}

/** Avoids parsing files with no schedule, and also recognises a broken file that has one. */
const MENTIONS_SCHEDULE = /(^|[{,])\s{0,20}["']?schedule["']?[ \t]*:/m;

async function readTimes(found: FoundWorkflow): Promise<ScheduledWorkflow[]> {
  if (found.errors.length > 0) return [{ found, problem: found.errors.join('\n') }];
  const text = found.workflow?.schedule;
  if (text === undefined) return [];
  return readSchedule(text).then(
    (schedule) => [{ found, times: { ...schedule, text } }],
    (error) => [{ found, problem: `${found.file}: ${messageOf(error)}` }],
  );
}

/** Only the home's workflows count, so that a vault that two machines share does not fire on both. */
export async function listScheduledWorkflows(home: Home): Promise<ScheduledWorkflow[]> {
  const { named, invalid } = discoverWorkflowFiles([{ folder: home.path('workflows'), source: 'global' }], (_, text) =>
    MENTIONS_SCHEDULE.test(text),
  );
  return (await Promise.all([...new Set([...named, ...invalid])].map(readTimes))).flat();
}
