import { TarmacError } from '../../../shared/errors.ts';
import type { RunState } from '../../../shared/run/state.ts';
import type { Run } from '../../workflows/index.ts';
import type { RunsContext } from '../context/context.ts';

export interface AskingNode {
  run: Run;
  nodeId: string;
}

/** The node that asks and, if that is in a child run, the `workflow` node that it is asked through. */
export async function findAskingNodes(
  { engine }: RunsContext,
  runId: string,
  nodeId: string,
): Promise<[AskingNode, ...AskingNode[]]> {
  const asker = await engine.findAskingRun(runId, nodeId);
  if (!asker.run.state.nodes.has(asker.nodeId)) throw new TarmacError('not_found', `The run has no node '${nodeId}'`);
  if (asker.run.record.id === runId) return [asker];
  const run = await engine.readRun(runId);
  const through = [...run.state.nodes.keys()].filter((id) => nodeId.startsWith(`${id}/`));
  return [asker, ...through.map((id) => ({ run, nodeId: id }))];
}

export const listGateAnswers = ({ decisions }: RunState, gate: string) =>
  decisions.filter(({ nodeId, kind }) => nodeId === gate && kind === 'gate');
