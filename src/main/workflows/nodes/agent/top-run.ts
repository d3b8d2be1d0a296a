import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { runsAbove } from '../../engine/run/ancestry.ts';
import { RunLog } from '../../engine/run/run-log.ts';

export interface TopRun {
  log: RunLog;
  /** What goes before a node's id when its question is repeated there. */
  prefix: string;
}

const known = new WeakMap<NodeContext, TopRun>();

async function find({ log, deps }: NodeContext): Promise<TopRun> {
  const { ids, prefix } = await runsAbove(deps.store, log.record.parent);
  return { log: ids[0] === undefined ? log : await RunLog.open(deps, ids[0], false), prefix };
}

/** The run that a person started, and answers in: this one, unless it is a child. Its state is current. */
export async function topRun(context: NodeContext): Promise<TopRun> {
  const top = known.get(context) ?? (await find(context));
  known.set(context, top);
  if (top.log !== context.log) await top.log.refresh();
  return top;
}
