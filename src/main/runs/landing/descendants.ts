// The runs below a run that have a worktree of their own. Each is landed by itself.
import { graphOf, type Run } from '../../workflows/index.ts';
import type { Runs } from '../runs.ts';
import { leavesWork } from './remains.ts';

export interface ChildWork {
  run: Run;
  branch: string;
}

/** Oldest first. The records are asked, since a run's state forgets the children of earlier rounds and tries. */
export async function isolatedBelow(runs: Runs, { record }: Run): Promise<ChildWork[]> {
  if (![...graphOf(record).vertices.values()].some(({ node }) => node.workflow)) return [];
  const found: ChildWork[] = [];
  for (const { id } of (await runs.engine.list()).reverse()) {
    const child = await runs.record(id);
    if (child?.parent && child.worktree && (await runs.engine.topmost(id)) === record.id)
      found.push({ run: await runs.engine.look(id, false), branch: child.worktree.branch });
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
