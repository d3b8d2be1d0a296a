import type { WaitingApproval } from '../../shared/operations/runs.ts';
import type { RunSummary } from '../../shared/run/view.ts';
import type { Core } from '../core/index.ts';

/** All that the tray and the notifications are made from. */
export interface Activity {
  approvals: readonly WaitingApproval[];
  runs: readonly RunSummary[];
}

export const NO_ACTIVITY: Activity = { approvals: [], runs: [] };
export const SHELL = { door: 'window' } as const;

export const LATEST_RUNS = 200;

export async function readActivity(core: Core): Promise<Activity> {
  const { approvals } = await core.call('list_approvals', {}, SHELL);
  const { runs } = await core.call('list_runs', { limit: LATEST_RUNS }, SHELL);
  return { approvals, runs };
}

/** How a notification and the tray name an approval. A gate is taken to be about a plan if its question says so. */
export function approvalWords({ kind, message }: WaitingApproval): { news: string; errand: string } {
  if (kind !== 'gate') return { news: 'Permission needed', errand: 'Review permission' };
  if (/^.*\bplan\b/i.test(message)) return { news: 'Plan ready', errand: 'Review plan' };
  return { news: 'Approval needed', errand: 'Review' };
}
