import { TarmacError } from '../../../shared/errors.ts';
import type { RunState } from '../../../shared/run/state.ts';
import type { Run } from '../../workflows/index.ts';
import type { Runs } from '../runs.ts';

export interface Asker {
  run: Run;
  nodeId: string;
}

/** The node that asks and, if that is in a child run, the `workflow` node that it is asked through. */
export async function askers({ engine }: Runs, runId: string, nodeId: string): Promise<[Asker, ...Asker[]]> {
  const asker = await engine.findAskingRun(runId, nodeId);
  if (!asker.run.state.nodes.has(asker.nodeId)) throw new TarmacError('not_found', `The run has no node '${nodeId}'`);
  if (asker.run.record.id === runId) return [asker];
  const run = await engine.readRun(runId);
  const through = [...run.state.nodes.keys()].filter((id) => nodeId.startsWith(`${id}/`));
  return [asker, ...through.map((id) => ({ run, nodeId: id }))];
}

export const answersTo = ({ decisions }: RunState, gate: string) =>
  decisions.filter(({ nodeId, kind }) => nodeId === gate && kind === 'gate');
