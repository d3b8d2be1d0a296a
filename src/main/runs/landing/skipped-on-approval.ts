// Which nodes an approval is sure not to start.
import {
  evaluateParsedCondition,
  findConditionReferences,
  findVertex,
  type NodeSite,
  parseCondition,
  type Vertex,
} from '../../workflows/index.ts';

/** The nodes beside `gate` whose `when` requires another decision than approval, and the nodes that depend on those. */
export function findSkippedOnApproval(gate: Vertex): Set<string> {
  const needsOtherDecision = ({ node: { when }, names }: NodeSite) =>
    when !== undefined &&
    findConditionReferences(when).every(
      (reference) =>
        reference.kind === 'output' &&
        !reference.previous &&
        reference.field === 'decision' &&
        findVertex(names, reference.node) === gate,
    ) &&
    !evaluateParsedCondition(parseCondition(when), () => 'approve').result;

  const skipped = new Set<string>();
  const needsSkipped = ({ node: { trigger_rule = 'all_success' }, dependencies }: NodeSite) =>
    trigger_rule === 'all_success' && dependencies.some((id) => skipped.has(id));
  for (const vertex of gate.level.layers.flat())
    if ([...vertex.guards, vertex].some((site) => needsOtherDecision(site) || needsSkipped(site)))
      skipped.add(vertex.id);
  return skipped;
}
