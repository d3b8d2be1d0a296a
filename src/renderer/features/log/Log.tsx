import { ArrowDown, ChevronDown, ChevronUp, ScrollText, X } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { links } from '../../../shared/links.ts';
import type { Outline } from '../../../shared/operations/inspection.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { useCommands } from '../../ui/commands/bindings.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import { SearchField } from '../../ui/controls/Filter.tsx';
import { Empty, Notice } from '../../ui/feedback/Notice.tsx';
import { formatDuration, useClock } from '../../ui/time/dates.ts';
import { openFile } from '../files/files.ts';
import { isAgentKind, stepName } from '../run-status/progress.ts';
import { type LogEntry, type LogMatch, searchLog } from './entries.ts';
import { LogRows } from './LogRows.tsx';
import { useLogEntries } from './use-log-entries.ts';
import './log.css';

const SILENCE_MS = 60_000;
export const ALL_STEPS = '*';

function Silence({ since }: { since: number }) {
  const words = useClock((now) => (now.getTime() - since < SILENCE_MS ? '' : formatDuration(now.getTime() - since)));
  return words && <p className="meta log-silence">No output for {words}</p>;
}

function findLinkedLine(entries: LogEntry[], step: string | undefined, line: number | undefined): LogMatch | undefined {
  if (step === undefined || line === undefined) return undefined;
  const index = entries.findLastIndex((entry) => entry.step === step && entry.line > 0 && entry.line <= line);
  return index < 0 ? undefined : { index, step, line };
}

interface LogProps {
  run: RunView;
  steps: Outline;
  selected?: string;
  /** The line of the selected step that the address names. */
  line?: number;
  /** The run's tabs, which share a bar with the log's own tools. */
  tabs: ReactNode;
}

export function Log({ run, steps, selected, line, tabs }: LogProps) {
  const { entries, logs, error, loaded } = useLogEntries(run, steps, selected);
  const step = run.nodes[selected ?? ''];
  const live = run.status === 'running' && (!step || step.state === 'running');
  // A failed step's error is its last entry, so following the end opens it there.
  const view = `${selected} ${line}`;
  const [follow, setFollow] = useState<{ view: string; on: boolean }>();
  const following = follow?.view === view ? follow.on : line === undefined && (live || step?.state === 'failed');
  const onFollow = useMemo(() => (on: boolean) => setFollow({ view, on }), [view]);

  const [typed, setTyped] = useState('');
  const [position, setPosition] = useState(0);
  const query = useDeferredValue(typed);
  const matches = useMemo(() => searchLog(entries, query), [entries, query]);
  const current = matches.length > 0 ? ((position % matches.length) + matches.length) % matches.length : -1;
  const linked = useMemo(() => findLinkedLine(entries, selected, line), [entries, selected, line]);
  function searchFor(text: string, to: number): void {
    setTyped(text);
    setPosition(to);
    if (text) onFollow(false);
  }
  function jumpToLatest(): void {
    setTyped('');
    onFollow(true);
  }
  const file = logs.get(selected ?? '')?.path;
  useCommands({
    followLog: jumpToLatest,
    openFile: file !== undefined && (() => openFile(file)),
  });

  const activityTimes = [step?.startedAt, logs.get(selected ?? '')?.modifiedAt].map((time) =>
    time ? Date.parse(time) : 0,
  );
  return (
    <>
      <div className="tab-bar">
        {tabs}
        {selected && (
          <a
            className="button quiet chip log-step"
            href={links.run(run.runId, 'log', ALL_STEPS)}
            title="Show all steps"
          >
            <span className="clipped">Only {stepName(selected)}</span>
            <X size={12} />
          </a>
        )}
        <div className="log-search">
          {query && (
            <>
              <span className="meta count" role="status">
                {current < 0 ? 'No match' : `${current + 1} of ${matches.length.toLocaleString('en')}`}
              </span>
              <IconButton icon={ChevronUp} label="Previous match" onClick={() => searchFor(typed, current - 1)} />
              <IconButton icon={ChevronDown} label="Next match" onClick={() => searchFor(typed, current + 1)} />
            </>
          )}
          <SearchField
            command="searchLog"
            aria-label="Search the log"
            placeholder="Search"
            value={typed}
            onChange={(text) => searchFor(text, 0)}
            onKeyDown={({ key, shiftKey }) => key === 'Enter' && searchFor(typed, current + (shiftKey ? -1 : 1))}
          />
        </div>
      </div>
      <div className="log-pane">
        {error && <Notice>{error}</Notice>}
        {entries.length > 0 ? (
          <LogRows
            key={selected}
            runId={run.runId}
            entries={entries}
            target={query ? matches[current] : following ? undefined : linked}
            query={query}
            following={following}
            onFollow={onFollow}
          />
        ) : (
          loaded && <Empty icon={ScrollText} text={getEmptyText(run, step?.state)} />
        )}
        {live && isAgentKind(step?.kind) && run.approvals.length === 0 && (
          <Silence since={Math.max(...activityTimes)} />
        )}
        {live && !following && entries.length > 0 && (
          <Button className="log-jump" keyHint="followLog" onClick={jumpToLatest}>
            <ArrowDown />
            Jump to latest
          </Button>
        )}
      </div>
    </>
  );
}

function getEmptyText({ status }: RunView, state: string = status): string {
  const words: Record<string, string> = {
    pending: 'This has not started.',
    running: 'Nothing has been written yet.',
    paused: 'This waits for your answer.',
    skipped: 'This step was skipped.',
  };
  return words[state] ?? 'Nothing was written.';
}
