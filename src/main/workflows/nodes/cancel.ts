import { fill } from '../engine/values.ts';
import type { NodeOf } from '../format/schema.ts';
import type { NodeContext, NodeResult } from './context.ts';

export async function runCancel({ cancel }: NodeOf<'cancel'>, { values }: NodeContext): Promise<NodeResult> {
  const reason = fill(cancel.trim(), values());
  return { kind: 'cancels', reason, output: reason };
}
