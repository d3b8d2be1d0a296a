// A `workflow` node. It works while a child does, and waits, with no process, while they all wait for a person.
import { TarmacError } from '../../../../shared/errors.ts';
import { MB } from '../../../../shared/limits.ts';
import { canTakeTurn, needsAttention } from '../../../../shared/run/children.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { MAX_OUTPUT_BYTES } from '../../../../shared/run/limits.ts';
import { lazy } from '../../../platform/async/lazy.ts';
import { Engine } from '../../engine/engine.ts';
import { PARENT_CANCELLED } from '../../engine/ownership.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { type ChildRequest, listChildRequests, loadChildWorkflow } from './child-record.ts';
import { type ChildResult, joinResults, toChildResult } from './child-results.ts';
import { ignoreIfEnded, watchChild } from './child-watch.ts';

const DEFAULT_MAX_PARALLEL = 5;

export async function runChildren(node: ParsedNode<'workflow'>, context: NodeContext): Promise<NodeResult> {
  const { vertex, progress, log, deps, commit, emit } = context;
  const requests = listChildRequests(node, context);
  const loadWorkflow = lazy(() => loadChildWorkflow(node, context));
  const engine = new Engine(deps, true);
  const stopWatching = new AbortController();
  const signal = AbortSignal.any([context.signal, stopWatching.signal]);
  const watching = new Map<number, Promise<void>>();
  const faults: unknown[] = [];
  let newOnesTakeTurns = false;

  /**
   * Starts, resumes or continues a child. Returns its id, or undefined if it is refused or another child has the
   * folder.
   */
  async function startChild(request: ChildRequest, index: number): Promise<string | undefined> {
    const child = progress.children?.get(index);
    const takesTurn = child?.takesTurn ?? (await loadWorkflow()).takesTurn;
    newOnesTakeTurns ||= !child && takesTurn;
    const hasTurn = () => !takesTurn || canTakeTurn(log.state, vertex.id, index);
    if (!hasTurn()) return undefined;

    const isRecorded = child && (await deps.store.readRecord(child.runId));
    const status = isRecorded && (await engine.readRun(child.runId, false)).state.status;
    const isDue = child?.phase === 'due';
    const record =
      !status || (isDue && status === 'cancelled') ? await (await loadWorkflow()).record(request) : undefined;
    const runId = record?.id ?? child?.runId ?? '';
    const wasWoken = child?.needsRecheck;
    const claimed = await commit(() =>
      hasTurn() ? [{ type: 'child_started', nodeId: vertex.id, data: { index, runId, takesTurn } }] : [],
    );
    if (claimed.length === 0) return undefined;

    try {
      if (record) await engine.createAndStart(record);
      else if (isDue && (status === 'failed' || status === 'interrupted')) await engine.resume(runId);
      else if (wasWoken) await engine.wakeParent(runId, true);
      return runId;
    } catch (error) {
      // A refusal, such as for a missing worktree, fails only this child. A failure of the store stops the run.
      if (!(error instanceof TarmacError) || error.code === 'unavailable') throw error;
      await emit({ type: 'child_ended', data: { index, status: 'failed', refusal: error.message } });
      return undefined;
    }
  }

  /** Returns whether a child was held back by another that has the folder. */
  async function startReadyChildren(): Promise<boolean> {
    let heldBack = false;
    for (const [index, order] of requests.entries()) {
      if (signal.aborted || watching.size >= (node.fan_out?.max_parallel ?? DEFAULT_MAX_PARALLEL)) break;
      const child = progress.children?.get(index);
      if (watching.has(index) || (child && !needsAttention(child))) continue;
      const mustWait = (child?.takesTurn ?? newOnesTakeTurns) && !canTakeTurn(log.state, vertex.id, index);
      const runId = mustWait ? undefined : await startChild(order, index);
      heldBack ||= !runId && progress.children?.get(index)?.phase !== 'ended';
      if (!runId) continue;
      const watch = watchChild(engine, { index, runId, path: order.path }, context, signal)
        .catch((error) => void faults.push(error))
        .finally(() => watching.delete(index) && wake());
      watching.set(index, watch);
    }
    return heldBack;
  }

  // On a resume, the list may have become shorter.
  for (const [index, { runId, phase }] of progress.children ?? []) {
    if (index < requests.length || phase === 'ended') continue;
    await engine.cancel(runId, 'Its item is no longer in the list').catch(ignoreIfEnded);
    await emit({ type: 'child_ended', data: { index, status: 'cancelled' } });
  }

  let wake = () => {};
  const unsubscribe = log.onEvent(() => wake());
  try {
    for (;;) {
      let wasWoken = false;
      const news = new Promise<void>((resolve) => {
        wake = () => {
          wasWoken = true;
          resolve();
        };
      });
      const heldBack = await startReadyChildren();
      signal.throwIfAborted();
      if (faults.length > 0) throw faults[0];
      if (watching.size > 0 || wasWoken) await news;
      else if (heldBack) return { kind: 'waiting', on: 'turn' };
      else break;
    }
  } finally {
    unsubscribe();
    stopWatching.abort();
    await Promise.all(watching.values());
    const running = [...(progress.children?.values() ?? [])].filter(({ phase }) => phase === 'running');
    if (log.state.cancelReason !== undefined)
      await Promise.allSettled(running.map(({ runId }) => engine.cancel(runId, PARENT_CANCELLED)));
    await engine.interrupt();
  }

  const children = requests.flatMap((_, index) => progress.children?.get(index) ?? []);
  if (children.some(({ phase }) => phase === 'paused')) return { kind: 'waiting', on: 'children' };
  const results: ChildResult[] = [];
  let bytes = 0;
  for (const { runId, refusal } of children) {
    const result: ChildResult =
      refusal === undefined
        ? toChildResult(await engine.readRun(runId))
        : { runId, status: 'failed', error: refusal, output: '' };
    bytes += Buffer.byteLength(result.output);
    if (node.fan_out && bytes > MAX_OUTPUT_BYTES)
      return {
        kind: 'failed',
        error: `Together, the children's results are over the limit of ${MAX_OUTPUT_BYTES / MB} MB`,
      };
    results.push(result);
  }
  return joinResults(node, results);
}
