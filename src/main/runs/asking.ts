// Which steps of a workflow stop for a person.
import type { DagNode, LinkedWorkflow } from '../workflows/index.ts';

export const asksItself = ({ approval, loop, loop_group }: DagNode): boolean =>
  Boolean(approval || (loop ?? loop_group)?.interactive);

/** Itself, or anywhere in its body or in the block that it includes. */
export function asksWithin(node: DagNode, blocks: LinkedWorkflow['blocks']): boolean {
  const within = node.loop_group ?? blocks?.find(([name]) => name === node.include)?.[1].workflow;
  return asksItself(node) || Boolean(within?.nodes.some((inner) => asksWithin(inner, blocks)));
}
