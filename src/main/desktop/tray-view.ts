import { links } from '../../shared/links.ts';
import { runTitle } from '../../shared/run/title.ts';
import { counted, shortened } from '../../shared/words.ts';
import type { Activity } from './activity.ts';

export type TrayIcon = 'idle' | 'running' | 'needs-you';

/** Without a `link` an item brings the window forward as it is. */
export interface TrayItem {
  label: string;
  link?: string;
  quits?: true;
}

export interface TrayView {
  icon: TrayIcon;
  tooltip: string;
  badge: number;
  /** None is empty. A separator goes between two. */
  sections: TrayItem[][];
}

const MOST_ITEMS = 5;
const LONGEST_LABEL = 60;

const item = (label: string, link: string): TrayItem => ({ label: shortened(label, LONGEST_LABEL), link });

const firstFew = (items: TrayItem[], all: string): TrayItem[] =>
  items.length > MOST_ITEMS ? [...items.slice(0, MOST_ITEMS), item(`${items.length - MOST_ITEMS} more…`, all)] : items;

export function trayView({ approvals, runs }: Activity): TrayView {
  const running = runs.filter(({ status }) => status === 'running');
  const queued = runs.filter(({ status }) => status === 'pending');
  const questions = approvals.map((approval) =>
    item(`${approval.kind === 'gate' ? 'Review' : 'Review permission'}: ${approval.title}`, links.approval(approval)),
  );
  const live = [
    ...running.map((run) => item(`Running: ${runTitle(run)}`, links.run(run.runId))),
    ...queued.map((run) => item(`Queued: ${runTitle(run)}`, links.run(run.runId))),
  ];
  const summary = [
    approvals.length > 0 && `${counted(approvals.length, 'approval')} waiting`,
    running.length > 0 && `${running.length} running`,
  ].filter(Boolean);
  const quit = running.length > 0 ? `Quit and interrupt ${counted(running.length, 'run')}` : 'Quit';

  return {
    icon: approvals.length > 0 ? 'needs-you' : running.length > 0 ? 'running' : 'idle',
    tooltip: summary.length > 0 ? `Tarmac: ${summary.join(', ')}` : 'Tarmac',
    badge: approvals.length,
    sections: [
      firstFew(questions, links.approvals()),
      firstFew(live, links.runs()),
      [{ label: 'Open Tarmac' }, { label: quit, quits: true } as const],
    ].filter((section) => section.length > 0),
  };
}
