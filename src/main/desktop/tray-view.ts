import { pluralize, truncate } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import { runTitle } from '../../shared/run/title.ts';
import { type Activity, approvalWords } from './activity.ts';

export type TrayIcon = 'idle' | 'running' | 'needs-you';

export type TrayAction = 'mute' | 'unmute' | 'quit';

/** With no `link` and no `action`, an item brings the window forward as it is. */
export interface TrayItem {
  label: string;
  link?: string;
  action?: TrayAction;
}

export interface TrayView {
  icon: TrayIcon;
  tooltip: string;
  /** Where a click on the icon leads, if not to the main window. */
  firstApproval?: string;
  /** None is empty. A separator goes between two. */
  sections: TrayItem[][];
}

const MOST_ITEMS = 5;
const LONGEST_LABEL = 60;

const item = (label: string, link: string): TrayItem => ({ label: truncate(label, LONGEST_LABEL), link });

const firstFew = (items: TrayItem[], all: string): TrayItem[] =>
  items.length > MOST_ITEMS ? [...items.slice(0, MOST_ITEMS), item(`${items.length - MOST_ITEMS} more…`, all)] : items;

interface TrayState {
  /** How many runs quitting would interrupt. */
  atStake: number;
  muted: boolean;
}

export function trayView({ approvals, runs }: Activity, { atStake, muted }: TrayState): TrayView {
  const running = runs.filter(({ status }) => status === 'running');
  const queued = runs.filter(({ status }) => status === 'pending');
  const questions = approvals.map((approval) =>
    item(`${approvalWords(approval).errand}: ${approval.title}`, links.approvalAlone(approval)),
  );
  const live = [
    ...running.map((run) => item(`Running: ${runTitle(run)}`, links.run(run.runId))),
    ...queued.map((run) => item(`Queued: ${runTitle(run)}`, links.run(run.runId))),
  ];
  const summary = [
    approvals.length > 0 && `${pluralize(approvals.length, 'approval')} waiting`,
    running.length > 0 && `${running.length} running`,
  ].filter(Boolean);
  const quit = atStake > 0 ? `Quit and interrupt ${pluralize(atStake, 'run')}` : 'Quit';
  const places = [item('Quick capture', links.capture()), item("Today's brief", links.briefNow('daily'))];
  const switches: TrayItem[] = [
    muted ? { label: 'Unmute', action: 'unmute' } : { label: 'Mute for an hour', action: 'mute' },
    { label: quit, action: 'quit' },
  ];

  return {
    icon: approvals.length > 0 ? 'needs-you' : running.length > 0 ? 'running' : 'idle',
    tooltip: summary.length > 0 ? `Tarmac: ${summary.join(', ')}` : 'Tarmac',
    firstApproval: questions[0]?.link,
    sections: [
      firstFew(questions, links.approvals()),
      firstFew(live, links.runs()),
      [...places, { label: 'Open Tarmac' }],
      switches,
    ].filter((section) => section.length > 0),
  };
}
