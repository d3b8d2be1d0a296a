import { TarmacError } from '../../../../shared/errors.ts';

interface Dependent {
  id: string;
  depends_on?: readonly string[];
}

/** Nodes by layer, each layer in file order. A node lies one layer above its highest dependency. Throws on a cycle. */
export function buildTopologicalLayers<Node extends Dependent>(nodes: readonly Node[]): Node[][] {
  const entries = new Map(nodes.map((node) => [node.id, { node, layer: 0, unmet: 0, dependents: [] as string[] }]));
  for (const entry of entries.values()) {
    for (const id of entry.node.depends_on ?? []) if (entries.get(id)?.dependents.push(entry.node.id)) entry.unmet += 1;
  }

  const placed = [...entries.values()].filter(({ unmet }) => unmet === 0);
  // The list grows as it is walked.
  for (const { layer, dependents } of placed) {
    for (const dependent of dependents.flatMap((id) => entries.get(id) ?? [])) {
      dependent.layer = Math.max(dependent.layer, layer + 1);
      if (--dependent.unmet === 0) placed.push(dependent);
    }
  }
  if (placed.length < entries.size) {
    const stuck = [...entries.values()].filter(({ unmet }) => unmet > 0).map(({ node }) => node);
    throw new TarmacError('invalid_workflow', `depends_on makes a cycle: ${findCycle(stuck).join(' → ')}`);
  }

  const layers: Node[][] = [];
  for (const { node, layer } of entries.values()) {
    layers[layer] ??= [];
    layers[layer].push(node);
  }
  return layers;
}

/** Each stuck node depends on another, so following those links must reach a cycle. */
function findCycle(stuck: Dependent[]): string[] {
  const byId = new Map(stuck.map((node) => [node.id, node]));
  const walked = new Set<string>();
  let id = stuck[0]?.id ?? '';
  while (!walked.has(id)) {
    walked.add(id);
    id = byId.get(id)?.depends_on?.find((dependency) => byId.has(dependency)) ?? id;
  }
  const path = [...walked];
  return [...path.slice(path.indexOf(id)), id];
}

/** Answers whether a node depends on another, directly or not. */
export function createAncestorCheck(nodes: readonly Dependent[]): (id: string, ancestor: string) => boolean {
  const bits = new Map(nodes.map(({ id }, index) => [id, 1n << BigInt(index)]));
  const ancestors = new Map<string, bigint>();
  for (const { id, depends_on = [] } of buildTopologicalLayers(nodes).flat()) {
    ancestors.set(
      id,
      depends_on.reduce((all, other) => all | (bits.get(other) ?? 0n) | (ancestors.get(other) ?? 0n), 0n),
    );
  }
  return (id, ancestor) => ((ancestors.get(id) ?? 0n) & (bits.get(ancestor) ?? 0n)) !== 0n;
}
