// Stays with one child until it stops: repeats its questions in the parent, and passes the answers down.

import { TarmacError } from '../../../../shared/errors.ts';
import { roundedCost, type Usage } from '../../../../shared/run/agent-use.ts';
import type { NodeHappening } from '../../../../shared/run/events.ts';
import { type RunState, waitingApprovals } from '../../../../shared/run/state.ts';
import type { Engine } from '../../engine/engine.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import type { Run } from '../../engine/run/run.ts';

/** In a shared store a child has a connection of its own, which may break while its parent's holds. */
const RESTARTS = 3;

/** There is nothing left to answer or to cancel. */
export function unlessOver(error: unknown): void {
  if (!(error instanceof TarmacError && (error.code === 'wrong_status' || error.code === 'not_found'))) throw error;
}

export async function watchChild(
  engine: Engine,
  { index, runId, path }: { index: number; runId: string; path: string },
  { vertex, progress, commit }: NodeContext,
  signal: AbortSignal,
): Promise<void> {
  const child = () => progress.children?.get(index);
  const store = (decide: () => NodeHappening[]) =>
    commit(() => decide().map((happening) => ({ ...happening, nodeId: vertex.id })));

  function differences(state: RunState): NodeHappening[] {
    const { asking, relays = [] } = child() ?? {};
    if (!asking || relays.length > 0) return [];
    const waiting = waitingApprovals(state);
    const gone = [...asking.keys()].filter((request) => !waiting.some((approval) => approval.request === request));
    const fresh = waiting.filter(({ request }) => !asking.has(request));
    return [
      ...gone.map((request): NodeHappening => ({ type: 'child_withdrew', data: { index, request } })),
      ...fresh.map((approval): NodeHappening => ({ type: 'child_asked', data: { index, path, approval } })),
    ];
  }

  async function meanwhile({ state }: Run): Promise<void> {
    const relay = child()?.relays[0];
    if (!relay) return void (await store(() => differences(state)));
    await engine.answer(runId, relay).catch(unlessOver);
    await store(() => [{ type: 'child_answered', data: { index } }]);
  }

  let { state } = await engine.follow(runId, { signal, meanwhile });
  for (let restarts = 0; restarts < RESTARTS && state.status === 'interrupted' && !signal.aborted; restarts++) {
    await engine.resume(runId);
    ({ state } = await engine.follow(runId, { signal, meanwhile }));
  }
  if (signal.aborted) return;
  const stop =
    state.status === 'paused'
      ? [{ type: 'child_paused', data: { index } } as const]
      : ending(index, state, child()?.usage);
  await store(() => stop);
}

/** The parent's node takes on what the child spent since it last ended, so the topmost run knows the whole cost. */
function ending(index: number, { status, nodes }: RunState, counted: Usage = {}): NodeHappening[] {
  const steps = [...nodes.values()];
  const usage: Usage = {};
  const more: Usage = {};
  for (const key of ['tokens', 'costUsd'] as const) {
    const amounts = steps.flatMap((step) => step.usage?.[key] ?? []);
    if (amounts.length === 0) continue;
    usage[key] = amounts.reduce((sum, amount) => sum + amount);
    more[key] = roundedCost(usage[key] - (counted[key] ?? 0));
  }
  const ended: NodeHappening = {
    type: 'child_ended',
    data: { index, status, usage, cutShort: steps.some(({ cutShort }) => cutShort) || undefined },
  };
  return Object.keys(more).length > 0 ? [ended, { type: 'usage_reported', data: more }] : [ended];
}
