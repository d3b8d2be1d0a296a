// Who waits for whom in a run.

import {
  findNodeReferences,
  findRepetitionReferences,
  listReadNodeIds,
} from '../../format/definition/node-references.ts';
import {
  findInLevel,
  findVertex,
  type Graph,
  getGraph,
  type NameTable,
  type Vertex,
} from '../../format/graph/graph.ts';
import type { RunRecord } from '../../store/contract/contract.ts';

export interface RunGraph extends Graph {
  /** By node: its dependencies, and the nodes of lower layers that it reads without depending on them. */
  waitsFor: Map<string, Set<string>>;
  /** By node: the nodes that one of its events may unblock. */
  wakes: Map<string, string[]>;
  /**
   * The nodes that start child runs. Children take turns in the folder, so each of these nodes may unblock any
   * other.
   */
  parents: string[];
}

export function buildRunGraph(
  record: Pick<RunRecord, 'workflow' | 'blocks' | 'packageFolder' | 'commandReads'>,
): RunGraph {
  const graph = getGraph(record);
  const all = [...graph.vertices.values()];
  const waitsFor = new Map(all.map(({ id, dependsOn }) => [id, new Set(dependsOn)]));
  const readInCommand = new Map(record.commandReads);

  function addReads(reader: Vertex, names: NameTable, read: string[]): void {
    for (const source of read.flatMap((name) => findVertex(names, name) ?? [])) {
      const waiter = findInLevel(source.level, reader);
      if (waiter && source.layer < waiter.layer) waitsFor.get(waiter.id)?.add(source.id);
    }
  }
  for (const vertex of all) {
    for (const { node, names } of [...vertex.guards, vertex])
      addReads(vertex, names, listReadNodeIds(findNodeReferences(node)));
    addReads(vertex, vertex.names, readInCommand.get(vertex.id) ?? []);
    if (vertex.node.kind === 'loop_group')
      addReads(vertex, vertex.names, listReadNodeIds(findRepetitionReferences(vertex.node.loop_group)));
  }

  const wakes = new Map(
    all.map(({ id, level, body }) => [
      id,
      [...(level.group ? [level.group.id] : []), ...(body?.members.map((member) => member.id) ?? [])],
    ]),
  );
  for (const [id, awaited] of waitsFor) for (const other of awaited) wakes.get(other)?.push(id);
  return { ...graph, waitsFor, wakes, parents: all.filter(({ node }) => node.kind === 'workflow').map(({ id }) => id) };
}
