// The workflows that have a schedule, and what is remembered of each between starts of the app.
import { z } from 'zod';
import { messageOf } from '../../shared/errors.ts';
import { writeAtomically } from '../platform/files/atomic-file.ts';
import { readText } from '../platform/files/read.ts';
import type { Home } from '../platform/system/home.ts';
import { discoverWorkflowFiles, type FoundWorkflow, readSchedule, type Schedule } from '../workflows/index.ts';

const memorySchema = z.object({
  /** The text that `since` holds for. An edited schedule starts afresh. */
  schedule: z.string(),
  /** Times up to this moment are dealt with. */
  since: z.iso.datetime(),
  lastRun: z.object({ runId: z.string(), at: z.string() }).optional(),
  /** Why its last run could not start. */
  problem: z.string().optional(),
});

export type Memory = z.infer<typeof memorySchema>;
export type Memories = Map<string, Memory>;

const fileOf = (home: Home) => home.path('schedules.json');

export function recall(home: Home): Memories {
  const text = readText(fileOf(home));
  try {
    return new Map(Object.entries(z.record(z.string(), memorySchema).parse(JSON.parse(text ?? '{}'))));
  } catch {
    // Starting afresh costs at most one missed time, where refusing would stop every schedule.
    return new Map();
  }
}

/** Only the app writes, and a home has one app. */
export const remember = (home: Home, memories: Memories): Promise<void> =>
  writeAtomically(fileOf(home), `${JSON.stringify(Object.fromEntries(memories), null, 2)}\n`);

export interface Scheduled {
  found: FoundWorkflow;
  /** One or the other. */
  times?: Schedule & { text: string };
  problem?: string;
}

/** Spares parsing the other files, and tells of a broken one whether it was meant to fire. */
const MENTIONS_SCHEDULE = /(^|[{,])\s{0,20}["']?schedule["']?[ \t]*:/m;

async function timesOf(found: FoundWorkflow): Promise<Scheduled[]> {
  if (found.errors.length > 0) return [{ found, problem: found.errors.join('\n') }];
  const text = found.workflow?.schedule;
  if (text === undefined) return [];
  return readSchedule(text).then(
    (schedule) => [{ found, times: { ...schedule, text } }],
    (error) => [{ found, problem: `${found.file}: ${messageOf(error)}` }],
  );
}

/** Of the home alone, so that a vault that two machines share does not fire on both. */
export async function scheduledWorkflows(home: Home): Promise<Scheduled[]> {
  const { named, invalid } = discoverWorkflowFiles([{ folder: home.path('workflows'), source: 'global' }], (_, text) =>
    MENTIONS_SCHEDULE.test(text),
  );
  return (await Promise.all([...new Set([...named, ...invalid])].map(timesOf))).flat();
}
