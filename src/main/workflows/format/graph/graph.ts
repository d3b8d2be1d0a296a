// The nodes of a run as one flat list: each include replaced by its block, and each group followed by its body.

import { TarmacError } from '../../../../shared/errors.ts';
import { type AgentDefaults, agentDefaultsSchema } from '../../../../shared/run/kinds/agent-fields.ts';
import type { DagNode, ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { parseNode } from '../../../../shared/run/kinds/node.ts';
import { MAX_NODES } from '../../../../shared/run/limits.ts';
import type { WorkflowDefinition } from '../definition/schema.ts';
import { buildTopologicalLayers, createAncestorCheck } from './layers.ts';

/** A workflow as it is written in one file. */
export interface WorkflowBlock {
  workflow: WorkflowDefinition;
  /** Of a packaged workflow: the folder that holds its own commands and scripts. */
  packageFolder?: string;
}

export interface LinkedDefinition extends WorkflowBlock {
  /** What each `include`, at any depth, names. */
  blocks?: [name: string, block: WorkflowBlock][];
}

/** What the ids written in one list of nodes stand for. An include's id stands for the node that it returns. */
export interface NameTable {
  own: Map<string, Vertex>;
  outer?: NameTable;
}

/** A node or an include as it was written, with the ids in the run that its `depends_on` comes to. */
export interface NodeSite {
  node: ParsedNode;
  names: NameTable;
  dependencies: string[];
  /** The include whose block it is written in. */
  within?: Include;
}

export interface Include extends NodeSite {
  block: WorkflowBlock;
  /** One of the block's first nodes. The include's `when` and `with` see what that node sees. */
  first?: Vertex;
}

/** The nodes that are layered together: those of the run, or of one group's body. */
export interface NodeLevel {
  group?: Vertex;
  members: Vertex[];
  layers: Vertex[][];
  names: NameTable;
}

export interface Vertex extends NodeSite {
  /** In the run. `node.id` is only its name among its neighbours. */
  id: string;
  /** The file that it is written in. */
  source: WorkflowBlock;
  defaults: AgentDefaults;
  level: NodeLevel;
  layer: number;
  /** The includes of its level that it is part of, outermost first. Each can skip it. */
  guards: Include[];
  /** Its own dependencies or, if it has none, those of the include that it comes first in. */
  dependsOn: string[];
  body?: NodeLevel;
}

export interface Graph {
  /** In file order. */
  vertices: Map<string, Vertex>;
  top: NodeLevel;
}

interface LayoutContext extends Pick<Vertex, 'source' | 'defaults' | 'level' | 'guards' | 'within' | 'names'> {
  prefix: string;
}

const createLevel = (group?: Vertex): NodeLevel => ({
  group,
  members: [],
  layers: [],
  names: { own: new Map(), outer: group?.names },
});

const pickAgentDefaults = (node: ParsedNode): AgentDefaults =>
  Object.fromEntries(Object.entries(node).filter(([field]) => field in agentDefaultsSchema.shape));

function layOut(linked: LinkedDefinition): Graph {
  const blocks = new Map(linked.blocks);
  const vertices = new Map<string, Vertex>();

  function addVertex(site: NodeSite, layout: LayoutContext): Vertex {
    const { prefix, source, defaults, level, guards } = layout;
    const id = prefix + site.node.id;
    if (vertices.has(id)) throw new TarmacError('invalid_workflow', `two nodes would both be called '${id}' in a run`);
    if (vertices.size === MAX_NODES)
      throw new TarmacError('too_large', `with its includes it has more nodes than the limit of ${MAX_NODES}`);
    const vertex: Vertex = { id, source, defaults, level, guards, layer: 0, dependsOn: [], ...site };
    vertices.set(id, vertex);
    level.members.push(vertex);
    if (site.node.kind === 'loop_group') {
      const body = createLevel(vertex);
      vertex.body = body;
      addLevel(site.node.loop_group.nodes, {
        ...layout,
        prefix: `${id}.`,
        defaults: { ...defaults, ...pickAgentDefaults(site.node) },
        level: body,
        guards: [],
        names: body.names,
      });
    }
    return vertex;
  }

  function addInclude(
    site: NodeSite,
    name: string,
    layout: LayoutContext,
  ): { site: NodeSite; output?: Vertex; sinks: Vertex[] } {
    const block = blocks.get(name.trim());
    if (!block) throw new TarmacError('invalid_workflow', `the include '${site.node.id}' has not been looked up`);
    const { workflow } = block;
    const include: Include = { ...site, block };
    const names = { own: new Map<string, Vertex>() };
    const start = layout.level.members.length;
    const sinks = addList(workflow.nodes, {
      ...layout,
      prefix: `${layout.prefix}${site.node.id}__`,
      source: block,
      defaults: { ...workflow, container: undefined },
      guards: [...layout.guards, include],
      within: include,
      names,
    });
    include.first = layout.level.members.slice(start).find((vertex) => isFirstInInclude(vertex, include));
    return { site: include, sinks, output: names.own.get(workflow.returns ?? '') ?? sinks[0] };
  }

  function addPlainNode(site: NodeSite, layout: LayoutContext): ReturnType<typeof addInclude> {
    const vertex = addVertex(site, layout);
    return { site: vertex, output: vertex, sinks: [vertex] };
  }

  /** Returns the list's sinks: the nodes that no other in it depends on. */
  function addList(nodes: readonly DagNode[], layout: LayoutContext): Vertex[] {
    const { names, within } = layout;
    const added = new Map<string, ReturnType<typeof addInclude>>();
    for (const node of nodes.map(parseNode)) {
      const site = { node, names, within, dependencies: [] };
      const entry = node.kind === 'include' ? addInclude(site, node.include, layout) : addPlainNode(site, layout);
      added.set(node.id, entry);
      if (entry.output) names.own.set(node.id, entry.output);
    }
    const dependedOn = new Set(nodes.flatMap(({ depends_on = [] }) => depends_on));
    for (const { site } of added.values())
      site.dependencies = [...new Set(site.node.depends_on)]
        .flatMap((id) => added.get(id)?.sinks ?? [])
        .map(({ id }) => id);
    return [...added].flatMap(([id, { sinks }]) => (dependedOn.has(id) ? [] : sinks));
  }

  function addLevel(nodes: readonly DagNode[], layout: LayoutContext): void {
    const { level } = layout;
    addList(nodes, layout);
    for (const vertex of level.members)
      vertex.dependsOn =
        [...vertex.guards, vertex].findLast(({ dependencies }) => dependencies.length > 0)?.dependencies ?? [];
    const layers = buildTopologicalLayers(
      level.members.map((vertex) => ({ id: vertex.id, depends_on: vertex.dependsOn, vertex })),
    );
    level.layers = layers.map((members, layer) => members.map(({ vertex }) => Object.assign(vertex, { layer })));
  }

  const top = createLevel();
  addLevel(linked.workflow.nodes, {
    prefix: '',
    source: linked,
    defaults: linked.workflow,
    level: top,
    guards: [],
    names: top.names,
  });
  return { vertices, top };
}

/**
 * The key under which a definition caches its graph. A WeakMap's values survive minor garbage collections, so
 * summarising a year of runs would fill the heap with dead graphs.
 */
const LAID_OUT = Symbol('graph');

export function getGraph(linked: LinkedDefinition): Graph {
  const key: object & { [LAID_OUT]?: Graph } = linked.blocks ?? linked.workflow;
  const graph = key[LAID_OUT] ?? layOut(linked);
  // A frozen definition refuses it, and is laid out each time.
  Reflect.defineProperty(key, LAID_OUT, { value: graph });
  return graph;
}

export const isFirstInInclude = (vertex: Vertex, include: Include): boolean =>
  [...vertex.guards.slice(vertex.guards.indexOf(include) + 1), vertex].every(({ node }) => !node.depends_on?.length);

export const findVertex = (names: NameTable | undefined, name: string): Vertex | undefined =>
  names && (names.own.get(name) ?? findVertex(names.outer, name));

/** The member of `level` that is `vertex`, or is the group that contains it. */
export const findInLevel = (level: NodeLevel, vertex: Vertex | undefined): Vertex | undefined =>
  !vertex || vertex.level === level ? vertex : findInLevel(level, vertex.level.group);

/** The groups that a node is in, outermost first. */
export const listEnclosingGroups = ({ level: { group } }: Vertex): Vertex[] =>
  group ? [...listEnclosingGroups(group), group] : [];

/** Answers whether a node, or a group around it, depends on another node, directly or not. */
export function createUpstreamCheck({ vertices }: Graph): (reader: Vertex, source: Vertex) => boolean {
  const dependsOn = createAncestorCheck(
    [...vertices.values()].map(({ id, dependsOn }) => ({ id, depends_on: dependsOn })),
  );
  return (reader, source) => dependsOn(findInLevel(source.level, reader)?.id ?? '', source.id);
}
