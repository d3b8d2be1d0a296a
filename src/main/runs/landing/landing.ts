// Merging, discarding and proposing a run's work. Each concerns every run that shares its worktree.

import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { truncate } from '../../../shared/format-text.ts';
import type { InputOf, OutputOf } from '../../../shared/operations/index.ts';
import { describeIgnored, type IgnoredFiles } from '../../../shared/operations/landing.ts';
import type { NewEvent } from '../../../shared/run/events.ts';
import type { RunStatus } from '../../../shared/run/view.ts';
import type { Landed } from '../../../shared/run/worktree.ts';
import {
  discardWork,
  findMergeObstacle,
  findPullRequestObstacle,
  getLockedFolder,
  isWorkEmpty,
  listIgnoredFiles,
  mergeWork,
  openPullRequest,
  type Run,
  retryWhileLeased,
  type WorktreeRecord,
  withWorktreeLock,
} from '../../workflows/index.ts';
import type { RunsContext } from '../context/context.ts';
import { describeWorktree, listRunsInWorktree, toUnlandedRun, type WorktreeRun } from './worktrees.ts';

const MAX_SUBJECT_LENGTH = 72;
const ACTIVE_STATUSES: readonly RunStatus[] = ['pending', 'running', 'paused'];

type StoreEvent = (event: NewEvent) => Promise<unknown>;

interface LeasedRun extends WorktreeRun {
  store: StoreEvent;
}

function assertNotActive({ record, state }: WorktreeRun): void {
  if (!ACTIVE_STATUSES.includes(state.status)) return;
  throw new TarmacError(
    'wrong_status',
    `Run ${record.id} is ${state.status} in this worktree. Let it finish, or end it with: tarmac workflow cancel ${record.id}`,
  );
}

/** Waits for the run's lease, and does `work` under it. `check` may throw to end the wait. */
async function withLeaseWhenFree<T>(
  runs: RunsContext,
  id: string,
  work: (run: Run, store: StoreEvent) => Promise<T>,
  check?: (run: Run) => void,
): Promise<T> {
  const { value } = await retryWhileLeased(id, async () => {
    check?.(await runs.engine.readRun(id, false));
    return runs.engine.withLease(id, async (run, store) => {
      check?.(run);
      return { value: await work(run, store) };
    });
  });
  return value;
}

/** Does `work` while none of the runs can be resumed, settled or cleaned up. */
function withLeases<T>(
  runs: RunsContext,
  ids: string[],
  work: (leased: LeasedRun[]) => Promise<T>,
  leased: LeasedRun[] = [],
): Promise<T> {
  const id = ids[leased.length];
  if (id === undefined) return work(leased);
  return withLeaseWhenFree(
    runs,
    id,
    (run, store) => withLeases(runs, ids, work, [...leased, { ...toUnlandedRun(run), store }]),
    (run) => assertNotActive(toUnlandedRun(run)),
  );
}

/** A child has no action, so the root run ticks its follow-up. Returns the root's id if it has one to tick. */
async function recordLandingWithRoot(
  runs: RunsContext,
  { id, parent }: WorktreeRecord,
  noteLanded: () => Promise<unknown>,
) {
  const top = parent && (await runs.engine.readRun(await runs.engine.findRootRunId(id), false));
  if (!top?.record.origin.action || top.state.status !== 'completed') return void (await noteLanded());
  // The root is told first and stays leased meanwhile, so that neither a crash nor an early settling leaves the follow-up open.
  await withLeaseWhenFree(runs, top.record.id, async (_, store) => {
    await store({ type: 'child_landed', data: { runId: id } });
    await noteLanded();
  });
  return top.record.id;
}

async function withWorktree<T>(
  runs: RunsContext,
  runId: string,
  work: (record: WorktreeRecord, sharers: LeasedRun[]) => Promise<T>,
) {
  const { record } = toUnlandedRun(await runs.engine.readRun(runId, false));
  const sharers = async () => (await listRunsInWorktree(runs, record.cwd)).map((run) => run.record.id);
  const ids = await sharers();
  return withLeases(runs, ids, (leased) =>
    withWorktreeLock(runs.home, record.cwd, async () => {
      toUnlandedRun(await runs.engine.readRun(runId, false));
      const newcomer = (await sharers()).find((id) => !ids.includes(id));
      if (newcomer) throw new TarmacError('wrong_status', `Run ${newcomer} has just started in this worktree.`);
      return work(record, leased);
    }),
  );
}

