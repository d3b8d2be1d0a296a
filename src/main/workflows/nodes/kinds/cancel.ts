import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { fillTemplate } from '../../engine/scheduling/values.ts';

export async function runCancel({ cancel }: ParsedNode<'cancel'>, { values }: NodeContext): Promise<NodeResult> {
  const reason = fillTemplate(cancel.trim(), values());
  return { kind: 'cancels', reason, output: reason };
}
