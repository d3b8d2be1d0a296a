interface Vertex {
  id: string;
  targets: Vertex[];
  /** How many of `targets` the search has followed. */
  followed: number;
  order?: number;
  lowLink: number;
  isOnStack: boolean;
}

/**
 * Finds each group of ids that can all reach one another, and each id that points to itself. Tarjan's algorithm,
 * without recursion.
 */
export function findCycles(graph: Map<string, readonly string[]>): string[][] {
  const vertices = new Map<string, Vertex>();
  for (const id of graph.keys()) vertices.set(id, { id, targets: [], followed: 0, lowLink: 0, isOnStack: false });
  for (const vertex of vertices.values())
    vertex.targets = (graph.get(vertex.id) ?? []).flatMap((id) => vertices.get(id) ?? []);

  const cycles: string[][] = [];
  const stack: Vertex[] = [];
  let count = 0;
  for (const start of vertices.values()) {
    const path = start.order === undefined ? [start] : [];
    for (let current = path.at(-1); current; current = path.at(-1)) {
      if (current.order === undefined) {
        current.order = count;
        current.lowLink = count++;
        current.isOnStack = true;
        stack.push(current);
      }
      const next = current.targets[current.followed];
      if (next && next.order === undefined) path.push(next);
      else if (next) {
        if (next.isOnStack) current.lowLink = Math.min(current.lowLink, next.lowLink);
        current.followed++;
      } else {
        path.pop();
        if (current.lowLink !== current.order) continue;
        const group = stack.splice(stack.lastIndexOf(current));
        for (const member of group) member.isOnStack = false;
        if (group.length > 1 || current.targets.includes(current)) cycles.push(group.map(({ id }) => id));
      }
    }
  }
  return cycles;
}
