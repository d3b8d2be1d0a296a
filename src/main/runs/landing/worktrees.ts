// The worktrees that runs have left, and the runs that share each.
import { TarmacError } from '../../../shared/errors.ts';
import type { WorktreeSummary } from '../../../shared/operations/landing.ts';
import type { RunState } from '../../../shared/run/state.ts';
import { runTitle } from '../../../shared/run/title.ts';
import { loadWorktrees, patiently, type Run, type WorktreeRecord } from '../../workflows/index.ts';
import type { Runs } from '../runs.ts';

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
  await patiently(runId, () => engine.whileIdle(runId, async (run) => unlanded(run)));
}

/** Newest first. With `cwd`, only those that share that worktree. */
export async function unlandedRuns(runs: Runs, cwd?: string): Promise<WorktreeRun[]> {
  const found: WorktreeRun[] = [];
  for (const { id } of await runs.engine.list()) {
    const record = await runs.record(id);
    if (!record?.worktree || (cwd !== undefined && record.cwd !== cwd)) continue;
    const run = await runs.engine.look(id, false);
    if (!run.state.landed && !run.elsewhere) found.push(unlanded(run));
  }
  return found;
}

export async function describeWorktree({ home }: Runs, { record, state }: WorktreeRun): Promise<WorktreeSummary> {
  const { isMade, unmergedWork } = await loadWorktrees();
  const { branch, base, checkout } = record.worktree;
  return {
    runId: record.id,
    title: runTitle({ origin: record.origin, workflow: record.workflow.name }),
    status: state.status,
    endedAt: state.endedAt,
    branch,
    base,
    checkout,
    folder: isMade(record.cwd) ? record.cwd : null,
    unmerged: await unmergedWork(home, record).catch(() => null),
  };
}

export async function listWorktrees(runs: Runs): Promise<WorktreeSummary[]> {
  const latest = new Map<string, WorktreeSummary>();
  for (const run of await unlandedRuns(runs))
    if (!latest.has(run.record.cwd)) latest.set(run.record.cwd, await describeWorktree(runs, run));
  return [...latest.values()].filter(({ folder, unmerged }) => folder !== null || unmerged?.commits);
}
