import { Activity, ChevronDown } from 'lucide-react';
import { groupBy } from '../../../shared/collections.ts';
import { localDay } from '../../../shared/days.ts';
import { links } from '../../../shared/links.ts';
import { runTitle } from '../../../shared/run/title.ts';
import type { RunSummary } from '../../../shared/run/view.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { ClearFilter, Filter, matchesFilter } from '../../ui/controls/Filter.tsx';
import { Empty, LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { useLastDefined } from '../../ui/hooks/use-last-defined.ts';
import { Screen } from '../../ui/layout/Screen.tsx';
import { MenuButton } from '../../ui/overlays/Menu.tsx';
import { Rows } from '../../ui/rows/Rows.tsx';
import type { RouteProps } from '../../ui/state/location.ts';
import { useSessionState } from '../../ui/state/session.ts';
import { formatDay, useToday } from '../../ui/time/dates.ts';
import { Elapsed } from '../../ui/time/Time.tsx';
import { copyLink } from '../files/files.ts';
import { describeCurrentStep, describeStarter, isLive, needsPerson } from '../run-status/progress.ts';
import { getDisplayStatus, getStatusLabel, Status } from '../run-status/Status.tsx';
import './runs.css';

const DEFAULT_LIMIT = 200;
const MAX_LIMIT = 1000;
/** These come first, in this order. The days follow, newest first. */
const PINNED = ['Needs you', 'Running', 'Queued'];

const FACETS = {
  Status: (run: RunSummary) => getStatusLabel(getDisplayStatus(run)),
  Project: (run: RunSummary) => run.origin.action?.project?.title,
  Workflow: (run: RunSummary) => run.workflow,
};

function getGroupTitle(run: RunSummary, today: string): string {
  if (needsPerson(run)) return 'Needs you';
  if (isLive(run)) return run.status === 'pending' ? 'Queued' : 'Running';
  return formatDay(localDay(new Date(run.createdAt)), today);
}

function RunRow({ run }: { run: RunSummary }) {
  const { action } = run.origin;
  const details = [
    action && run.workflow,
    action?.project?.title,
    `by ${describeStarter(run)}`,
    run.host && `on ${run.host}`,
  ];
  return (
    <div className="row runs-row">
      <Status state={getDisplayStatus(run)} />
      <span className="clipped">{runTitle(run)}</span>
      <span className="meta clipped row-aside">{details.filter(Boolean).join(' · ')}</span>
      <span className="row-end meta">
        <span>{describeCurrentStep(run)}</span>
        {run.branch && !run.landed && run.status === 'completed' && <span className="flag">Not merged</span>}
        {(run.endedAt || isLive(run)) && <Elapsed from={run.createdAt} to={run.endedAt} />}
      </span>
    </div>
  );
}

const keyOf = ({ runId }: RunSummary) => runId;

export function RunsScreen({ link }: RouteProps) {
  const [limit, setLimit] = useSessionState('runs limit', DEFAULT_LIMIT);
  const [filter, setFilter] = useSessionState('runs filter', '');
  const [chosen, setChosen] = useSessionState<Record<string, string | undefined>>('runs facets', {});
  const answer = useOperation('list_runs', { limit });
  const listed = useLastDefined(answer.data)?.runs;
  const today = useToday();
  // A child run is reached through its parent.
  const all = listed?.filter(({ parentRunId }) => !parentRunId) ?? [];
  const runs = all.filter(
    (run) =>
      Object.entries(FACETS).every(([name, read]) => !chosen[name] || chosen[name] === read(run)) &&
      matchesFilter(filter, runTitle(run), describeStarter(run), ...Object.values(FACETS).map((read) => read(run))),
  );
  const rank = (title: string) => (PINNED.includes(title) ? PINNED.indexOf(title) : PINNED.length);
  const groups = [...groupBy(runs, (run) => getGroupTitle(run, today))].sort(([a], [b]) => rank(a) - rank(b));

  const facets = Object.entries(FACETS).map(([name, read]) => {
    const values = () => [undefined, ...[...new Set(all.flatMap((run) => read(run) ?? []))].sort()];
    const itemOf = (value?: string) => ({
      title: value ?? `Any ${name.toLowerCase()}`,
      checked: value === chosen[name],
      run: () => setChosen({ ...chosen, [name]: value }),
    });
    return (
      <MenuButton key={name} className={chosen[name] ? 'chip runs-chosen' : 'chip'} items={() => values().map(itemOf)}>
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
      {!listed && <LoadingOrError {...answer} />}
      {listed && runs.length === 0 && (
        <Empty icon={Activity} text={all.length > 0 ? 'No run matches.' : 'Press H on an action to hand it off.'}>
          {all.length > 0 && <ClearFilter onChange={clear} />}
        </Empty>
      )}
      {listed?.length === DEFAULT_LIMIT && limit === DEFAULT_LIMIT && (
        <div className="buttons">
          <Button variant="quiet" onClick={() => setLimit(MAX_LIMIT)}>
            Show older runs
          </Button>
        </div>
      )}
      {listed?.length === MAX_LIMIT && (
        <p className="meta">These are the latest {MAX_LIMIT.toLocaleString('en')} runs.</p>
      )}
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
        above={all.length > 0 && <div className="runs-filters">{facets}</div>}
        below={below}
      >
        {(run) => <RunRow run={run} />}
      </Rows>
    </Screen>
  );
}
