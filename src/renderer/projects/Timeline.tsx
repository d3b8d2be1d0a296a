import { CircleCheck, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { localDay } from '../../shared/days.ts';
import { links } from '../../shared/links.ts';
import { runTitle } from '../../shared/run/title.ts';
import { useQuery } from '../api/queries.ts';
import { carryOut } from '../commands/bindings.ts';
import { ReportLink, reopen } from '../things/DoneRow.tsx';
import { Button } from '../ui/Button.tsx';
import { dayInWords, useToday } from '../ui/dates.ts';
import { List } from '../ui/List.tsx';
import { Status, shownStatus } from '../ui/Status.tsx';
import type { ActionItem } from '../vault/items.ts';

interface Moment {
  key: string;
  day: string;
  what: ReactNode;
  tools?: ReactNode;
}

const LATEST_RUNS = 100;

/** A project's runs, reports and completions, newest first. Undefined until they are known. */
export function useMoments(filename: string): Moment[] | undefined {
  const completions = useQuery('list_completed_actions', { filter_project: filename });
  const handOffs = useQuery('list_runs', { project: filename, limit: LATEST_RUNS });
  if ([completions, handOffs].some(({ data, error }) => !data && !error)) return undefined;
  const done = completions.data?.actions ?? [];
  const runs = handOffs.data?.runs ?? [];

  const ticked = done.map((action) => {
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
          <Button look="quiet" className="on-hover" onClick={() => carryOut(() => reopen(action))}>
            Reopen
          </Button>
          {report && <ReportLink path={report} />}
        </>
      ),
    };
  });
  // A run that ticked its action is told of by that.
  const others = runs.filter(({ runId, parentRunId }) => !parentRunId && !done.some(({ run }) => run === runId));
  const ran = others.map((run) => ({
    key: run.runId,
    day: localDay(new Date(run.endedAt ?? run.createdAt)),
    what: (
      <>
        <Status state={shownStatus(run)} />
        <a className="clipped action-project" href={links.run(run.runId)}>
          {runTitle(run)}
        </a>
        <span className="meta clipped row-aside">{run.workflow}</span>
      </>
    ),
    tools: run.report && <ReportLink path={run.report} />,
  }));
  return newestFirst([...ran, ...ticked]);
}

export const newestFirst = (moments: Moment[]): Moment[] => moments.toSorted((a, b) => b.day.localeCompare(a.day));

export const addedMoment = ({ key, date, text }: ActionItem): Moment => ({
  key,
  day: date ?? '',
  what: (
    <>
      <Plus className="tone-muted" role="img" aria-label="Added" />
      <span className="clipped">{text}</span>
    </>
  ),
});

export function Timeline({ moments, first }: { moments: Moment[]; first: number }) {
  const today = useToday();
  return (
    <List items={moments} first={first}>
      {({ key, day, what, tools }) => (
        <li key={key} className="row">
          {what}
          <span className="row-end">
            {tools}
            <span className="meta">{dayInWords(day, today)}</span>
          </span>
        </li>
      )}
    </List>
  );
}