/** Stores what `work` did with every run that shares the worktree, then has their follow-up ticked. */
async function land<Result extends { commit?: string; warning?: string }>(
  runs: RunsContext,
  runId: string,
  how: Landed,
  work: (record: WorktreeRecord, sharers: LeasedRun[]) => Promise<Result>,
): Promise<Result> {
  const { result, ids } = await withWorktree(runs, runId, async (record, sharers) => {
    const result = await work(record, sharers);
    // The run that was named goes last, so that after a crash the same command can finish the rest.
    const isNamed = (run: LeasedRun) => Number(run.record.id === runId);
    const ids = sharers.map((run) => run.record.id);
    for (const { record, state, store } of [...sharers].sort((a, b) => isNamed(a) - isNamed(b))) {
      // With its worktree gone it could never be resumed, and its action would wait for ever.
      if (state.status === 'failed' || state.status === 'interrupted')
        await store({ type: 'workflow_cancelled', data: { error: `Its work was ${how} before it had finished` } });
      const top = await recordLandingWithRoot(runs, record, () =>
        store({ type: 'landed', data: { how, commit: result.commit } }),
      );
      if (top) ids.push(top);
    }
    return { result, ids };
  });
  try {
    for (const id of ids) await retryWhileLeased(id, () => runs.engine.runEndHook(id));
    return result;
  } catch (error) {
    const late = `Its action is not seen to yet, which the app or tarmac mcp will try again: ${messageOf(error)}`;
    return { ...result, warning: [result.warning, late].filter(Boolean).join(' ') };
  }
}

function getCommitSubject({ origin, variables, workflow }: WorktreeRecord): string {
  const [firstLine] = (origin.action?.text ?? variables.ARGUMENTS ?? '').trim().split('\n');
  return truncate(firstLine || `Run ${workflow.name}`, MAX_SUBJECT_LENGTH);
}

/** A run that works in the user's folder itself must not have the files change under it. */
async function findCheckoutConflict(runs: RunsContext, { worktree }: WorktreeRecord): Promise<string | undefined> {
  for (const { id } of await runs.engine.list({ statuses: ['running', 'paused'] })) {
    const record = await runs.readRecord(id);
    if (record && getLockedFolder(record) === worktree.checkout)
      return `${worktree.checkout} is in use by run ${id}. Let it finish, or cancel it.`;
  }
  return undefined;
}

const keepsBranch = (sharers: WorktreeRun[]) => sharers.every(({ record }) => record.worktree.borrowed);

export async function previewLanding(runs: RunsContext, runId: string): Promise<OutputOf<'preview_landing'>> {
  const run = toUnlandedRun(await runs.engine.readRun(runId, false));
  const { record } = run;
  const summary = await describeWorktree(runs, run);
  const sharers = await listRunsInWorktree(runs, record.cwd);
  try {
    sharers.forEach(assertNotActive);
  } catch (error) {
    return { ...summary, problem: messageOf(error) };
  }
  const needsMerging = !summary.unmerged || !isWorkEmpty(summary.unmerged);
  return {
    ...summary,
    mergeProblem:
      (await findCheckoutConflict(runs, record)) ??
      (needsMerging ? await findMergeObstacle(runs.home, record) : undefined),
    pullRequestProblem: await findPullRequestObstacle(runs.home, record).catch(messageOf),
    ignored: await listIgnoredFiles(runs.home, record).catch(() => undefined),
    branchKept: keepsBranch(sharers),
  };
}

function describeWorktreeFate(
  cwd: string,
  kept?: 'repository' | 'ignored',
  ignored?: IgnoredFiles,
): string | undefined {
  if (kept === 'repository')
    return `Its worktree ${cwd} stays, since it holds a repository, or a submodule's commits, that a merge cannot take.`;
  if (!ignored) return undefined;
  return kept
    ? `Its worktree ${cwd} stays until a cleanup, since it holds ${describeIgnored(ignored)} that a merge cannot take.`
    : `Its worktree is removed, and with it ${describeIgnored(ignored)} that the run made.`;
}

export async function mergeRun(
  runs: RunsContext,
  { run_id, message }: InputOf<'merge_run'>,
): Promise<OutputOf<'merge_run'>> {
  return land(runs, run_id, 'merged', async (record) => {
    const busy = await findCheckoutConflict(runs, record);
    if (busy) throw new TarmacError('blocked', busy);
    const { kept, ...merged } = await mergeWork(runs.home, record, message ?? getCommitSubject(record));
    const { branch, base, checkout } = record.worktree;
    return { branch, base, checkout, ...merged, warning: describeWorktreeFate(record.cwd, kept, merged.ignored) };
  });
}

export async function discardRun(runs: RunsContext, runId: string): Promise<OutputOf<'discard_run'>> {
  return land(runs, runId, 'discarded', async (record, sharers) => {
    const branchKept = keepsBranch(sharers);
    return { branch: record.worktree.branch, branchKept, commit: await discardWork(runs.home, record, branchKept) };
  });
}

export async function openRunPullRequest(runs: RunsContext, { run_id, title, ...rest }: InputOf<'open_pull_request'>) {
  return withWorktree(runs, run_id, async (record, sharers) => {
    const url = await openPullRequest(runs.home, record, { ...rest, title: title ?? getCommitSubject(record) });
    for (const { store } of sharers) await store({ type: 'pull_request_opened', data: { url } });
    return { branch: record.worktree.branch, url };
  });
}
