import type { RunState } from '../../../../shared/run/state.ts';
import type { Level, Vertex } from '../../format/graph/graph.ts';

/** The node that `returns` names, else the first sink in file order that completed with something to say. */
export function resultOf(
  { members, names }: Level,
  { nodes }: RunState,
  returns?: string,
): { vertex?: Vertex; output: string } {
  const outputOf = (vertex?: Vertex) => {
    const progress = vertex && nodes.get(vertex.id);
    return progress?.state === 'completed' ? progress.output : '';
  };
  const dependedOn = new Set(members.flatMap(({ dependsOn }) => dependsOn));
  const vertex = returns
    ? names.own.get(returns)
    : members.find((one) => !dependedOn.has(one.id) && outputOf(one).trim());
  return { vertex, output: outputOf(vertex) };
}
