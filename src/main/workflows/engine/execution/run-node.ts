import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../../shared/errors.ts';
import type { NewEvent } from '../../../../shared/run/events.ts';
import type { RetryConfig } from '../../../../shared/run/kinds/fields.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getDescriptor } from '../../../../shared/run/kinds/node.ts';
import { safeFileName } from '../../../platform/files/digest.ts';
import { classifyError } from '../ports/errors.ts';
import type { DriveContext, NodeContext, NodeResult, NodeRunner, NodeRunners } from '../ports/node-runner.ts';
import { getNodeScope, type NodeScope } from '../scheduling/node-scope.ts';
import { createValueReader } from '../scheduling/values.ts';
import { markStart } from './node-log.ts';
import { listOutcomeEvents, saveTypedOutput } from './typed-output.ts';

const DEFAULT_RETRY_DELAY_MS = 3000;

/** Runs a node that has been started or continued, and returns the events that say how it stopped. */
export async function runNode(nodeId: string, drive: DriveContext): Promise<NewEvent[]> {
  const { graph, log, workspace, commit } = drive;
  const [vertex, progress] = [graph.vertices.get(nodeId), log.state.nodes.get(nodeId)];
  if (!vertex || !progress) throw new Error(`The run has no node '${nodeId}'`);
  let scope: NodeScope | undefined;
  const getLogFile = (id: string) => path.join(workspace.logs, `${safeFileName(id)}.log`);
  // Making a file is slow, so the next node's log is made while this one works.
  const [next] = graph.wakes.get(nodeId) ?? [];
  if (next) setImmediate(() => touch(getLogFile(next)));

  const context: NodeContext = {
    ...drive,
    vertex,
    progress,
    logFile: getLogFile(nodeId),
    scope() {
      scope ??= getNodeScope(vertex, { state: log.state, inputs: log.record.inputs, variables: workspace.variables });
      return scope;
    },
    values: (extra) => createValueReader({ ...context.scope(), variables: { ...context.scope().variables, ...extra } }),
    emit: (happening) => commit(() => [{ ...happening, nodeId }]),
  };
  const result = await withRetries(vertex.node, context);
  if (result?.kind === 'paused') {
    await drive.deps.worktrees.beforeGate(context);
    await drive.deps.sharing?.publish(log, nodeId);
  }
  if (result?.kind !== 'completed') return result ? toEvents(nodeId, result) : [];
  if (vertex.node.output_type) await saveTypedOutput(result.output, context);
  return [...listOutcomeEvents(result.output, context), ...toEvents(nodeId, result)];
}

function touch(file: string): void {
  try {
    fs.closeSync(fs.openSync(file, 'a'));
  } catch {
    // The node that needs the file will report why it cannot be made.
  }
}

/** Returns undefined if the node was stopped from outside: the run's own last event then says what became of it. */
async function withRetries(node: ParsedNode, context: NodeContext): Promise<NodeResult | undefined> {
  const { signal, progress, emit } = context;
  const { retries } = getDescriptor(node.kind);
  const retry: RetryConfig = node.retry ?? { max_attempts: retries === 'forbidden' ? 0 : retries };
  const run = context.deps.runners[node.kind as keyof NodeRunners] as NodeRunner<ParsedNode>;

  for (let attempt = 1; ; attempt++) {
    try {
      markStart(context, attempt);

      return await run(node, context);
    } catch (thrown) {
      if (signal.aborted) return undefined;
      const error = messageOf(thrown);
      const errorClass = classifyError(thrown);
      const worthRetrying = errorClass === 'TRANSIENT' || (errorClass === 'UNKNOWN' && retry.on_error === 'all');
      // A rejection is never an approval, so a gate whose rework fails lets nothing through.
      if (!worthRetrying || attempt > retry.max_attempts)
        return { kind: 'failed', error, blocking: progress.rejections > 0 || undefined };

      const delayMs = (retry.delay_ms ?? DEFAULT_RETRY_DELAY_MS) * 2 ** (attempt - 1);
      await emit({ type: 'node_retrying', data: { error, delayMs } });
      await sleep(delayMs, undefined, { signal }).catch(() => {});
      if (signal.aborted) return undefined;
      await emit({ type: 'node_started', data: { attempt: attempt + 1 } });
    }
  }
}

function toEvents(nodeId: string, result: NodeResult): NewEvent[] {
  switch (result.kind) {
    case 'completed':
      return [{ type: 'node_completed', nodeId, data: { output: result.output, session: result.session } }];
    case 'paused':
      return [{ type: 'approval_requested', nodeId, data: result.question }];
    case 'waiting':
      return [{ type: 'node_waiting', nodeId, data: { on: result.on } }];
    case 'failed':
      return [
        {
          type: 'node_failed',
          nodeId,
          data: { error: result.error, blocking: result.blocking, restart: result.restart },
        },
      ];
    case 'cancels': {
      // The cancel goes first, so that no torn write can leave the node completed and the run going on.
      const completion =
        result.output === undefined ? [] : toEvents(nodeId, { kind: 'completed', output: result.output });
      return [{ type: 'cancel_requested', data: { reason: result.reason } }, ...completion];
    }
  }
}
