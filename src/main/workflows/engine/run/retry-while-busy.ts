import { setTimeout as sleep } from 'node:timers/promises';
import { TarmacError } from '../../../../shared/errors.ts';

/** A run at rest is leased only while it is being settled or changed. */
const PATIENCE_MS = 60_000;
const RETRY_MS = 20;

/**
 * Repeats `attempt`, which gives undefined while another process has the run. One refusal of a lease says little:
 * whoever only looks at a run can cause it, and will not do the work instead.
 */
export async function patiently<T>(runId: string, attempt: () => Promise<T | undefined>): Promise<T> {
  for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline; await sleep(RETRY_MS)) {
    const done = await attempt();
    if (done !== undefined) return done;
  }
  throw new TarmacError('unavailable', `Another process is busy with the run ${runId}. Try again.`);
}
