// Deleting old runs, which happens only when a person asks.
import fs from 'node:fs';
import { groupBy } from '../../shared/collections.ts';
import { DAY_MS } from '../../shared/days.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import { ENDED_STATUSES } from '../../shared/run/events.ts';
import { removeTree } from '../platform/remove-tree.ts';
import { yieldIfDue } from '../platform/slices.ts';
import { foldersOf, loadWorktrees, type Run, type RunHead } from '../workflows/index.ts';
import { topmostIn } from './landing/descendants.ts';
import type { Runs, RunsDeps } from './runs.ts';

/** The runs that ended more than `days` ago, oldest first, so that a parent is judged before its children. */
export async function oldRuns({ engine }: Runs, { clock }: RunsDeps, days: number): Promise<RunHead[]> {
  const cutOff = clock.now().getTime() - days * DAY_MS;
  const ended = await engine.list({ statuses: ENDED_STATUSES });
  return ended.filter(({ statusAt, unsettled }) => !unsettled && Date.parse(statusAt) < cutOff).reverse();
}

/** Deletes the old runs that nothing needs, with their files, and gives the store's space back. */
export async function cleanUp(runs: Runs, deps: RunsDeps, days: number): Promise<OutputOf<'clean_up_runs'>> {
  const { engine } = runs;
  const { store, home } = deps;
  const { holdsWork, tidyWorktree } = await loadWorktrees();
  const old = await oldRuns(runs, deps, days);
  const oldIds = new Set(old.map(({ id }) => id));
  const all = await runs.index();

  /** The runs that work in each folder. A worktree goes with the last of them, and an old child in it with its parent. */
  const users = groupBy(
    all.filter(({ runId, worktree }) => worktree || !oldIds.has(runId)),
    ({ cwd }) => cwd,
  );
  /** The runs with a worktree below each topmost run, which ticks their follow-ups and so must outlast their work. */
  const below = groupBy(
    all.filter(({ parentRunId, worktree }) => parentRunId && worktree),
    topmostIn(all),
  );

  async function isNeeded(run: Run): Promise<boolean> {
    const { record, state } = run;
    // Only the machine that has a run's files can remove them.
    if (run.elsewhere) return true;
    if (record.parent && (await store.readRecord(record.parent.runId))) return true;
    // Another machine's vault cannot be asked. Of its settled hand-offs, only a failed one leaves its action waiting.
    const hasOpenAction = runs.isOurs(record)
      ? await deps.spares(record)
      : Boolean(record.origin.action) && state.status === 'failed';
    if (hasOpenAction || (await holdsWork(home, run))) return true;
    for (const { runId } of below.get(record.id) ?? [])
      if (await holdsWork(home, await engine.look(runId, false))) return true;
    return false;
  }

  const deleted = new Set<string>();
  for (const { id, seq } of old) {
    await yieldIfDue();
    if (!(await store.readRecord(id))) continue;
    await engine.whileIdle(id, async (run) => {
      if (run.state.seq !== seq || (await isNeeded(run))) return;
      // Files first: if this is cut short, the run is still there for the next cleanup to find.
      const isLastUser = users.get(run.record.cwd)?.every(({ runId }) => runId === id || deleted.has(runId));
      if (isLastUser) await tidyWorktree(deps, run);
      const { artifacts, logs, own } = foldersOf(home, id);
      await Promise.all([
        ...[artifacts, logs].map(removeTree),
        // What a run made in its own working folder is the user's work, so that goes only if it is empty.
        fs.promises.rmdir(own).catch(() => {}),
      ]);
      await store.delete(id);
      deleted.add(id);
    });
  }
  await store.forgetStrayLeases?.();
  await store.compact();
  return { deleted: deleted.size, kept: old.length - deleted.size };
}
