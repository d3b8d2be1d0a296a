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
import type { Runs } from '../runs.ts';
import { isUnlanded, type UnlandedRun } from '../summaries.ts';

export interface WorktreeRun {
  record: WorktreeRecord;
  state: RunState;
}

/** A run whose worktree has been neither merged nor discarded. Throws for any other. */
export function unlanded({ record, state, elsewhere }: Run): WorktreeRun {
  const { id, cwd, worktree } = record;
  if (!worktree) throw new TarmacError('wrong_status', `Run ${id} has no worktree. It worked in ${cwd} itself.`);
  if (state.landed) throw new TarmacError('wrong_status', `The work of run ${id} has already been ${state.landed}.`);
  if (elsewhere)
    throw new TarmacError('wrong_status', `The worktree of run ${id} is on ${elsewhere.host}. Do this there.`);
  return { record: { ...record, worktree }, state };
}

/** Waits out a landing that has already looked for runs in this worktree. A later one finds the caller's. */
export async function requireUnlanded({ engine }: Runs, runId: string): Promise<void> {
  await retryWhileLeased(runId, () => engine.withLease(runId, async (run) => unlanded(run)));
}

/** Those whose worktree is on this machine, newest first. */
const allUnlanded = async (runs: Runs): Promise<UnlandedRun[]> =>
  (await runs.index()).filter(isUnlanded).filter((run) => runs.isOurs(run));

/** The runs that share the worktree at `cwd`, newest first. */
export async function unlandedRuns(runs: Runs, cwd: string): Promise<WorktreeRun[]> {
  const found: WorktreeRun[] = [];
  for (const { runId } of (await allUnlanded(runs)).filter((run) => run.cwd === cwd)) {
    const run = await runs.engine.readRun(runId, false);
    if (!run.state.landed) found.push(unlanded(run));
  }
  return found;
}

type Described = Pick<UnlandedRun, 'runId' | 'origin' | 'workflow' | 'status' | 'endedAt' | 'cwd' | 'worktree'>;

async function summaryOf(run: Described, unmerged: WorktreeSummary['unmerged']): Promise<WorktreeSummary> {
  const { runId, status, endedAt, cwd } = run;
  const { branch, base, checkout } = run.worktree;
  const folder = isWorktreeCreated(cwd) ? cwd : null;
  return { runId, title: runTitle(run), status, endedAt, branch, base, checkout, folder, unmerged };
}

export async function describeWorktree({ home }: Runs, { record, state }: WorktreeRun): Promise<WorktreeSummary> {
  const { status, endedAt } = state;
  const run = { ...record, runId: record.id, workflow: record.workflow.name, status, endedAt };
  return summaryOf(run, await countUnmergedWork(home, record).catch(() => null));
}

export async function listWorktrees(runs: Runs): Promise<WorktreeSummary[]> {
  const latest = uniqueBy(await allUnlanded(runs), ({ cwd }) => cwd);
  const work = await countUnmergedWorkCached(runs.home, latest);
  const listed: WorktreeSummary[] = [];
  for (const run of latest) listed.push(await summaryOf(run, work.get(run.cwd) ?? null));
  return listed.filter(({ folder, unmerged }) => folder !== null || unmerged?.commits);
}
