// A `workflow` node. It works while a child does, and waits, with no process, while they all wait for a person.
import { TarmacError } from '../../../../shared/errors.ts';
import { MB } from '../../../../shared/limits.ts';
import { mayTakeTurn, needsAttention } from '../../../../shared/run/children.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { MAX_OUTPUT_BYTES } from '../../../../shared/run/limits.ts';
import { lazy } from '../../../platform/async/lazy.ts';
import { Engine } from '../../engine/engine.ts';
import { PARENT_CANCELLED } from '../../engine/ownership.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { type Order, ordersOf, targetOf } from './child-record.ts';
import { type Ending, endingOf, joined } from './child-results.ts';
import { unlessOver, watchChild } from './child-watch.ts';

const DEFAULT_MAX_PARALLEL = 5;

export async function runChildren(node: ParsedNode<'workflow'>, context: NodeContext): Promise<NodeResult> {
  const { vertex, progress, log, deps, commit, emit } = context;
  const orders = ordersOf(node, context);
  const target = lazy(() => targetOf(node, context));
  const engine = new Engine(deps, true);
  const leave = new AbortController();
  const signal = AbortSignal.any([context.signal, leave.signal]);
  const watching = new Map<number, Promise<void>>();
  const faults: unknown[] = [];
  let newOnesTakeTurns = false;

  /** Starts, resumes or takes up a child. Gives its id, or undefined if it is refused or another child has the folder. */
  async function setGoing(order: Order, index: number): Promise<string | undefined> {
    const child = progress.children?.get(index);
    const takesTurn = child?.takesTurn ?? (await target()).takesTurn;
    newOnesTakeTurns ||= !child && takesTurn;
    const hasTurn = () => !takesTurn || mayTakeTurn(log.state, vertex.id, index);
    if (!hasTurn()) return undefined;

    const isRecorded = child && (await deps.store.readRecord(child.runId));
    const status = isRecorded && (await engine.look(child.runId, false)).state.status;
    const isDue = child?.standing === 'due';
    const record = !status || (isDue && status === 'cancelled') ? await (await target()).record(order) : undefined;
    const runId = record?.id ?? child?.runId ?? '';
    const stirred = child?.stirred;
    const claimed = await commit(() =>
      hasTurn() ? [{ type: 'child_started', nodeId: vertex.id, data: { index, runId, takesTurn } }] : [],
    );
    if (claimed.length === 0) return undefined;

    try {
      if (record) await engine.begin(record);
      else if (isDue && (status === 'failed' || status === 'interrupted')) await engine.resume(runId);
      else if (stirred) await engine.stir(runId, true);
      return runId;
    } catch (error) {
      // A refusal, such as a worktree that is gone, is this child's alone. A store that fails is the run's.
      if (!(error instanceof TarmacError) || error.code === 'unavailable') throw error;
      await emit({ type: 'child_ended', data: { index, status: 'failed', refusal: error.message } });
      return undefined;
    }
  }

  /** Gives whether a child was held back by another that has the folder. */
  async function startWhatCan(): Promise<boolean> {
    let heldBack = false;
    for (const [index, order] of orders.entries()) {
      if (signal.aborted || watching.size >= (node.fan_out?.max_parallel ?? DEFAULT_MAX_PARALLEL)) break;
      const child = progress.children?.get(index);
      if (watching.has(index) || (child && !needsAttention(child))) continue;
      const mustWait = (child?.takesTurn ?? newOnesTakeTurns) && !mayTakeTurn(log.state, vertex.id, index);
      const runId = mustWait ? undefined : await setGoing(order, index);
      heldBack ||= !runId && progress.children?.get(index)?.standing !== 'ended';
      if (!runId) continue;
      const watch = watchChild(engine, { index, runId, path: order.path }, context, signal)
        .catch((error) => void faults.push(error))
        .finally(() => watching.delete(index) && stir());
      watching.set(index, watch);
    }
    return heldBack;
  }

  // On a resume, the list may have become shorter.
  for (const [index, { runId, standing }] of progress.children ?? []) {
    if (index < orders.length || standing === 'ended') continue;
    await engine.cancel(runId, 'Its item is no longer in the list').catch(unlessOver);
    await emit({ type: 'child_ended', data: { index, status: 'cancelled' } });
  }

  let stir = () => {};
  const unsubscribe = log.onEvent(() => stir());
  try {
    for (;;) {
      let stirred = false;
      const news = new Promise<void>((resolve) => {
        stir = () => {
          stirred = true;
          resolve();
        };
      });
      const heldBack = await startWhatCan();
      signal.throwIfAborted();
      if (faults.length > 0) throw faults[0];
      if (watching.size > 0 || stirred) await news;
      else if (heldBack) return { kind: 'waiting', on: 'turn' };
      else break;
    }
  } finally {
    unsubscribe();
    leave.abort();
    await Promise.all(watching.values());
    const running = [...(progress.children?.values() ?? [])].filter(({ standing }) => standing === 'running');
    if (log.state.cancelReason !== undefined)
      await Promise.allSettled(running.map(({ runId }) => engine.cancel(runId, PARENT_CANCELLED)));
    await engine.interrupt();
  }

  const children = orders.flatMap((_, index) => progress.children?.get(index) ?? []);
  if (children.some(({ standing }) => standing === 'paused')) return { kind: 'waiting', on: 'children' };
  const endings: Ending[] = [];
  let bytes = 0;
  for (const { runId, refusal } of children) {
    const ending: Ending =
      refusal === undefined
        ? endingOf(await engine.look(runId))
        : { runId, status: 'failed', error: refusal, output: '' };
    bytes += Buffer.byteLength(ending.output);
    if (node.fan_out && bytes > MAX_OUTPUT_BYTES)
      return {
        kind: 'failed',
        error: `Together, the children's results are over the limit of ${MAX_OUTPUT_BYTES / MB} MB`,
      };
    endings.push(ending);
  }
  return joined(node, endings);
}
