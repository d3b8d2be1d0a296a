import { setTimeout as sleep } from 'node:timers/promises';
import { TarmacError } from '../../../../shared/errors.ts';

/** A run that is not being driven is leased only briefly, for a change or for its end hook. */
const LEASE_TIMEOUT_MS = 60_000;
const RETRY_MS = 20;

/**
 * Repeats `attempt`, which returns undefined while another process has the lease. One refusal does not mean that
 * the other process will do the work: it may only be checking the run.
 */
export async function retryWhileLeased<T>(runId: string, attempt: () => Promise<T | undefined>): Promise<T> {
  for (const deadline = performance.now() + LEASE_TIMEOUT_MS; performance.now() < deadline; await sleep(RETRY_MS)) {
    const done = await attempt();
    if (done !== undefined) return done;
  }
  throw new TarmacError('unavailable', `Another process is busy with the run ${runId}. Try again.`);
}
