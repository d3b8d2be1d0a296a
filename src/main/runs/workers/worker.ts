// `tarmac worker`: takes the runs that were queued in a shared store, and drives them.

import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { ANY_WORKER, type Machine } from '../../../shared/run/sharing.ts';
import {
  type Engine,
  FolderLocked,
  getRequiredMachine,
  isThisMachine,
  type Run,
  type RunRecord,
  type SharedRuns,
} from '../../workflows/index.ts';
import type { RunsDeps } from '../context/context.ts';
import { resolveLocalPaths } from './local-paths.ts';

/** A run that crashes its worker must not be passed from one worker to the next for ever. */
const MAX_CLAIMS_WITHOUT_PROGRESS = 10;
/** A job waits this long for its folder or its lease, and then makes room for others for as long. */
const CLAIM_TIMEOUT_MS = 1000;
const RETRY_MS = 50;

export interface WorkerOptions {
  concurrency: number;
  signal: AbortSignal;
  onReady(machine: Machine): void;
  /** Called when it takes a run, and when it releases it. */
  onRun(run: Run): void;
}

export async function runWorker(
  engine: Engine,
  shared: SharedRuns | undefined,
  deps: RunsDeps,
  { concurrency, signal, onReady, onRun }: WorkerOptions,
): Promise<void> {
  const { store, machine, onError } = deps;
  if (!store.shared || !shared || !machine)
    throw new TarmacError(
      'invalid_input',
      'A worker needs a Postgres store. Pass --store postgres://…, or set store in the config.',
    );

  const declined = new Set<string>();
  const attempt = async (runId: string): Promise<'done' | 'later' | { job: string }> => {
    if (!(await store.readRecord(runId))?.worker) return 'done';
    const run = await engine.readRun(runId, false);
    const { record, state } = run;
    if (!state.awaitsDriver) return 'done';
    const bound = getRequiredMachine(run);
    if (bound && !isThisMachine(deps, bound)) return { job: bound.id };
    if ((state.claimsWithoutProgress ?? 0) >= MAX_CLAIMS_WITHOUT_PROGRESS) {
      await shared.failUnclaimed(
        runId,
        `Its worker was lost ${MAX_CLAIMS_WITHOUT_PROGRESS} times with no node completed in between`,
      );
      return 'done';
    }

    let placed: RunRecord | undefined;
    try {
      if (!state.takenBy || record.worker?.placedOn !== machine.id)
        placed = await resolveLocalPaths(deps, run, machine);
    } catch (error) {
      // A run that has begun elsewhere is left for a worker that can go on with it.
      if (state.takenBy && !isThisMachine(deps, state.takenBy)) {
        if (!declined.has(runId)) onError(`Run ${runId} is left to other workers. ${messageOf(error)}`);
        declined.add(runId);
        return 'later';
      }
      await shared.failUnclaimed(runId, messageOf(error));
      onRun(await engine.readRun(runId, false));
      return 'done';
    }

    for (
      const deadline = performance.now() + CLAIM_TIMEOUT_MS;
      !signal.aborted && performance.now() < deadline;
      await sleep(RETRY_MS)
    ) {
      const taken = await shared
        .claim(run, placed)
        .catch((error) => (error instanceof FolderLocked ? false : Promise.reject(error)));
      if (!taken) continue;
      onRun({ record, state: { ...state, status: 'running', awaitsDriver: false } });
      await engine.waitForRelease(runId);
      // If the lease was lost, reading the run is what queues it again.
      onRun(await engine.readRun(runId, false));
      return 'done';
    }
    return 'later';
  };

  signal.addEventListener('abort', () => void engine.interrupt());
  await store.shared.work({
    machine: machine.id,
    concurrency,
    signal,
    onError,
    onReady: () => onReady(machine),
    // Listing them notices those whose worker has died, and queues them again.
    sweep: () => engine.list({ statuses: ['running'] }),
    async work(runId) {
      const verdict = await attempt(runId);
      if (verdict === 'later') return { job: ANY_WORKER, afterMs: signal.aborted ? 0 : CLAIM_TIMEOUT_MS };
      return verdict === 'done' ? undefined : verdict;
    },
  });
}
