import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { readAncestors } from '../../engine/run/ancestry.ts';
import { RunLog } from '../../engine/run/run-log.ts';

export interface RootRun {
  log: RunLog;
  /** The prefix that this run's node ids have in the root run. */
  prefix: string;
}

const rootRuns = new WeakMap<NodeContext, RootRun>();

async function openRootRun({ log, deps }: NodeContext): Promise<RootRun> {
  const { ids, prefix } = await readAncestors(deps.store, log.record.parent);
  return { log: ids[0] === undefined ? log : await RunLog.open(deps, ids[0], false), prefix };
}

/** The root run, in which a person answers: this one, unless it is a child. Its state is up to date. */
export async function readRootRun(context: NodeContext): Promise<RootRun> {
  const root = rootRuns.get(context) ?? (await openRootRun(context));
  rootRuns.set(context, root);
  if (root.log !== context.log) await root.log.refresh();
  return root;
}
