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

async function listRunsInThisProcess(core: Core): Promise<RunSummary[]> {
  const { engine } = await core.runs();
  const { runs } = await core.call('list_runs', { status: 'running', limit: MAX_LISTED_RUNS }, WINDOW_CALLER);
  return runs.filter(({ runId, parentRunId }) => !parentRunId && engine.hasLease(runId));
}

/** Counts the runs that quitting would interrupt. Those of a terminal or a worker continue without the app. */
export const countInterruptibleRuns = async (host: Host): Promise<number> =>
  (await Promise.all(host.cores().map(listRunsInThisProcess))).flat().length;

/** The labels of an approval. A gate counts as a plan if the first line of its question has the word "plan". */
export function getApprovalLabels({ kind, message }: WaitingApproval): { noticeTitle: string; menuLabel: string } {
  if (kind !== 'gate') return { noticeTitle: 'Permission needed', menuLabel: 'Review permission' };
  if (/^.*\bplan\b/i.test(message)) return { noticeTitle: 'Plan ready', menuLabel: 'Review plan' };
  return { noticeTitle: 'Approval needed', menuLabel: 'Review' };
}
