import { pluralize, truncate } from '../../../shared/format-text.ts';
import { links, parseLink } from '../../../shared/links.ts';
import type { WaitingApproval } from '../../../shared/operations/runs.ts';
import type { Preferences } from '../../../shared/preferences.ts';
import { runTitle } from '../../../shared/run/title.ts';
import type { RunSummary } from '../../../shared/run/view.ts';
import { type Activity, getApprovalLabels } from './activity.ts';

export interface Notice {
  title: string;
  body: string;
  link: string;
}

/**
 * A notice about approvals or runs. `keys` name the states that it reports, and it is withdrawn when none is current.
 */
export interface ActivityNotice extends Notice {
  keys: string[];
  isApproval?: true;
}

export interface NoticeContext {
  preferences: Preferences;
  muted: boolean;
  /** The link of the view that the person is looking at, if any. */
  inView?: string;
}

const MAX_BODY_CHARACTERS = 160;

const approvalKey = links.approvalAlone;
const runStatusKey = ({ runId, status }: RunSummary) => `${runId} ${status}`;
const collectKeys = ({ approvals, runs }: Activity) =>
  new Set([...approvals.map(approvalKey), ...runs.map(runStatusKey)]);

function buildApprovalNotice(approvals: readonly WaitingApproval[], hideTitles: boolean): ActivityNotice {
  const [first] = approvals;
  const common = { keys: approvals.map(approvalKey), isApproval: true } as const;
  if (first && approvals.length === 1) {
    const title = hideTitles ? 'An approval is waiting' : `${getApprovalLabels(first).noticeTitle}: ${first.title}`;
    return {
      ...common,
      title,
      body: hideTitles ? '' : truncate(first.message, MAX_BODY_CHARACTERS),
      link: links.approvalAlone(first),
    };
  }
  const body = hideTitles ? '' : truncate(approvals.map(({ title }) => title).join(', '), MAX_BODY_CHARACTERS);
  return { ...common, title: `${pluralize(approvals.length, 'approval')} waiting`, body, link: links.approvals() };
}

function buildRunEndNotices(runs: RunSummary[], outcome: 'Finished' | 'Failed', hideTitles: boolean): ActivityNotice[] {
  const [first] = runs;
  if (!first) return [];
  const isOnly = runs.length === 1;
  const count = `${isOnly ? 'A run' : pluralize(runs.length, 'run')} ${outcome.toLowerCase()}`;
  const body = isOnly ? (first.error ?? first.workflow) : runs.map(runTitle).join(', ');
  return [
    {
      title: isOnly && !hideTitles ? `${outcome}: ${runTitle(first)}` : count,
      body: hideTitles ? '' : truncate(body, MAX_BODY_CHARACTERS),
      link: isOnly ? links.run(first.runId) : links.runs(),
      keys: runs.map(runStatusKey),
    },
  ];
}

/** The notices to show after the activity has changed. A notice that stays is returned as the same object. */
export function computeNotices(
  visible: readonly ActivityNotice[],
  previous: Activity,
  current: Activity,
  context: NoticeContext,
): ActivityNotice[] {
  const { preferences, muted, inView = '' } = context;
  const [previousKeys, currentKeys] = [collectKeys(previous), collectKeys(current)];
  const remaining = visible.filter(({ keys }) => keys.some((key) => currentKeys.has(key)));
  if (muted) return remaining;

  const [view, shownRun] = parseLink(inView);
  const isRunInView = (runId: string) => view === 'runs' && (shownRun ?? runId) === runId;
  const isApprovalInView = ({ runId }: WaitingApproval) =>
    view === 'approvals' || (view === 'approval' && shownRun === runId) || isRunInView(runId);

  const hasNewApproval =
    preferences.notify_approval &&
    current.approvals.some((approval) => !previousKeys.has(approvalKey(approval)) && !isApprovalInView(approval));
  const listNewlyEnded = (status: RunSummary['status']) =>
    current.runs.filter(
      (run) => run.status === status && !previousKeys.has(runStatusKey(run)) && !isRunInView(run.runId),
    );
  const hideTitles = preferences.hide_titles;
  return [
    ...(hasNewApproval
      ? [buildApprovalNotice(current.approvals, hideTitles), ...remaining.filter((notice) => !notice.isApproval)]
      : remaining),
    ...(preferences.notify_finished ? buildRunEndNotices(listNewlyEnded('completed'), 'Finished', hideTitles) : []),
    ...(preferences.notify_failed ? buildRunEndNotices(listNewlyEnded('failed'), 'Failed', hideTitles) : []),
  ];
}
