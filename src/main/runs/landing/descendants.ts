// The runs below a run that have a worktree of their own. Each is landed by itself.
import { getGraph, type Run } from '../../workflows/index.ts';
import type { Runs } from '../runs.ts';
import type { IndexedRun } from '../summaries.ts';
import { leavesWork } from './remains.ts';

export interface ChildWork {
  run: Run;
  branch: string;
}

/** Gives the way from any of `all` to the id of the run that it is ultimately part of. */
export function topmostIn(all: IndexedRun[]): (run: IndexedRun) => string {
  const parents = new Map(all.map(({ runId, parentRunId }) => [runId, parentRunId]));
  const topmost = (runId: string): string => {
    const parent = parents.get(runId);
    return parent === undefined ? runId : topmost(parent);
  };
  return ({ runId }) => topmost(runId);
}

/** Oldest first. All runs are searched, since a run's state forgets the children of earlier rounds and tries. */
export async function isolatedBelow(runs: Runs, { record }: Run): Promise<ChildWork[]> {
  if (![...getGraph(record).vertices.values()].some(({ node }) => node.kind === 'workflow')) return [];
  const all = await runs.index();
  const topmost = topmostIn(all);
  const found: ChildWork[] = [];
  for (const child of all.reverse()) {
    if (child.parentRunId && child.worktree && topmost(child) === record.id)
      found.push({ run: await runs.engine.readRun(child.runId, false), branch: child.worktree.branch });
  }
  return found;
}

/** Those whose work is neither merged nor discarded. */
export async function workLeftBelow(runs: Runs, top: Run): Promise<ChildWork[]> {
  const left: ChildWork[] = [];
  for (const child of await isolatedBelow(runs, top))
    if (!child.run.state.landed && (await leavesWork(runs.home, child.run))) left.push(child);
  return left;
}
