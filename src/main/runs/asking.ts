// Which steps of a workflow stop for a person.

import type { ParsedNode } from '../../shared/run/kinds/node.ts';
import { asksPerson, parseNode } from '../../shared/run/kinds/node.ts';
import type { LinkedWorkflow } from '../workflows/index.ts';

/** Itself, or anywhere in its body or in the block that it includes. */
export function asksWithin(node: ParsedNode, blocks: LinkedWorkflow['blocks']): boolean {
  const body = node.kind === 'loop_group' ? node.loop_group : undefined;
  const block = node.kind === 'include' ? blocks?.find(([name]) => name === node.include.trim())?.[1] : undefined;
  const within = body ?? block?.workflow;
  return asksPerson(node) || Boolean(within?.nodes.some((inner) => asksWithin(parseNode(inner), blocks)));
}
