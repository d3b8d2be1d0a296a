import { CircleCheck, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { localDay } from '../../../shared/days.ts';
import { links } from '../../../shared/links.ts';
import { runTitle } from '../../../shared/run/title.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import type { ActionItem } from '../../data/vault/items.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { List } from '../../ui/layout/List.tsx';
import { formatDay, useToday } from '../../ui/time/dates.ts';
import { ReportLink, reopenAction } from '../action-item/DoneRow.tsx';
import { getDisplayStatus, Status } from '../run-status/Status.tsx';

interface TimelineEvent {
  key: string;
  day: string;
  what: ReactNode;
  tools?: ReactNode;
}

const MAX_RUNS = 100;

/** A project's runs, reports and completions, newest first. Undefined until they are known. */
export function useTimelineEvents(filename: string): TimelineEvent[] | undefined {
  const completions = useOperation('list_completed_actions', { filter_project: filename });
  const handOffs = useOperation('list_runs', { project: filename, limit: MAX_RUNS });
  if ([completions, handOffs].some(({ data, error }) => !data && !error)) return undefined;
  const done = completions.data?.actions ?? [];
  const runs = handOffs.data?.runs ?? [];

  const completionEvents = done.map((action) => {
    const report = runs.find(({ runId }) => runId === action.run)?.report;
    return {
      key: action.id,
      day: action.completed ?? '',
      what: (
        <>
          <CircleCheck className="tone-success" role="img" aria-label="Done" />
          <span className="clipped">{action.text}</span>
        </>
      ),
      tools: (
        <>
          <Button variant="quiet" className="on-hover" onClick={() => runHandler(() => reopenAction(action))}>
            Reopen
          </Button>
          {report && <ReportLink path={report} />}
        </>
      ),
    };
  });
  // A run that ticked its action is already shown as that completion.
  const others = runs.filter(({ runId, parentRunId }) => !parentRunId && !done.some(({ run }) => run === runId));
  const runEvents = others.map((run) => ({
    key: run.runId,
    day: localDay(new Date(run.endedAt ?? run.createdAt)),
    what: (
      <>
        <Status state={getDisplayStatus(run)} />
        <a className="clipped row-link" href={links.run(run.runId)}>
          {runTitle(run)}
        </a>
        <span className="meta clipped row-aside">{run.workflow}</span>
      </>
    ),
    tools: run.report && <ReportLink path={run.report} />,
  }));
  return sortNewestFirst([...runEvents, ...completionEvents]);
}

export const sortNewestFirst = (events: TimelineEvent[]): TimelineEvent[] =>
  events.toSorted((a, b) => b.day.localeCompare(a.day));

export const toAddedEvent = ({ key, date, text }: ActionItem): TimelineEvent => ({
  key,
  day: date ?? '',
  what: (
    <>
      <Plus className="tone-muted" role="img" aria-label="Added" />
      <span className="clipped">{text}</span>
    </>
  ),
});

export function Timeline({ events, initialCount }: { events: TimelineEvent[]; initialCount: number }) {
  const today = useToday();
  return (
    <List items={events} initialCount={initialCount}>
      {({ key, day, what, tools }) => (
        <li key={key} className="row">
          {what}
          <span className="row-end">
            {tools}
            <span className="meta">{formatDay(day, today)}</span>
          </span>
        </li>
      )}
    </List>
  );
}
