import { links } from '../../shared/links.ts';
import type { WaitingApproval } from '../../shared/operations/runs.ts';
import { runTitle } from '../../shared/run/title.ts';
import type { RunSummary } from '../../shared/run/view.ts';
import { counted, shortened } from '../../shared/words.ts';
import type { Activity } from './activity.ts';

export interface Notice {
  title: string;
  body: string;
  link: string;
  /** The links of the approvals that it announces. It is withdrawn once none of them waits. */
  asks?: string[];
}

const LONGEST_BODY = 160;

function approvalNotice(approvals: readonly WaitingApproval[]): Notice {
  const asks = approvals.map(links.approval);
  const [only] = approvals;
  if (only && approvals.length === 1) {
    const title = `${only.kind === 'gate' ? 'Approval' : 'Permission'} needed: ${only.title}`;
    return { title, body: shortened(only.message, LONGEST_BODY), link: links.approval(only), asks };
  }
  const body = shortened(approvals.map(({ title }) => title).join(', '), LONGEST_BODY);
  return { title: `${counted(approvals.length, 'approval')} waiting`, body, link: links.approvals(), asks };
}

function endNotice(run: RunSummary): Notice[] {
  const link = links.run(run.runId);
  if (run.status === 'completed') return [{ title: `Finished: ${runTitle(run)}`, body: run.workflow, link }];
  if (run.status !== 'failed') return [];
  return [{ title: `Failed: ${runTitle(run)}`, body: shortened(run.error ?? run.workflow, LONGEST_BODY), link }];
}

/**
 * The notices that should be up after a change from `before` to `now`. One of `up` that stays is the same object.
 * `inView` is the link of the view that the person is looking at, if any.
 */
export function nextNotices(up: readonly Notice[], before: Activity, now: Activity, inView?: string): Notice[] {
  const known = new Set(before.approvals.map(links.approval));
  const waiting = new Set(now.approvals.map(links.approval));
  const seesQueue = inView?.startsWith(links.approvals());
  const asking =
    [...waiting].some((link) => !known.has(link)) && !seesQueue
      ? [approvalNotice(now.approvals)]
      : up.filter(({ asks }) => asks?.some((link) => waiting.has(link)));

  const statusBefore = new Map(before.runs.map(({ runId, status }) => [runId, status]));
  const changed = now.runs.filter(({ runId, status }) => statusBefore.get(runId) !== status);
  const unchanged = new Set(now.runs.filter((run) => !changed.includes(run)).map(({ runId }) => links.run(runId)));
  const ended = changed.flatMap(endNotice).filter(({ link }) => link !== inView);
  return [...asking, ...up.filter(({ link }) => unchanged.has(link)), ...ended];
}
