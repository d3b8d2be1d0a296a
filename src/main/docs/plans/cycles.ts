interface Vertex {
  id: string;
  targets: Vertex[];
  /** How many of `targets` the search has followed. */
  followed: number;
  order?: number;
  lowest: number;
  open: boolean;
}

/** Each group of ids that can all reach one another, and each id that leads to itself. Tarjan's, without recursion. */
export function cyclesOf(graph: Map<string, readonly string[]>): string[][] {
  const vertices = new Map<string, Vertex>();
  for (const id of graph.keys()) vertices.set(id, { id, targets: [], followed: 0, lowest: 0, open: false });
  for (const vertex of vertices.values())
    vertex.targets = (graph.get(vertex.id) ?? []).flatMap((id) => vertices.get(id) ?? []);

  const cycles: string[][] = [];
  const unassigned: Vertex[] = [];
  let count = 0;
  for (const start of vertices.values()) {
    const trail = start.order === undefined ? [start] : [];
    for (let here = trail.at(-1); here; here = trail.at(-1)) {
      if (here.order === undefined) {
        Object.assign(here, { order: count, lowest: count++, open: true });
        unassigned.push(here);
      }
      const next = here.targets[here.followed];
      if (next && next.order === undefined) trail.push(next);
      else if (next) {
        if (next.open) here.lowest = Math.min(here.lowest, next.lowest);
        here.followed++;
      } else {
        trail.pop();
        if (here.lowest !== here.order) continue;
        const group = unassigned.splice(unassigned.lastIndexOf(here));
        for (const member of group) member.open = false;
        if (group.length > 1 || here.targets.includes(here)) cycles.push(group.map(({ id }) => id));
      }
    }
  }
  return cycles;
}
