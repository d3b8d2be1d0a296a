import { pluralize, truncate } from '../../shared/format-text.ts';
import { links, parseLink } from '../../shared/links.ts';
import type { WaitingApproval } from '../../shared/operations/runs.ts';
import type { Preferences } from '../../shared/preferences.ts';
import { runTitle } from '../../shared/run/title.ts';
import type { RunSummary } from '../../shared/run/view.ts';
import { type Activity, approvalWords } from './activity.ts';

export interface Notice {
  title: string;
  body: string;
  link: string;
}

/** A notice of approvals or of runs. It is withdrawn once none of its `facts` holds. */
export interface News extends Notice {
  facts: string[];
  asks?: true;
}

export interface Circumstances {
  preferences: Preferences;
  muted: boolean;
  /** The link of the view that the person is looking at, if any. */
  inView?: string;
}

const LONGEST_BODY = 160;

const waits = links.approvalAlone;
const stands = ({ runId, status }: RunSummary) => `${runId} ${status}`;
const factsOf = ({ approvals, runs }: Activity) => new Set([...approvals.map(waits), ...runs.map(stands)]);

function approvalNews(approvals: readonly WaitingApproval[], hidden: boolean): News {
  const [only] = approvals;
  const news = { facts: approvals.map(waits), asks: true } as const;
  if (only && approvals.length === 1) {
    const title = hidden ? 'An approval is waiting' : `${approvalWords(only).news}: ${only.title}`;
    return { ...news, title, body: hidden ? '' : truncate(only.message, LONGEST_BODY), link: waits(only) };
  }
  const body = hidden ? '' : truncate(approvals.map(({ title }) => title).join(', '), LONGEST_BODY);
  return { ...news, title: `${pluralize(approvals.length, 'approval')} waiting`, body, link: links.approvals() };
}

function endNews(runs: RunSummary[], word: 'Finished' | 'Failed', hidden: boolean): News[] {
  const [first] = runs;
  if (!first) return [];
  const isOnly = runs.length === 1;
  const count = `${isOnly ? 'A run' : pluralize(runs.length, 'run')} ${word.toLowerCase()}`;
  const body = isOnly ? (first.error ?? first.workflow) : runs.map(runTitle).join(', ');
  return [
    {
      title: isOnly && !hidden ? `${word}: ${runTitle(first)}` : count,
      body: hidden ? '' : truncate(body, LONGEST_BODY),
      link: isOnly ? links.run(first.runId) : links.runs(),
      facts: runs.map(stands),
    },
  ];
}

/** The notices that should be up after a change from `before` to `now`. One of `up` that stays is the same object. */
export function nextNotices(
  up: readonly News[],
  before: Activity,
  now: Activity,
  circumstances: Circumstances,
): News[] {
  const { preferences, muted, inView = '' } = circumstances;
  const [known, holds] = [factsOf(before), factsOf(now)];
  const standing = up.filter(({ facts }) => facts.some((fact) => holds.has(fact)));
  if (muted) return standing;

  const [view, shownRun] = parseLink(inView);
  const seesRun = (runId: string) => view === 'runs' && (shownRun ?? runId) === runId;
  const seesApproval = ({ runId }: WaitingApproval) =>
    view === 'approvals' || (view === 'approval' && shownRun === runId) || seesRun(runId);

  const asks = preferences.notify_approval && now.approvals.some((one) => !known.has(waits(one)) && !seesApproval(one));
  const ended = (status: RunSummary['status']) =>
    now.runs.filter((run) => run.status === status && !known.has(stands(run)) && !seesRun(run.runId));
  const hidden = preferences.hide_titles;
  return [
    ...(asks ? [approvalNews(now.approvals, hidden), ...standing.filter((news) => !news.asks)] : standing),
    ...(preferences.notify_finished ? endNews(ended('completed'), 'Finished', hidden) : []),
    ...(preferences.notify_failed ? endNews(ended('failed'), 'Failed', hidden) : []),
  ];
}
