import { ChevronRight, SearchX } from 'lucide-react';
import { links } from '../../../shared/links.ts';
import type { Outline } from '../../../shared/operations/inspection.ts';
import { SETUP_LOG_ID } from '../../../shared/run/log.ts';
import { runTitle } from '../../../shared/run/title.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { useCommands } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Tabs } from '../../ui/controls/Tabs.tsx';
import { Toggles } from '../../ui/controls/Toggles.tsx';
import { Empty, LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { Column, Screen } from '../../ui/layout/Screen.tsx';
import type { RouteProps } from '../../ui/state/location.ts';
import { createPersistedStore } from '../../ui/state/persisted-store.ts';
import { Graph } from '../graph/Graph.tsx';
import { ALL_STEPS, Log } from '../log/Log.tsx';
import { RunChanges } from './RunChanges.tsx';
import { RunFiles } from './RunFiles.tsx';
import { RunHeading } from './RunHeading.tsx';
import { RunReport } from './RunReport.tsx';
import { RunTools } from './RunTools.tsx';
import './runs.css';

const TABS = { log: 'Log', changes: 'Changes', files: 'Files', report: 'Report' };

/** In a short window the graph starts collapsed, since the log needs the room. */
const useGraphPanel = createPersistedStore('run-graph', {
  open: window.innerHeight >= 640,
  look: 'graph' as 'graph' | 'list',
});

/** The step at work, or the one that failed. A group counts only if none of its own steps does. */
function findLiveStep({ status, nodes }: RunView, steps: Outline): string | undefined {
  const state = status === 'running' || status === 'failed' ? status : undefined;
  const found = steps.filter(({ id }) => nodes[id]?.state === state);
  return found.find(({ id }) => !found.some(({ group }) => group === id))?.id;
}

function Detail({ run, steps, link, parts }: RouteProps & { run: RunView; steps: Outline }) {
  const [runId = '', tabInLink = 'log', ...rest] = parts;
  const tab = Object.hasOwn(TABS, tabInLink) ? tabInLink : 'log';
  const panel = useGraphPanel();
  const [picked, line] = tab === 'log' ? rest : [];
  const isKnown = picked === SETUP_LOG_ID || steps.some(({ id }) => id === picked);
  const selected = picked === ALL_STEPS ? undefined : isKnown ? picked : findLiveStep(run, steps);

  const linkOf = (name: string) => (name === 'log' ? links.run(runId) : links.run(runId, name));
  const show = (name: string) => () => location.replace(linkOf(name));
  useCommands({ logTab: show('log'), changesTab: show('changes'), filesTab: show('files'), reportTab: show('report') });
  const tabs = (
    <Tabs
      label="Run"
      tabs={Object.entries(TABS).map(([name, label]) => ({ label, link: linkOf(name) }))}
      current={linkOf(tab)}
    />
  );

  return (
    <div className="runs-detail">
      <RunHeading run={run} />
      <div className="runs-steps">
        <div className="tab-bar">
          <Button
            variant="quiet"
            aria-expanded={panel.open}
            onClick={() => useGraphPanel.setState({ open: !panel.open })}
          >
            <ChevronRight className="fold-arrow" />
            Steps
          </Button>
          {panel.open && (
            <Toggles
              label="Show the steps as"
              choices={{ graph: 'Graph', list: 'List' }}
              chosen={panel.look}
              onChoose={(look) => useGraphPanel.setState({ look })}
              chips
            />
          )}
        </div>
        {panel.open && (
          <Graph
            className="runs-graph"
            steps={steps}
            run={run}
            asList={panel.look === 'list'}
            selected={tab === 'log' ? selected : undefined}
            onSelect={(id) => location.replace(links.run(runId, 'log', id))}
          />
        )}
      </div>
      {tab === 'log' ? (
        <Log run={run} steps={steps} selected={selected} line={Number(line) || undefined} tabs={tabs} />
      ) : (
        <>
          <div className="tab-bar">{tabs}</div>
          <Column link={link}>
            {tab === 'changes' && <RunChanges run={run} />}
            {tab === 'files' && <RunFiles run={run} parts={rest} />}
            {tab === 'report' && <RunReport run={run} />}
          </Column>
        </>
      )}
    </div>
  );
}

/** After the id comes the tab; then for the log a step and a line, and for the files a place and a name. */
export function RunScreen(route: RouteProps) {
  const [runId = ''] = route.parts;
  const answer = useOperation('get_run', { run_id: runId });
  const outline = useOperation('get_run_outline', { run_id: runId });
  const [run, steps] = [answer.data, outline.data?.steps];
  const parent = run?.parentRunId
    ? { title: 'Parent run', link: links.run(run.parentRunId) }
    : { title: 'Runs', link: links.runs() };
  return (
    <Screen title={run ? runTitle(run) : 'Run'} parent={parent} tools={run && <RunTools run={run} />}>
      {run && steps ? (
        <Detail {...route} run={run} steps={steps} />
      ) : (
        <Column link={route.link}>
          {answer.error?.code === 'not_found' ? (
            <Empty
              icon={SearchX}
              text="There is no such run here. It may have been cleaned up, or be kept in another store."
            >
              <a className="button" href={links.runs()}>
                Show all runs
              </a>
            </Empty>
          ) : (
            <LoadingOrError {...(run ? outline : answer)} />
          )}
        </Column>
      )}
    </Screen>
  );
}
