// Deleting old runs, which happens only when a person asks.

import fs from 'node:fs';
import { groupBy, uniqueBy } from '../../shared/collections.ts';
import { DAY_MS } from '../../shared/days.ts';
import { messageOf } from '../../shared/errors.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import { ENDED_STATUSES } from '../../shared/run/events.ts';
import { forEachConcurrently } from '../platform/async/for-each-concurrently.ts';
import { yieldIfDue } from '../platform/async/slices.ts';
import { isFolder } from '../platform/files/read.ts';
import { removeTree } from '../platform/files/remove-tree.ts';
import type { Home } from '../platform/system/home.ts';
import { getRunFolders } from '../platform/system/run-folders.ts';
import {
  countUnmergedWorkCached,
  hasUnmergedWork,
  isWorkEmpty,
  type RunHead,
  removeWorktreeIfClean,
} from '../workflows/index.ts';
import type { RunsContext, RunsDeps } from './context/context.ts';
import { type IndexedRun, isUnlanded } from './context/summaries.ts';
import { createRootFinder } from './landing/child-work.ts';

/** Most of a run's deletion is waiting for the disk. */
const MAX_PARALLEL_DELETIONS = 6;

/** The runs that ended more than `days` ago. */
export async function listOldRuns({ engine }: RunsContext, { clock }: RunsDeps, days: number): Promise<RunHead[]> {
  const cutOff = clock.now().getTime() - days * DAY_MS;
  const ended = await engine.list({ statuses: ENDED_STATUSES });
  return ended.filter(({ statusAt, unsettled }) => !unsettled && Date.parse(statusAt) < cutOff);
}

/** Returns a function that tells whether a run, or one below it, has work that is neither merged nor discarded. */
async function createWorkCheck({ engine, home }: RunsContext, all: IndexedRun[]) {
  const unlanded = all.filter(isUnlanded);
  // A root run ticks the follow-up actions of the runs below it, so it must be kept while they have work.
  const below = groupBy(unlanded, createRootFinder(all));
  const cached = await countUnmergedWorkCached(
    home,
    uniqueBy(unlanded, ({ cwd }) => cwd),
  );

  return async (run: IndexedRun): Promise<boolean> => {
    for (const { runId, cwd } of run.parentRunId ? [run].filter(isUnlanded) : (below.get(run.runId) ?? [])) {
      // The cache may be stale, so it is trusted to keep a run but not to delete one.
      const work = cached.get(cwd);
      if ((work && !isWorkEmpty(work)) || (await hasUnmergedWork(home, await engine.readRun(runId, false))))
        return true;
    }
    return false;
  };
}

async function isNeeded(runs: RunsContext, { store, hasOpenAction }: RunsDeps, run: IndexedRun): Promise<boolean> {
  const record = await store.readRecord(run.runId);
  // Only the machine that has a run's files can remove them.
  if (!record || !runs.isOnThisMachine(run)) return true;
  if (record.parent && (await store.readRecord(record.parent.runId))) return true;
  // Another machine's vault cannot be asked. Of its settled hand-offs, only a failed one leaves its action waiting.
  return runs.isOnThisMachine(record)
    ? hasOpenAction(record)
    : Boolean(record.origin.action) && run.status === 'failed';
}

async function removeFiles(home: Home, runId: string): Promise<void> {
  const { artifacts, logs, own } = getRunFolders(home, runId);
  // What a run made in its own working folder is the user's work, so that goes only if it is empty.
  await Promise.all([removeTree(artifacts), removeTree(logs), fs.promises.rmdir(own).catch(() => {})]);
}

/** Deletes the old runs that nothing needs, with their files, and shrinks the store. */
export async function cleanUp(runs: RunsContext, deps: RunsDeps, days: number): Promise<OutputOf<'clean_up_runs'>> {
  const { store, home } = deps;
  const old = await listOldRuns(runs, deps, days);
  const oldSeqs = new Map(old.map(({ id, seq }) => [id, seq]));
  const all = await runs.readIndex();
  const hasWork = await createWorkCheck(runs, all);
  /** The runs that use each folder. A worktree is removed with the last of them. Old children in it do not count. */
  const users = groupBy(
    all.filter(({ runId, worktree }) => worktree || !oldSeqs.has(runId)),
    ({ cwd }) => cwd,
  );
  const deleted = new Set<string>();

  async function deleteUnlessNeeded(run: IndexedRun): Promise<void> {
    const { runId, cwd, worktree, landed } = run;
    const [head] = await store.list({ ids: [runId] });
    if (head?.seq !== oldSeqs.get(runId) || (await isNeeded(runs, deps, run)) || (await hasWork(run))) return;
    deleted.add(runId);
    // Files first: if this is cut short, the run is still there for the next cleanup to find.
    const isLastUser = users.get(cwd)?.every((user) => deleted.has(user.runId));
    // A landed run's worktree is usually gone already, along with git's record of it.
    if (worktree && isLastUser && (!landed || isFolder(cwd)))
      await removeWorktreeIfClean(deps, await runs.engine.readRun(runId, false));
    await removeFiles(home, runId);
    await store.delete(runId);
  }

  async function deleteUnderLease(run: IndexedRun): Promise<void> {
    // Under its lease, nobody can resume or land it meanwhile.
    const lease = await store.lease(run.runId);
    if (lease) await deleteUnlessNeeded(run).finally(() => lease.release());
  }
  const oldestFirst = all.filter(({ runId }) => oldSeqs.has(runId)).reverse();
  const roots = oldestFirst.filter(({ parentRunId }) => !parentRunId);
  await forEachConcurrently(MAX_PARALLEL_DELETIONS, roots, deleteUnderLease);
  // In order, since a child goes only once its parent has.
  for (const run of oldestFirst) if (run.parentRunId) await deleteUnderLease(run).then(yieldIfDue);
  await store.forgetStrayLeases?.();
  const warning = await store.compact().catch((error) => `The store could not be made smaller: ${messageOf(error)}`);
  return { deleted: deleted.size, kept: old.length - deleted.size, ...(warning ? { warning } : {}) };
}
