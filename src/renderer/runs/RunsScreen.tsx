import { Activity } from 'lucide-react';
import { useState } from 'react';
import { localDay } from '../../shared/days.ts';
import { links } from '../../shared/links.ts';
import { runTitle } from '../../shared/run/title.ts';
import type { RunSummary } from '../../shared/run/view.ts';
import { useQuery } from '../api/queries.ts';
import { dayInWords, useToday } from '../ui/dates.ts';
import { Group, grouped, List } from '../ui/List.tsx';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { ClearFilter, Column, Filter, matches, Screen } from '../ui/Screen.tsx';
import { Status, shownStatus } from '../ui/Status.tsx';
import { Elapsed } from '../ui/Time.tsx';
import { currentStep, isLive, needsPerson, startedBy } from './progress.ts';
import './runs.css';

const LATEST = 200;
/** These come first, in this order. The days follow, newest first. */
const PINNED = ['Needs you', 'Running', 'Queued'];

function groupOf(run: RunSummary, today: string): string {
  if (needsPerson(run)) return 'Needs you';
  if (isLive(run)) return run.status === 'pending' ? 'Queued' : 'Running';
  return dayInWords(localDay(new Date(run.createdAt)), today);
}

function RunRow({ run }: { run: RunSummary }) {
  const { action } = run.origin;
  const about = [action && run.workflow, action?.project?.title, startedBy(run) !== 'you' && `by ${startedBy(run)}`];
  return (
    <li data-row>
      <a className="row run-row" href={links.run(run.runId)}>
        <Status state={shownStatus(run)} />
        <span className="clipped">{runTitle(run)}</span>
        <span className="meta clipped row-aside">{about.filter(Boolean).join(' · ')}</span>
        <span className="row-end meta">
          <span>{currentStep(run)}</span>
          {(run.endedAt || isLive(run)) && <Elapsed from={run.createdAt} to={run.endedAt} />}
        </span>
      </a>
    </li>
  );
}

export function RunsScreen() {
  const answer = useQuery('list_runs', { limit: LATEST });
  const [filter, setFilter] = useState('');
  const today = useToday();
  const runs = answer.data?.runs.filter((run) =>
    matches(filter, runTitle(run), run.workflow, run.status, run.origin.action?.project?.title),
  );
  const rank = (title: string) => (PINNED.includes(title) ? PINNED.indexOf(title) : PINNED.length);
  const groups = grouped(runs ?? [], (run) => groupOf(run, today)).sort(([a], [b]) => rank(a) - rank(b));

  return (
    <Screen title="Runs" tools={<Filter value={filter} onChange={setFilter} />}>
      <Column link={links.runs()}>
        {!runs && <Unanswered {...answer} />}
        {runs?.length === 0 && (
          <Empty icon={Activity} text={filter ? 'No run matches.' : 'Press H on an action to hand it off.'}>
            {filter && <ClearFilter onChange={setFilter} />}
          </Empty>
        )}
        {groups.map(([title, runs]) => (
          <Group key={title} title={title} count={runs.length}>
            <List items={runs}>{(run) => <RunRow key={run.runId} run={run} />}</List>
          </Group>
        ))}
        {answer.data?.runs.length === LATEST && <p className="meta">These are the latest {LATEST} runs.</p>}
      </Column>
    </Screen>
  );
}
