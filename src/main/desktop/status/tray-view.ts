import { pluralize, truncate } from '../../../shared/format-text.ts';
import { links } from '../../../shared/links.ts';
import { runTitle } from '../../../shared/run/title.ts';
import { type Activity, getApprovalLabels } from './activity.ts';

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
  /** No section is empty. The menu has a separator between sections. */
  sections: TrayItem[][];
}

const MAX_SECTION_ITEMS = 5;
const MAX_LABEL_CHARACTERS = 60;

const item = (label: string, link: string): TrayItem => ({ label: truncate(label, MAX_LABEL_CHARACTERS), link });

const limitItems = (items: TrayItem[], moreLink: string): TrayItem[] =>
  items.length > MAX_SECTION_ITEMS
    ? [...items.slice(0, MAX_SECTION_ITEMS), item(`${items.length - MAX_SECTION_ITEMS} more…`, moreLink)]
    : items;

interface TrayState {
  /** How many runs quitting would interrupt. */
  interruptibleRuns: number;
  muted: boolean;
}

export function buildTrayView({ approvals, runs }: Activity, { interruptibleRuns, muted }: TrayState): TrayView {
  const running = runs.filter(({ status }) => status === 'running');
  const queued = runs.filter(({ status }) => status === 'pending');
  const approvalItems = approvals.map((approval) =>
    item(`${getApprovalLabels(approval).menuLabel}: ${approval.title}`, links.approvalAlone(approval)),
  );
  const runItems = [
    ...running.map((run) => item(`Running: ${runTitle(run)}`, links.run(run.runId))),
    ...queued.map((run) => item(`Queued: ${runTitle(run)}`, links.run(run.runId))),
  ];
  const summary = [
    approvals.length > 0 && `${pluralize(approvals.length, 'approval')} waiting`,
    running.length > 0 && `${running.length} running`,
  ].filter(Boolean);
  const quitLabel = interruptibleRuns > 0 ? `Quit and interrupt ${pluralize(interruptibleRuns, 'run')}` : 'Quit';
  const linkItems = [item('Quick capture', links.capture()), item("Today's brief", links.briefNow('daily'))];
  const actionItems: TrayItem[] = [
    muted ? { label: 'Unmute', action: 'unmute' } : { label: 'Mute for an hour', action: 'mute' },
    { label: quitLabel, action: 'quit' },
  ];

  return {
    icon: approvals.length > 0 ? 'needs-you' : running.length > 0 ? 'running' : 'idle',
    tooltip: summary.length > 0 ? `Tarmac: ${summary.join(', ')}` : 'Tarmac',
    firstApproval: approvalItems[0]?.link,
    sections: [
      limitItems(approvalItems, links.approvals()),
      limitItems(runItems, links.runs()),
      [...linkItems, { label: 'Open Tarmac' }],
      actionItems,
    ].filter((section) => section.length > 0),
  };
}
