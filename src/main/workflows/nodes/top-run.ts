import { RunLog } from '../engine/run-log.ts';
import type { NodeContext } from './context.ts';

interface TopRun {
  log: RunLog;
  /** What goes before a node's id when its question is repeated there. */
  prefix: string;
}

const known = new WeakMap<NodeContext, TopRun>();

/** The run that a person started, and answers in: this one, unless it is a child. Its state is current. */
export async function topRun(context: NodeContext): Promise<TopRun> {
  const { log: own, deps } = context;
  let top = known.get(context) ?? { log: own, prefix: '' };
  for (let { parent } = top.log.record; parent; { parent } = top.log.record)
    top = { log: await RunLog.open(deps, parent.runId, false), prefix: `${parent.path}/${top.prefix}` };
  known.set(context, top);
  if (top.log !== own) await top.log.refresh();
  return top;
}
