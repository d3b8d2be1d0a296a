import { ChevronRight, Info, Link } from 'lucide-react';
import { memo } from 'react';
import { links } from '../../../shared/links.ts';
import { SETUP_LOG_ID } from '../../../shared/run/log.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { Markdown } from '../files/Markdown.tsx';
import { getDisplayStatus, Status } from '../run-status/Status.tsx';
import type { LogEntry } from './entries.ts';

interface LogEntryProps {
  runId: string;
  entry: LogEntry;
  /** The line that a link or a search has led to, if it is in this entry. */
  marked?: number;
  open: boolean;
  onToggle(entry: LogEntry): void;
}

function ChildRun({ runId }: { runId: string }) {
  const run = useOperation('get_run', { run_id: runId }).data;
  return (
    <a className="row" href={links.run(runId)}>
      {run && <Status state={getDisplayStatus(run)} />}
      <span className="link">{run?.workflow ?? 'Child run'}</span>
      <span className="meta clipped">{run?.error}</span>
    </a>
  );
}

function Body({
  entry,
  open,
  onToggle,
}: Omit<LogEntryProps, 'entry'> & { entry: Exclude<LogEntry, { kind: 'lines' }> }) {
  switch (entry.kind) {
    case 'step':
      return <h3>{entry.title === SETUP_LOG_ID ? 'Setting up the worktree' : entry.title}</h3>;
    case 'start':
      return <p className="meta">{entry.title}</p>;
    case 'child':
      return <ChildRun runId={entry.title} />;
    case 'prose':
      return <Markdown text={entry.text} />;
    case 'error':
      return <pre className="failed">{entry.text}</pre>;
    case 'exit':
      return (
        <Status
          state={entry.title === 'exit 0' ? 'completed' : 'failed'}
          word={entry.title.replace('exit', 'Exit code').replace('signal', 'Ended by')}
        />
      );
    case 'note':
      return (
        <p className="log-line-item">
          <Info />
          {entry.title}
        </p>
      );
    default: {
      const { title, text, result, failed } = entry;
      const parts = [text.trim() !== title && text.trim(), result?.trim()];
      return (
        <>
          <button type="button" className="log-line-item" aria-expanded={open} onClick={() => onToggle(entry)}>
            <ChevronRight className="fold-arrow" />
            <span className={open ? undefined : 'clipped'}>{title}</span>
            {failed && <Status state="failed" />}
          </button>
          {open && parts[0] && <pre>{parts[0]}</pre>}
          {open && parts[1] && <pre>{parts[1]}</pre>}
          {open && !parts.some(Boolean) && <p className="meta log-bare">The agent told nothing more of this call.</p>}
        </>
      );
    }
  }
}

export const LogEntryView = memo((props: LogEntryProps) => {
  const { runId, entry, marked } = props;
  const linkTo = (line: number) => links.run(runId, 'log', entry.step, line);
  if (entry.kind === 'lines') {
    return entry.lines.map((text, offset) => {
      const line = entry.line + offset;
      return (
        <div key={line} className="log-line" data-marked={line === marked || undefined}>
          <a href={linkTo(line)} tabIndex={-1}>
            {line}
          </a>
          <code>{text}</code>
        </div>
      );
    });
  }
  return (
    <div className={`log-entry log-${entry.kind}`} data-marked={marked !== undefined || undefined}>
      {(entry.kind === 'prose' || entry.kind === 'tool') && (
        <a className="log-link" href={linkTo(entry.line)} aria-label={`Link to line ${entry.line}`} tabIndex={-1}>
          <Link size={12} />
        </a>
      )}
      <Body {...props} entry={entry} />
    </div>
  );
});
