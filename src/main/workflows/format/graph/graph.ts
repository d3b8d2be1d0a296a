// The nodes of a run as one flat list: each include replaced by its block, and each group followed by its body.

import { TarmacError } from '../../../../shared/errors.ts';
import { type AgentDefaults, agentDefaultsSchema } from '../../../../shared/run/kinds/agent-fields.ts';
import type { DagNode, ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { parseNode } from '../../../../shared/run/kinds/node.ts';
import { MAX_NODES } from '../../../../shared/run/limits.ts';
import type { WorkflowDefinition } from '../definition/schema.ts';
import { ancestry, buildTopologicalLayers } from './layers.ts';

/** A workflow as a file gives it. */
export interface Block {
  workflow: WorkflowDefinition;
  /** Of a packaged workflow: the folder that holds its own commands and scripts. */
  packageFolder?: string;
}

export interface Linked extends Block {
  /** What each `include`, at any depth, names. */
  blocks?: [name: string, block: Block][];
}

/** What the ids written in one list of nodes stand for. An include's id stands for the node that it returns. */
export interface Names {
  own: Map<string, Vertex>;
  outer?: Names;
}

/** A node or an include as it was written, with the ids in the run that its `depends_on` comes to. */
export interface Site {
  node: ParsedNode;
  names: Names;
  dependencies: string[];
  /** The include whose block it is written in. */
  within?: Include;
}

export interface Include extends Site {
  block: Block;
  /** One of the block's first nodes. The include's `when` and `with` see what that node sees. */
  first?: Vertex;
}

/** The nodes that are layered together: those of the run, or of one group's body. */
export interface Level {
  group?: Vertex;
  members: Vertex[];
  layers: Vertex[][];
  names: Names;
}

export interface Vertex extends Site {
  /** In the run. `node.id` is only its name among its neighbours. */
  id: string;
  /** The file that it is written in. */
  source: Block;
  defaults: AgentDefaults;
  level: Level;
  layer: number;
  /** The includes of its level that it is part of, outermost first. Each can skip it. */
  guards: Include[];
  /** Its own dependencies or, if it has none, those of the include that it comes first in. */
  dependsOn: string[];
  body?: Level;
}

export interface Graph {
  /** In file order. */
  vertices: Map<string, Vertex>;
  top: Level;
}

interface Place extends Pick<Vertex, 'source' | 'defaults' | 'level' | 'guards' | 'within' | 'names'> {
  prefix: string;
}

const emptyLevel = (group?: Vertex): Level => ({
  group,
  members: [],
  layers: [],
  names: { own: new Map(), outer: group?.names },
});

const defaultsIn = (node: ParsedNode): AgentDefaults =>
  Object.fromEntries(Object.entries(node).filter(([field]) => field in agentDefaultsSchema.shape));

function layOut(linked: Linked): Graph {
  const blocks = new Map(linked.blocks);
  const vertices = new Map<string, Vertex>();

  function addVertex(site: Site, place: Place): Vertex {
    const { prefix, source, defaults, level, guards } = place;
    const id = prefix + site.node.id;
    if (vertices.has(id)) throw new TarmacError('invalid_workflow', `two nodes would both be called '${id}' in a run`);
    if (vertices.size === MAX_NODES)
      throw new TarmacError('too_large', `with its includes it has more nodes than the limit of ${MAX_NODES}`);
    const vertex: Vertex = { id, source, defaults, level, guards, layer: 0, dependsOn: [], ...site };
    vertices.set(id, vertex);
    level.members.push(vertex);
    if (site.node.kind === 'loop_group') {
      const body = emptyLevel(vertex);
      vertex.body = body;
      addLevel(site.node.loop_group.nodes, {
        ...place,
        prefix: `${id}.`,
        defaults: { ...defaults, ...defaultsIn(site.node) },
        level: body,
        guards: [],
        names: body.names,
      });
    }
    return vertex;
  }

  function addInclude(site: Site, name: string, place: Place): { site: Site; output?: Vertex; sinks: Vertex[] } {
    const block = blocks.get(name.trim());
    if (!block) throw new TarmacError('invalid_workflow', `the include '${site.node.id}' has not been looked up`);
    const { workflow } = block;
    const include: Include = { ...site, block };
    const names = { own: new Map<string, Vertex>() };
    const start = place.level.members.length;
    const sinks = addList(workflow.nodes, {
      ...place,
      prefix: `${place.prefix}${site.node.id}__`,
      source: block,
      defaults: { ...workflow, container: undefined },
      guards: [...place.guards, include],
      within: include,
      names,
    });
    include.first = place.level.members.slice(start).find((vertex) => comesFirstIn(vertex, include));
    return { site: include, sinks, output: names.own.get(workflow.returns ?? '') ?? sinks[0] };
  }

  function addPlainNode(site: Site, place: Place): ReturnType<typeof addInclude> {
    const vertex = addVertex(site, place);
    return { site: vertex, output: vertex, sinks: [vertex] };
  }

  /** Returns the list's sinks: the nodes that no other in it depends on. */
  function addList(nodes: readonly DagNode[], place: Place): Vertex[] {
    const { names, within } = place;
    const added = new Map<string, ReturnType<typeof addInclude>>();
    for (const node of nodes.map(parseNode)) {
      const site = { node, names, within, dependencies: [] };
      const entry = node.kind === 'include' ? addInclude(site, node.include, place) : addPlainNode(site, place);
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

  function addLevel(nodes: readonly DagNode[], place: Place): void {
    const { level } = place;
    addList(nodes, place);
    for (const vertex of level.members)
      vertex.dependsOn =
        [...vertex.guards, vertex].findLast(({ dependencies }) => dependencies.length > 0)?.dependencies ?? [];
    const layers = buildTopologicalLayers(
      level.members.map((vertex) => ({ id: vertex.id, depends_on: vertex.dependsOn, vertex })),
    );
    level.layers = layers.map((members, layer) => members.map(({ vertex }) => Object.assign(vertex, { layer })));
  }

  const top = emptyLevel();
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

/** Not a WeakMap, whose values outlive young collections: summing up a year of runs would fill the heap with dead graphs. */
const LAID_OUT = Symbol('graph');

export function graphOf(linked: Linked): Graph {
  const key: object & { [LAID_OUT]?: Graph } = linked.blocks ?? linked.workflow;
  const graph = key[LAID_OUT] ?? layOut(linked);
  // A frozen definition refuses it, and is laid out each time.
  Reflect.defineProperty(key, LAID_OUT, { value: graph });
  return graph;
}

export const comesFirstIn = (vertex: Vertex, include: Include): boolean =>
  [...vertex.guards.slice(vertex.guards.indexOf(include) + 1), vertex].every(({ node }) => !node.depends_on?.length);

export const vertexNamed = (names: Names | undefined, name: string): Vertex | undefined =>
  names && (names.own.get(name) ?? vertexNamed(names.outer, name));

/** A node, or the group around it, in the level of another: a group's body counts as the group. */
export const seenFrom = (level: Level, vertex: Vertex | undefined): Vertex | undefined =>
  !vertex || vertex.level === level ? vertex : seenFrom(level, vertex.level.group);

/** The groups that a node is in, outermost first. */
export const groupsAround = ({ level: { group } }: Vertex): Vertex[] => (group ? [...groupsAround(group), group] : []);

/** Answers whether a node, or a group around it, depends on another node, directly or not. */
export function upstreamIn({ vertices }: Graph): (reader: Vertex, source: Vertex) => boolean {
  const dependsOn = ancestry([...vertices.values()].map(({ id, dependsOn }) => ({ id, depends_on: dependsOn })));
  return (reader, source) => dependsOn(seenFrom(source.level, reader)?.id ?? '', source.id);
}
