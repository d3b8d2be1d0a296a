import { Repeat, X } from 'lucide-react';
import type { CommandId } from '../../shared/commands.ts';
import { daysBetween, isDay } from '../../shared/days.ts';
import { pluralize } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import { isBackOn } from '../../shared/vault/agenda.ts';
import { carryOut } from '../commands/bindings.ts';
import { keyHints } from '../commands/Keys.tsx';
import { BranchChip, RunChip } from '../runs/RunChip.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { dayInWords, dayWithin, useToday } from '../ui/dates.ts';
import { MenuButton } from '../ui/Menu.tsx';
import { Problem } from '../ui/Notice.tsx';
import type { RowState } from '../ui/rows/Row.tsx';
import { Due } from '../ui/Time.tsx';
import type { ActionItem } from '../vault/items.ts';
import { projectNamed } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import { listTitle } from '../vault/tokens.ts';
import { actionCommands } from './commands.ts';
import { useRowState } from './edits.ts';
import { Reword } from './Reword.tsx';
import { Tick } from './Tick.tsx';

/** What a row can leave out because its list's heading says it. */
export type Said = 'project' | 'context';

export function ProjectName({ tag, tabIndex }: { tag: string; tabIndex?: number }) {
  const project = projectNamed(useVault(), tag);
  if (!project) return <span className="meta clipped row-aside">+{tag}</span>;
  return (
    <a className="meta clipped row-aside action-project" href={links.project(tag)} tabIndex={tabIndex}>
      {project.title}
    </a>
  );
}

const branchToReview = (text: string) => /^Review and merge (\S+)$/.exec(text)?.[1];

function toolsOf({ run, state }: ActionItem): [CommandId, string][] {
  if (run) return [['recall', 'Recall']];
  if (state === 'deferred' || state === 'incubating')
    return [
      ['makeNext', 'Make next'],
      ['handOff', 'Hand off'],
    ];
  if (state !== 'waiting') return [['handOff', 'Hand off']];
  return [
    ['complete', 'Received'],
    ['followUp', 'Follow up'],
    ['defer', 'Defer'],
  ];
}

function timing({ state, run, date, defer }: ActionItem, today: string): string | undefined {
  if (defer && defer > today) return `${state === 'waiting' ? 'Ask again' : 'Starts'} ${dayWithin(defer, today)}`;
  if (run || !date || !isDay(date) || (state !== 'waiting' && state !== 'inbox')) return undefined;
  if (state === 'inbox') return date < today ? `Added ${dayWithin(date, today)}` : undefined;
  return date < today ? `${pluralize(daysBetween(date, today), 'day')} · ${dayInWords(date, today)}` : 'Since today';
}

export function ActionRow({ action, said, current, active, menu }: RowState & { action: ActionItem; said?: Said }) {
  const { key, text, context, project, due, run, rec, leaving } = action;
  const today = useToday();
  const editing = useRowState((state) => state.editing === key);
  const failure = useRowState(({ failed }) => failed?.key === key && failed.message);
  const tabIndex = current ? undefined : -1;
  const press = (command: CommandId) => () => carryOut(actionCommands([action])[command]);
  const when = timing(action, today);
  const branch = branchToReview(text);
  const isBack = !run && action.state !== 'waiting' && isBackOn(today)(action);
  const tick = <Tick label={text} checked={Boolean(leaving)} tabIndex={tabIndex} onChange={press('complete')} />;
  if (editing) return <Reword action={action}>{tick}</Reword>;

  return (
    <>
      <div className="row">
        {tick}
        <span className="action-text clipped" title={text}>
          {text}
        </span>
        {rec && <Repeat size={12} className="tone-muted" role="img" aria-label="Repeats" />}
        {project && said !== 'project' && <ProjectName tag={project} tabIndex={tabIndex} />}
        <span className="row-end">
          {active && (
            <span className="row-tools">
              {toolsOf(action).map(
                ([command, label]) =>
                  !(isBack && command === 'makeNext') && (
                    <Button
                      key={command}
                      look="quiet"
                      {...keyHints(command, label)}
                      tabIndex={tabIndex}
                      onClick={press(command)}
                    >
                      {label}
                    </Button>
                  ),
              )}
              <MenuButton items={menu} tabIndex={tabIndex} />
            </span>
          )}
          {context && said !== 'context' && (action.state === 'next' || !(when || run)) && (
            <span className="meta">{listTitle(context)}</span>
          )}
          {when && <span className="meta">{when}</span>}
          {due && <Due day={due} />}
          {run && <RunChip runId={run} />}
          {branch && <BranchChip branch={branch} />}
          {isBack && (
            <Button className="small" tabIndex={tabIndex} onClick={press('makeNext')}>
              Make next
            </Button>
          )}
        </span>
      </div>
      {failure && (
        <div className="row-problem">
          <Problem message={failure} advice="The action is as it was." />
          <IconButton icon={X} label="Dismiss" onClick={() => useRowState.setState({ failed: undefined })} />
        </div>
      )}
    </>
  );
}
