import { sum } from '../../../shared/collections.ts';
import type { WaitingApproval } from '../../../shared/operations/runs.ts';
import type { RunSummary } from '../../../shared/run/view.ts';
import type { Core } from '../../core/index.ts';
import type { Host } from '../../host/index.ts';

/** The data behind the tray, the badge and the notifications. */
export interface Activity {
  approvals: readonly WaitingApproval[];
  runs: readonly RunSummary[];
}

export const NO_ACTIVITY: Activity = { approvals: [], runs: [] };
export const WINDOW_CALLER = { door: 'window' } as const;

const MAX_LISTED_RUNS = 200;

export async function readActivity(core: Core): Promise<Activity> {
  const { approvals } = await core.call('list_approvals', {}, WINDOW_CALLER);
  const { runs } = await core.call('list_runs', { limit: MAX_LISTED_RUNS }, WINDOW_CALLER);
  return { approvals, runs };
}

/** Counts the runs that quitting would interrupt. Those of a terminal or a worker continue without the app. */
export async function countInterruptibleRuns(host: Host): Promise<number> {
  const results = await Promise.all(
    host.cores().map((core) => core.call('count_interruptible_runs', {}, WINDOW_CALLER)),
  );
  return sum(results.map(({ count }) => count));
}

const APPROVAL_LABELS: Record<WaitingApproval['subject'], { noticeTitle: string; menuLabel: string }> = {
  plan: { noticeTitle: 'Plan ready', menuLabel: 'Review plan' },
  permission: { noticeTitle: 'Permission needed', menuLabel: 'Review permission' },
  other: { noticeTitle: 'Approval needed', menuLabel: 'Review' },
};

export const getApprovalLabels = ({ subject }: WaitingApproval) => APPROVAL_LABELS[subject];
