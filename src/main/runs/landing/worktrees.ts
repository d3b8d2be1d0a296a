// The worktrees that runs have left, and the runs that share each.

import { uniqueBy } from '../../../shared/collections.ts';
import { TarmacError } from '../../../shared/errors.ts';
import type { WorktreeSummary } from '../../../shared/operations/landing.ts';
import type { RunState } from '../../../shared/run/state.ts';
import { runTitle } from '../../../shared/run/title.ts';
import {
  countUnmergedWork,
  countUnmergedWorkCached,
  isWorktreeCreated,
  type Run,
  retryWhileLeased,
  type WorktreeRecord,
} from '../../workflows/index.ts';
import type { RunsContext } from '../context/context.ts';
import { isUnlanded, type UnlandedRun } from '../context/summaries.ts';

export interface WorktreeRun {
  record: WorktreeRecord;
  state: RunState;
}

/** A run whose worktree has been neither merged nor discarded. Throws for any other. */
export function toUnlandedRun({ record, state, remoteMachine }: Run): WorktreeRun {
  const { id, cwd, worktree } = record;
  if (!worktree) throw new TarmacError('wrong_status', `Run ${id} has no worktree. It worked in ${cwd} itself.`);
  if (state.landed) throw new TarmacError('wrong_status', `The work of run ${id} has already been ${state.landed}.`);
  if (remoteMachine)
    throw new TarmacError('wrong_status', `The worktree of run ${id} is on ${remoteMachine.host}. Do this there.`);
  return { record: { ...record, worktree }, state };
}

/** Waits for a merge or discard that is under way, and throws if it happened. A later one will see the caller's run. */
export async function requireUnlanded({ engine }: RunsContext, runId: string): Promise<void> {
  await retryWhileLeased(runId, () => engine.withLease(runId, async (run) => toUnlandedRun(run)));
}

/** The unlanded runs whose worktree is on this machine, newest first. */
const listLocalUnlanded = async (runs: RunsContext): Promise<UnlandedRun[]> =>
  (await runs.readIndex()).filter(isUnlanded).filter((run) => runs.isOnThisMachine(run));

/** The runs that share the worktree at `cwd`, newest first. */
export async function listRunsInWorktree(runs: RunsContext, cwd: string): Promise<WorktreeRun[]> {
  const found: WorktreeRun[] = [];
  for (const { runId } of (await listLocalUnlanded(runs)).filter((run) => run.cwd === cwd)) {
    const run = await runs.engine.readRun(runId, false);
    if (!run.state.landed) found.push(toUnlandedRun(run));
  }
  return found;
}

type WorktreeFacts = Pick<UnlandedRun, 'runId' | 'origin' | 'workflow' | 'status' | 'endedAt' | 'cwd' | 'worktree'>;

async function toWorktreeSummary(run: WorktreeFacts, unmerged: WorktreeSummary['unmerged']): Promise<WorktreeSummary> {
  const { runId, status, endedAt, cwd } = run;
  const { branch, base, checkout } = run.worktree;
  const folder = isWorktreeCreated(cwd) ? cwd : null;
  return { runId, title: runTitle(run), status, endedAt, branch, base, checkout, folder, unmerged };
}

export async function describeWorktree(
  { home }: RunsContext,
  { record, state }: WorktreeRun,
): Promise<WorktreeSummary> {
  const { status, endedAt } = state;
  const run = { ...record, runId: record.id, workflow: record.workflow.name, status, endedAt };
  return toWorktreeSummary(run, await countUnmergedWork(home, record).catch(() => null));
}

export async function listWorktrees(runs: RunsContext): Promise<WorktreeSummary[]> {
  const latest = uniqueBy(await listLocalUnlanded(runs), ({ cwd }) => cwd);
  const work = await countUnmergedWorkCached(runs.home, latest);
  const listed: WorktreeSummary[] = [];
  for (const run of latest) listed.push(await toWorktreeSummary(run, work.get(run.cwd) ?? null));
  return listed.filter(({ folder, unmerged }) => folder !== null || unmerged?.commits);
}
