import type { Outline } from '../../../shared/operations/inspection.ts';
import { asksPerson, getRepetition } from '../../../shared/run/kinds/node.ts';
import { type Graph, getGraph } from '../../workflows/index.ts';

const listSteps = ({ layers, group }: Graph['top']): Outline =>
  layers.flat().flatMap(({ id, node, dependsOn, body }) => [
    {
      id,
      kind: node.kind,
      asks: asksPerson(node),
      dependsOn,
      group: group?.id,
      mostRounds: getRepetition(node)?.max_iterations,
    },
    ...(body ? listSteps(body) : []),
  ]);

export const buildOutline = (linked: Parameters<typeof getGraph>[0]): Outline => listSteps(getGraph(linked).top);
