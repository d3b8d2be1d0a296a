import type { Outline } from '../../../shared/operations/inspection.ts';
import { type Graph, graphOf, kindOf } from '../../workflows/index.ts';
import { asksItself } from '../asking.ts';

const stepsIn = ({ layers, group }: Graph['top']): Outline =>
  layers.flat().flatMap(({ id, node, dependsOn, body }) => [
    {
      id,
      kind: kindOf(node),
      asks: asksItself(node),
      dependsOn,
      group: group?.id,
      mostRounds: (node.loop ?? node.loop_group)?.max_iterations,
    },
    ...(body ? stepsIn(body) : []),
  ]);

export const outlineOf = (linked: Parameters<typeof graphOf>[0]): Outline => stepsIn(graphOf(linked).top);
