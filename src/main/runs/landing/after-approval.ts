// Which nodes an approval is sure not to start.
import {
  evaluateParsedCondition,
  findConditionReferences,
  findVertex,
  type NodeSite,
  parseCondition,
  type Vertex,
} from '../../workflows/index.ts';

/** The neighbours of `gate` whose `when` wants another of its decisions, and those that need one of them. */
export function skippedOnApproval(gate: Vertex): Set<string> {
  const wantsAnother = ({ node: { when }, names }: NodeSite) =>
    when !== undefined &&
    findConditionReferences(when).every(
      (one) =>
        one.kind === 'output' && !one.previous && one.field === 'decision' && findVertex(names, one.node) === gate,
    ) &&
    !evaluateParsedCondition(parseCondition(when), () => 'approve').result;

  const skipped = new Set<string>();
  const needsSkipped = ({ node: { trigger_rule = 'all_success' }, dependencies }: NodeSite) =>
    trigger_rule === 'all_success' && dependencies.some((id) => skipped.has(id));
  for (const vertex of gate.level.layers.flat())
    if ([...vertex.guards, vertex].some((site) => wantsAnother(site) || needsSkipped(site))) skipped.add(vertex.id);
  return skipped;
}
