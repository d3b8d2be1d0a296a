import { graphlib, layout } from '@dagrejs/dagre';
import { groupBy } from '../../../shared/collections.ts';
import type { Outline } from '../../../shared/operations/inspection.ts';

const NODE = { width: 168, height: 48 };
/** Around a group's body. The top holds its name. */
export const GROUP_PADDING = { side: 12, top: 28, bottom: 8 };

export interface PlacedNode {
  step: Outline[number];
  left: number;
  top: number;
  width: number;
  height: number;
  body?: GraphLevel;
}

export interface GraphLevel {
  width: number;
  height: number;
  nodes: PlacedNode[];
  /** One SVG path for them all. */
  edges: string;
}

type Direction = 'across' | 'down' | 'list';

/** A group is laid out first, and then counts as one large node. A list needs only the nesting. */
export function layOutGraph(steps: Outline, direction: Direction): GraphLevel {
  const members = groupBy(steps, ({ group }) => group ?? '');

  function layOutLevel(levelSteps: Outline): GraphLevel {
    const graph = new graphlib.Graph().setGraph({
      rankdir: direction === 'down' ? 'TB' : 'LR',
      nodesep: 12,
      ranksep: direction === 'down' ? 24 : 32,
    });
    const sized = levelSteps.map((step) => {
      const inner = members.get(step.id);
      const body = inner && layOutLevel(inner);
      const size = body
        ? { width: body.width + 2 * GROUP_PADDING.side, height: body.height + GROUP_PADDING.top + GROUP_PADDING.bottom }
        : NODE;
      graph.setNode(step.id, { ...size });
      return { step, body, ...size };
    });
    if (direction === 'list') return { ...NODE, nodes: sized.map((node) => ({ ...node, left: 0, top: 0 })), edges: '' };
    for (const { id, dependsOn } of levelSteps)
      for (const other of dependsOn) if (graph.hasNode(other)) graph.setEdge(other, id, {});
    layout(graph);

    const nodes = sized.map((node) => {
      const { x, y } = graph.node(node.step.id);
      return { ...node, left: x - node.width / 2, top: y - node.height / 2 };
    });
    const edges = graph.edges().map((edge) => {
      const [from, to] = [graph.node(edge.v), graph.node(edge.w)];
      // The bends take an edge round the nodes that it passes.
      const bends: { x: number; y: number }[] = graph.edge(edge).points.slice(2, -2);
      const edgePoint = ({ x, y, width, height }: typeof from, side: 1 | -1) =>
        direction === 'down' ? { x, y: y + (side * height) / 2 } : { x: x + (side * width) / 2, y };
      let last = edgePoint(from, 1);
      let path = `M${last.x} ${last.y}`;
      for (const next of [...bends, edgePoint(to, -1)]) {
        const [x, y] = [(last.x + next.x) / 2, (last.y + next.y) / 2];
        const handles = direction === 'down' ? [last.x, y, next.x, y] : [x, last.y, x, next.y];
        path += `C${handles} ${next.x} ${next.y}`;
        last = next;
      }
      return path;
    });
    const { width = 0, height = 0 } = graph.graph();
    return { width, height, nodes, edges: edges.join('') };
  }
  return layOutLevel(members.get('') ?? []);
}
