import type { RunState } from '../../../../shared/run/state.ts';
import type { NodeLevel, Vertex } from '../../format/graph/graph.ts';

/** The node that `returns` names, or else the first sink in file order that completed with some output. */
export function findResult(
  { members, names }: NodeLevel,
  { nodes }: RunState,
  returns?: string,
): { vertex?: Vertex; output: string } {
  const getOutput = (vertex?: Vertex) => {
    const progress = vertex && nodes.get(vertex.id);
    return progress?.state === 'completed' ? progress.output : '';
  };
  const dependedOn = new Set(members.flatMap(({ dependsOn }) => dependsOn));
  const vertex = returns
    ? names.own.get(returns)
    : members.find((member) => !dependedOn.has(member.id) && getOutput(member).trim());
  return { vertex, output: getOutput(vertex) };
}
