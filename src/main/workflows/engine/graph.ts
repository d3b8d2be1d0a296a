import type { AgentDefaults } from '../format/agent-fields.ts';
import { buildTopologicalLayers } from '../format/layers.ts';
import { nodesReadBy } from '../format/node-references.ts';
import type { DagNode } from '../format/schema.ts';
import type { RunRecord } from '../store/contract.ts';

export interface Vertex {
  /** In the run. `node.id` is only its name among its neighbours. */
  id: string;
  node: DagNode;
  defaults: AgentDefaults;
  layer: number;
  /** Its dependencies, and the nodes of lower layers that it reads without depending on them. */
  waitsFor: string[];
  /** The nodes that wait for it. */
  wakes: string[];
}

export interface Graph {
  vertices: Map<string, Vertex>;
  layers: DagNode[][];
}

export function buildGraph({ workflow, commandReads }: Pick<RunRecord, 'workflow' | 'commandReads'>): Graph {
  const layers = buildTopologicalLayers(workflow.nodes);
  const layerOf = new Map(layers.flatMap((nodes, layer) => nodes.map(({ id }) => [id, layer])));
  const readInCommand = new Map(commandReads);

  const vertices = new Map<string, Vertex>();
  for (const node of workflow.nodes) {
    const layer = layerOf.get(node.id) ?? 0;
    const reads = [...nodesReadBy(node), ...(readInCommand.get(node.id) ?? [])].filter(
      (id) => (layerOf.get(id) ?? layer) < layer,
    );
    vertices.set(node.id, {
      id: node.id,
      node,
      defaults: workflow,
      layer,
      waitsFor: [...new Set([...(node.depends_on ?? []), ...reads])],
      wakes: [],
    });
  }
  for (const [id, { waitsFor }] of vertices) for (const other of waitsFor) vertices.get(other)?.wakes.push(id);
  return { vertices, layers };
}
