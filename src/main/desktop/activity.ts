import type { WaitingApproval } from '../../shared/operations/runs.ts';
import type { RunSummary } from '../../shared/run/view.ts';
import type { Core } from '../core.ts';

/** All that the tray and the notifications are made from. */
export interface Activity {
  approvals: readonly WaitingApproval[];
  runs: readonly RunSummary[];
}

const LATEST_RUNS = 200;
const caller = { door: 'window' } as const;

export async function readActivity(core: Core): Promise<Activity> {
  const { approvals } = await core.call('list_approvals', {}, caller);
  const { runs } = await core.call('list_runs', { limit: LATEST_RUNS }, caller);
  return { approvals, runs };
}
