import fs from 'node:fs/promises';
import { DAY_MS } from '../../../shared/days.ts';
import { ENDED_STATUSES } from '../../../shared/run/events.ts';
import type { RunRecord } from '../store/contract.ts';
import type { Engine } from './engine.ts';
import type { EngineDeps } from './ports.ts';
import { foldersOf } from './workspace.ts';

/** Deletes the runs that ended more than `days` ago, with their files, and counts them. */
export async function cleanUp(
  engine: Engine,
  { store, home, clock }: EngineDeps,
  days: number,
  spares: (record: RunRecord) => Promise<boolean>,
): Promise<number> {
  const cutOff = clock.now().getTime() - days * DAY_MS;
  let deleted = 0;
  for (const { id, seq, statusAt, unsettled } of await engine.list({ statuses: ENDED_STATUSES })) {
    if (unsettled || Date.parse(statusAt) >= cutOff || !(await store.readRecord(id))) continue;
    await engine.whileIdle(id, async ({ record, state }) => {
      if (state.seq !== seq || (await spares(record))) return;
      // Files first: if this is cut short, the run is still there for the next cleanup to find.
      const { artifacts, logs, own } = foldersOf(home, id);
      for (const folder of [artifacts, logs]) await fs.rm(folder, { recursive: true, force: true });
      // What a run made in its own working folder is the user's work, so that goes only if it is empty.
      await fs.rmdir(own).catch(() => {});
      await store.delete(id);
      deleted += 1;
    });
  }
  return deleted;
}
