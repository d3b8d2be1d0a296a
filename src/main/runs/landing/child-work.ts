// The runs below a run that have a worktree of their own. Each is landed by itself.

import { getGraph, type Run } from '../../workflows/index.ts';
import type { RunsContext } from '../context/context.ts';
import type { IndexedRun } from '../context/summaries.ts';
import { hasUnlandedWork } from './run-results.ts';

export interface ChildWork {
  run: Run;
  branch: string;
}

/** Returns a function from any run in `all` to the id of its root run. */
export function createRootFinder(all: IndexedRun[]): (run: IndexedRun) => string {
  const parents = new Map(all.map(({ runId, parentRunId }) => [runId, parentRunId]));
  const findRoot = (runId: string): string => {
    const parent = parents.get(runId);
    return parent === undefined ? runId : findRoot(parent);
  };
  return ({ runId }) => findRoot(runId);
}

/** Oldest first. All runs are searched, since a run's state forgets the children of earlier rounds and tries. */
export async function listChildWork(runs: RunsContext, { record }: Run): Promise<ChildWork[]> {
  if (![...getGraph(record).vertices.values()].some(({ node }) => node.kind === 'workflow')) return [];
  const all = await runs.readIndex();
  const findRoot = createRootFinder(all);
  const found: ChildWork[] = [];
  for (const child of all.reverse()) {
    if (child.parentRunId && child.worktree && findRoot(child) === record.id)
      found.push({ run: await runs.engine.readRun(child.runId, false), branch: child.worktree.branch });
  }
  return found;
}

/** The children whose work is neither merged nor discarded. */
export async function listUnlandedChildWork(runs: RunsContext, top: Run): Promise<ChildWork[]> {
  const left: ChildWork[] = [];
  for (const child of await listChildWork(runs, top))
    if (!child.run.state.landed && (await hasUnlandedWork(runs.home, child.run))) left.push(child);
  return left;
}
