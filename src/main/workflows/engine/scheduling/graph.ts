// Who waits for whom in a run.

import { nodesReadIn, referencesBetweenIterations, referencesOf } from '../../format/definition/node-references.ts';
import { type Graph, graphOf, type Names, seenFrom, type Vertex, vertexNamed } from '../../format/graph/graph.ts';
import type { RunRecord } from '../../store/contract/contract.ts';

export interface RunGraph extends Graph {
  /** By node: its dependencies, and the nodes of lower layers that it reads without depending on them. */
  waitsFor: Map<string, Set<string>>;
  /** By node: those that an event of it may free. */
  wakes: Map<string, string[]>;
  /** The nodes that start children. Those take turns in the folder, so each of these may free any other. */
  parents: string[];
}

export function buildGraph(
  record: Pick<RunRecord, 'workflow' | 'blocks' | 'packageFolder' | 'commandReads'>,
): RunGraph {
  const graph = graphOf(record);
  const all = [...graph.vertices.values()];
  const waitsFor = new Map(all.map(({ id, dependsOn }) => [id, new Set(dependsOn)]));
  const readInCommand = new Map(record.commandReads);

  function reads(reader: Vertex, names: Names, read: string[]): void {
    for (const source of read.flatMap((name) => vertexNamed(names, name) ?? [])) {
      const waiter = seenFrom(source.level, reader);
      if (waiter && source.layer < waiter.layer) waitsFor.get(waiter.id)?.add(source.id);
    }
  }
  for (const vertex of all) {
    for (const { node, names } of [...vertex.guards, vertex]) reads(vertex, names, nodesReadIn(referencesOf(node)));
    reads(vertex, vertex.names, readInCommand.get(vertex.id) ?? []);
    if (vertex.node.kind === 'loop_group')
      reads(vertex, vertex.names, nodesReadIn(referencesBetweenIterations(vertex.node.loop_group)));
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
