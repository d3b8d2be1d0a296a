import fs from 'node:fs';
import { DAY_MS } from '../../../shared/days.ts';
import { ENDED_STATUSES } from '../../../shared/run/events.ts';
import type { RunHead, RunRecord } from '../store/contract.ts';
import type { Engine } from './engine.ts';
import type { EngineDeps } from './ports.ts';
import { foldersOf } from './workspace.ts';

/** Deletes the runs that ended more than `days` ago, with their files, and counts them. */
export async function cleanUp(
  engine: Engine,
  deps: EngineDeps,
  days: number,
  spares: (record: RunRecord) => Promise<boolean>,
): Promise<number> {
  const { store, home, clock } = deps;
  const { holdsWork, tidyWorktree } = await import('../worktrees/tidying.ts');
  const cutOff = clock.now().getTime() - days * DAY_MS;
  const isOld = ({ status, statusAt, unsettled }: RunHead) =>
    ENDED_STATUSES.includes(status) && !unsettled && Date.parse(statusAt) < cutOff;

  // Oldest first, so that a parent is judged before its children.
  const heads = (await engine.list()).reverse();
  /** How many of the runs still stored work in each folder. A worktree goes with the last of them. */
  const users = new Map<string, number>();
  const count = (cwd: string, by: number) => users.set(cwd, (users.get(cwd) ?? 0) + by);
  /** The runs with a worktree below each topmost run, which ticks their follow-ups and so must outlast their work. */
  const below = new Map<string, string[]>();
  for (const head of heads) {
    const record = await store.readRecord(head.id);
    // An old child that works in its parent's worktree goes with that parent.
    if (record && (record.worktree || !isOld(head))) count(record.cwd, 1);
    if (record?.parent && record.worktree) {
      const top = await engine.topmost(head.id);
      below.set(top, [...(below.get(top) ?? []), head.id]);
    }
  }

  let deleted = 0;
  for (const { id, seq } of heads.filter(isOld)) {
    if (!(await store.readRecord(id))) continue;
    await engine.whileIdle(id, async (run) => {
      const { record, state } = run;
      // Only the machine that has a run's files can remove them.
      if (run.elsewhere) return;
      if (record.parent && (await store.readRecord(record.parent.runId))) return;
      if (state.seq !== seq || (await spares(record)) || (await holdsWork(home, run))) return;
      for (const child of below.get(id) ?? []) if (await holdsWork(home, await engine.look(child, false))) return;
      // Files first: if this is cut short, the run is still there for the next cleanup to find.
      if (users.get(record.cwd) === 1) await tidyWorktree(deps, run);
      const { artifacts, logs, own } = foldersOf(home, id);
      for (const folder of [artifacts, logs]) await fs.promises.rm(folder, { recursive: true, force: true });
      // What a run made in its own working folder is the user's work, so that goes only if it is empty.
      await fs.promises.rmdir(own).catch(() => {});
      await store.delete(id);
      if (record.worktree) count(record.cwd, -1);
      deleted += 1;
    });
  }
  store.forgetStrayLeases?.();
  return deleted;
}
