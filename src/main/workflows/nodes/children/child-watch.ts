// Watches one child until it stops: repeats its questions in the parent, and passes the answers down.

import { TarmacError } from '../../../../shared/errors.ts';
import { roundCost, type Usage } from '../../../../shared/run/agent-use.ts';
import type { NodeEvent } from '../../../../shared/run/events.ts';
import { listWaitingApprovals, type RunState } from '../../../../shared/run/state.ts';
import type { Engine } from '../../engine/engine.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import type { Run } from '../../engine/run/run.ts';

/** In a shared store a child has a connection of its own, which may break while its parent's holds. */
const MAX_RESTARTS = 3;

/** Ignores the error that a run has already ended or been deleted. */
export function ignoreIfEnded(error: unknown): void {
  if (!(error instanceof TarmacError && (error.code === 'wrong_status' || error.code === 'not_found'))) throw error;
}

export async function watchChild(
  engine: Engine,
  { index, runId, path }: { index: number; runId: string; path: string },
  { vertex, progress, commit }: NodeContext,
  signal: AbortSignal,
): Promise<void> {
  const child = () => progress.children?.get(index);
  const store = (decide: () => NodeEvent[]) => commit(() => decide().map((event) => ({ ...event, nodeId: vertex.id })));

  function diffQuestions(state: RunState): NodeEvent[] {
    const { asking, relays = [] } = child() ?? {};
    if (!asking || relays.length > 0) return [];
    const waiting = listWaitingApprovals(state);
    const gone = [...asking.keys()].filter((request) => !waiting.some((approval) => approval.request === request));
    const fresh = waiting.filter(({ request }) => !asking.has(request));
    return [
      ...gone.map((request): NodeEvent => ({ type: 'child_withdrew', data: { index, request } })),
      ...fresh.map((approval): NodeEvent => ({ type: 'child_asked', data: { index, path, approval } })),
    ];
  }

  async function relayMessages({ state }: Run): Promise<void> {
    const relay = child()?.relays[0];
    if (!relay) return void (await store(() => diffQuestions(state)));
    await engine.answer(runId, relay).catch(ignoreIfEnded);
    await store(() => [{ type: 'child_answered', data: { index } }]);
  }

  let { state } = await engine.waitForStop(runId, { signal, onPoll: relayMessages });
  for (let restarts = 0; restarts < MAX_RESTARTS && state.status === 'interrupted' && !signal.aborted; restarts++) {
    await engine.resume(runId);
    ({ state } = await engine.waitForStop(runId, { signal, onPoll: relayMessages }));
  }
  if (signal.aborted) return;
  const stop =
    state.status === 'paused'
      ? [{ type: 'child_paused', data: { index } } as const]
      : createEndEvents(index, state, child()?.usage);
  await store(() => stop);
}

/** The parent's node takes on what the child spent since it last ended, so the root run knows the whole cost. */
function createEndEvents(index: number, { status, nodes }: RunState, counted: Usage = {}): NodeEvent[] {
  const steps = [...nodes.values()];
  const usage: Usage = {};
  const increase: Usage = {};
  for (const key of ['tokens', 'costUsd'] as const) {
    const amounts = steps.flatMap((step) => step.usage?.[key] ?? []);
    if (amounts.length === 0) continue;
    usage[key] = amounts.reduce((sum, amount) => sum + amount);
    increase[key] = roundCost(usage[key] - (counted[key] ?? 0));
  }
  const ended: NodeEvent = {
    type: 'child_ended',
    data: { index, status, usage, cutShort: steps.some(({ cutShort }) => cutShort) || undefined },
  };
  return Object.keys(increase).length > 0 ? [ended, { type: 'usage_reported', data: increase }] : [ended];
}
