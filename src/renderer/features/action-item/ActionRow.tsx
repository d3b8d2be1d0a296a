import { X } from 'lucide-react';
import { Fragment } from 'react';
import type { CommandId } from '../../../shared/commands.ts';
import { daysBetween, isDay } from '../../../shared/days.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { links } from '../../../shared/links.ts';
import { INPUT_FIELD_KEYS } from '../../../shared/vault/fields.ts';
import { isBackToday, startsAfter } from '../../../shared/vault/rules.ts';
import type { ActionItem } from '../../data/vault/items.ts';
import { findProject, formatListName } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { MenuButton } from '../../ui/overlays/Menu.tsx';
import type { RowState } from '../../ui/rows/Row.tsx';
import { formatDay, formatDayInSentence, useToday } from '../../ui/time/dates.ts';
import { Due } from '../../ui/time/Time.tsx';
import { ReviewChip, RunChip } from '../run-status/RunChip.tsx';
import { FIELD_CONTROLS } from '../vault/field-controls.tsx';
import { ActionEditor } from './ActionEditor.tsx';
import { getActionCommands } from './commands.ts';
import { DoneCheckbox } from './DoneCheckbox.tsx';
import { useActionRowState } from './edits.ts';

/** The field that the list is grouped by. The heading shows it, so the row leaves it out. */
export type GroupedField = 'project' | 'context';

export function ProjectName({ tag, tabIndex }: { tag: string; tabIndex?: number }) {
  const project = findProject(useVault(), tag);
  if (!project) return <span className="meta clipped row-aside">+{tag}</span>;
  return (
    <a className="meta clipped row-aside row-link" href={links.project(tag)} tabIndex={tabIndex}>
      {project.title}
    </a>
  );
}

function getRowTools({ run, state }: ActionItem): [CommandId, string][] {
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

function formatTiming({ state, run, date, defer }: ActionItem, today: string): string | undefined {
  if (defer && startsAfter({ defer }, today))
    return `${state === 'waiting' ? 'Ask again' : 'Starts'} ${formatDayInSentence(defer, today)}`;
  if (run || !date || !isDay(date) || (state !== 'waiting' && state !== 'inbox')) return undefined;
  if (state === 'inbox') return date < today ? `Added ${formatDayInSentence(date, today)}` : undefined;
  return date < today ? `${pluralize(daysBetween(date, today), 'day')} · ${formatDay(date, today)}` : 'Since today';
}

export function ActionRow({
  action,
  groupedBy,
  current,
  active,
  menu,
}: RowState & { action: ActionItem; groupedBy?: GroupedField }) {
  const { key, text, context, project, due, run, branchToReview, leaving } = action;
  const today = useToday();
  const editing = useActionRowState((state) => state.editing === key);
  const failure = useActionRowState(({ failed }) => failed?.key === key && failed.message);
  const tabIndex = current ? undefined : -1;
  const commandHandler = (command: CommandId) => () => runHandler(getActionCommands([action])[command]);
  const timing = formatTiming(action, today);
  const isBack = !run && action.state !== 'waiting' && isBackToday(action, today);
  const tick = (
    <DoneCheckbox label={text} checked={Boolean(leaving)} tabIndex={tabIndex} onChange={commandHandler('complete')} />
  );
  if (editing) return <ActionEditor action={action}>{tick}</ActionEditor>;

  return (
    <>
      <div className="row">
        {tick}
        <span className="action-item-text clipped" title={text}>
          {text}
        </span>
        {INPUT_FIELD_KEYS.map(
          (field) =>
            action[field] && <Fragment key={field}>{FIELD_CONTROLS[field].renderMark?.(action[field])}</Fragment>,
        )}
        {project && groupedBy !== 'project' && <ProjectName tag={project} tabIndex={tabIndex} />}
        <span className="row-end">
          {active && (
            <span className="row-tools">
              {getRowTools(action).map(
                ([command, label]) =>
                  !(isBack && command === 'makeNext') && (
                    <Button
                      key={command}
                      variant="quiet"
                      keyHint={command}
                      title={label}
                      tabIndex={tabIndex}
                      onClick={commandHandler(command)}
                    >
                      {label}
                    </Button>
                  ),
              )}
              <MenuButton items={menu} tabIndex={tabIndex} />
            </span>
          )}
          {context && groupedBy !== 'context' && (action.state === 'next' || !(timing || run)) && (
            <span className="meta">{formatListName(context)}</span>
          )}
          {timing && <span className="meta">{timing}</span>}
          {due && <Due day={due} />}
          {run && <RunChip runId={run} />}
          {branchToReview && <ReviewChip actionId={action.id} />}
          {isBack && (
            <Button className="small" tabIndex={tabIndex} onClick={commandHandler('makeNext')}>
              Make next
            </Button>
          )}
        </span>
      </div>
      {failure && (
        <div className="row-problem">
          <Problem message={failure} advice="The action is as it was." />
          <IconButton icon={X} label="Dismiss" onClick={() => useActionRowState.setState({ failed: undefined })} />
        </div>
      )}
    </>
  );
}
