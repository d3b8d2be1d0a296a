import { Check, Send, Undo2 } from 'lucide-react';
import { daysBetween, isDay } from '../../shared/days.ts';
import { links } from '../../shared/links.ts';
import type { Action } from '../../shared/vault/action.ts';
import { counted } from '../../shared/words.ts';
import { askToRecall, openHandOff } from '../hand-off/open.ts';
import { RunChip } from '../runs/RunChip.tsx';
import { Button } from '../ui/Button.tsx';
import { dayInWords, useToday } from '../ui/dates.ts';
import { Problem } from '../ui/Notice.tsx';
import { Due } from '../ui/Time.tsx';
import { useAttempt } from '../ui/use-attempt.ts';
import type { ProjectTitles } from './use-actions.ts';
import './actions.css';

/** A list leaves out what its heading already says. */
export interface RowOptions {
  /** With these, the row names its project. */
  projects?: ProjectTitles;
  showContext?: boolean;
}

interface ActionRowProps extends RowOptions {
  action: Action;
  ticked: boolean;
  onTick(action: Action): Promise<void>;
}

function ProjectName({ tag, title }: { tag: string; title?: string }) {
  if (!title) return <span className="meta clipped row-aside">+{tag}</span>;
  return (
    <a className="meta clipped row-aside action-project" href={links.project(tag)}>
      {title}
    </a>
  );
}

function timing({ state, run, date, defer }: Action, today: string): string | undefined {
  if (defer && defer > today) return `Starts ${dayInWords(defer, today)}`;
  if (state !== 'waiting' || run || !date || !isDay(date)) return undefined;
  return date < today ? counted(daysBetween(date, today), 'day') : 'Since today';
}

export function ActionRow({ action, ticked, onTick, projects, showContext }: ActionRowProps) {
  const { attempt, error } = useAttempt();
  const when = timing(action, useToday());

  function tick(): void {
    if (ticked) return;
    attempt(() => onTick(action));
  }

  return (
    <li data-row data-leaving={ticked || undefined}>
      {/* A click selects the row, so that the keys act on it. */}
      <div className="row action" tabIndex={-1}>
        <span className="tick">
          <input type="checkbox" checked={ticked} onChange={tick} aria-label={action.text} aria-keyshortcuts="E" />
          <Check size={12} strokeWidth={2} />
        </span>
        <span className="action-text">{action.text}</span>
        {projects && action.project && <ProjectName tag={action.project} title={projects.get(action.project)} />}
        <span className="row-end">
          {action.run ? (
            <Button look="quiet" className="action-tool" onClick={() => askToRecall(action)}>
              <Undo2 />
              Recall
            </Button>
          ) : (
            <Button look="quiet" className="action-tool" aria-keyshortcuts="H" onClick={() => openHandOff(action)}>
              <Send />
              Hand off
            </Button>
          )}
          {when && <span className="meta">{when}</span>}
          {action.due && <Due day={action.due} />}
          {action.run ? <RunChip runId={action.run} /> : showContext && <span className="meta">{action.context}</span>}
        </span>
      </div>
      {error && <Problem message={error} />}
    </li>
  );
}
