import { messageOf } from '../../../../shared/errors.ts';
import { isObject } from '../../../../shared/objects.ts';
import { MAX_DURATION_MS } from '../../../../shared/run/kinds/fields.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { withTimeout } from '../../../platform/async/with-timeout.ts';
import { classifyError, NodeError } from '../../engine/ports/errors.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { fillTemplate, type ReadValue } from '../../engine/scheduling/values.ts';

function fillValue(value: unknown, read: ReadValue): unknown {
  if (typeof value === 'string') return fillTemplate(value, read);
  if (Array.isArray(value)) return value.map((item) => fillValue(item, read));
  return isObject(value) ? fillEntries(value, read) : value;
}

const fillEntries = (object: Record<string, unknown>, read: ReadValue) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, fillValue(value, read)]));

export async function runTool(
  { tool, args = {} }: ParsedNode<'tool'>,
  { deps, log, values, signal }: NodeContext,
): Promise<NodeResult> {
  if (!deps.tools) throw new NodeError('Tool nodes run only in Tarmac itself', 'FATAL');
  const input = fillEntries(args, values());
  signal.throwIfAborted();
  const call = deps.tools.call(tool.trim(), input, log.record.id, signal).catch((error) => {
    throw new NodeError(messageOf(error), classifyError(messageOf(error)));
  });
  // The tool may itself be waiting for this run to stop, as `cancel_run` does.
  const output = await withTimeout(MAX_DURATION_MS, call, signal);
  if (output === undefined) throw signal.reason;
  return { kind: 'completed', output };
}
