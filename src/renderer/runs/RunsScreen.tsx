import { Activity, ChevronDown } from 'lucide-react';
import { groupBy } from '../../shared/collections.ts';
import { localDay } from '../../shared/days.ts';
import { links } from '../../shared/links.ts';
import { runTitle } from '../../shared/run/title.ts';
import type { RunSummary } from '../../shared/run/view.ts';
import { useQuery } from '../api/queries.ts';
import { Button } from '../ui/Button.tsx';
import { dayInWords, useToday } from '../ui/dates.ts';
import { ClearFilter, Filter, matches } from '../ui/Filter.tsx';
import { copyLink } from '../ui/files.ts';
import type { RouteProps } from '../ui/location.ts';
import { MenuButton } from '../ui/Menu.tsx';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { useRemembered } from '../ui/remembered.ts';
import { Rows } from '../ui/rows/Rows.tsx';
import { Screen } from '../ui/Screen.tsx';
import { Status, shownStatus, statusWord } from '../ui/Status.tsx';
import { Elapsed } from '../ui/Time.tsx';
import { useLast } from '../ui/use-last.ts';
import { currentStep, isLive, needsPerson, startedBy } from './progress.ts';
import './runs.css';

const [FEWER, MOST] = [200, 1000];
/** These come first, in this order. The days follow, newest first. */
const PINNED = ['Needs you', 'Running', 'Queued'];

const FACETS = {
  Status: (run: RunSummary) => statusWord(shownStatus(run)),
  Project: (run: RunSummary) => run.origin.action?.project?.title,
  Workflow: (run: RunSummary) => run.workflow,
};

function groupOf(run: RunSummary, today: string): string {
  if (needsPerson(run)) return 'Needs you';
  if (isLive(run)) return run.status === 'pending' ? 'Queued' : 'Running';
  return dayInWords(localDay(new Date(run.createdAt)), today);
}

function RunRow({ run }: { run: RunSummary }) {
  const { action } = run.origin;
  const about = [action && run.workflow, action?.project?.title, `by ${startedBy(run)}`, run.host && `on ${run.host}`];
  return (
    <div className="row run-row">
      <Status state={shownStatus(run)} />
      <span className="clipped">{runTitle(run)}</span>
      <span className="meta clipped row-aside">{about.filter(Boolean).join(' · ')}</span>
      <span className="row-end meta">
        <span>{currentStep(run)}</span>
        {run.branch && !run.landed && run.status === 'completed' && <span className="flag">Not merged</span>}
        {(run.endedAt || isLive(run)) && <Elapsed from={run.createdAt} to={run.endedAt} />}
      </span>
    </div>
  );
}

const keyOf = ({ runId }: RunSummary) => runId;

export function RunsScreen({ link }: RouteProps) {
  const [limit, setLimit] = useRemembered('runs limit', FEWER);
  const [filter, setFilter] = useRemembered('runs filter', '');
  const [chosen, setChosen] = useRemembered<Record<string, string | undefined>>('runs facets', {});
  const answer = useQuery('list_runs', { limit });
  const listed = useLast(answer.data)?.runs;
  const today = useToday();
  // A child run is reached through its parent.
  const all = listed?.filter(({ parentRunId }) => !parentRunId) ?? [];
  const runs = all.filter(
    (run) =>
      Object.entries(FACETS).every(([name, read]) => !chosen[name] || chosen[name] === read(run)) &&
      matches(filter, runTitle(run), startedBy(run), ...Object.values(FACETS).map((read) => read(run))),
  );
  const rank = (title: string) => (PINNED.includes(title) ? PINNED.indexOf(title) : PINNED.length);
  const groups = [...groupBy(runs, (run) => groupOf(run, today))].sort(([a], [b]) => rank(a) - rank(b));

  const facets = Object.entries(FACETS).map(([name, read]) => {
    const values = () => [undefined, ...[...new Set(all.flatMap((run) => read(run) ?? []))].sort()];
    const itemOf = (value?: string) => ({
      title: value ?? `Any ${name.toLowerCase()}`,
      checked: value === chosen[name],
      run: () => setChosen({ ...chosen, [name]: value }),
    });
    return (
      <MenuButton key={name} className={chosen[name] ? 'chip chosen' : 'chip'} items={() => values().map(itemOf)}>
        {chosen[name] ? `${name}: ${chosen[name]}` : name}
        <ChevronDown size={12} />
      </MenuButton>
    );
  });
  function clear(): void {
    setFilter('');
    setChosen({});
  }
  const below = (
    <>
      {!listed && <Unanswered {...answer} />}
      {listed && runs.length === 0 && (
        <Empty icon={Activity} text={all.length > 0 ? 'No run matches.' : 'Press H on an action to hand it off.'}>
          {all.length > 0 && <ClearFilter onChange={clear} />}
        </Empty>
      )}
      {listed?.length === FEWER && limit === FEWER && (
        <div className="buttons">
          <Button look="quiet" onClick={() => setLimit(MOST)}>
            Show older runs
          </Button>
        </div>
      )}
      {listed?.length === MOST && <p className="meta">These are the latest {MOST.toLocaleString('en')} runs.</p>}
    </>
  );

  return (
    <Screen title="Runs" tools={<Filter value={filter} onChange={setFilter} />}>
      <Rows
        label="Runs"
        link={link}
        sections={groups.map(([title, items]) => ({ key: title, title, items }))}
        keyOf={keyOf}
        linkOf={({ runId }) => links.run(runId)}
        commands={([{ runId }]) => ({ copyLink: () => copyLink(links.run(runId)) })}
        above={all.length > 0 && <div className="run-filters">{facets}</div>}
        below={below}
      >
        {(run) => <RunRow run={run} />}
      </Rows>
    </Screen>
  );
}
