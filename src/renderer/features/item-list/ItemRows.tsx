import { links } from '../../../shared/links.ts';
import { getActionFile } from '../../data/vault/lookups.ts';
import { getVault } from '../../data/vault/use-vault.ts';
import type { CommandHandlers } from '../../ui/commands/bindings.ts';
import { Rows, type RowsProps } from '../../ui/rows/Rows.tsx';
import { ActionDetails } from '../action-item/ActionDetails.tsx';
import { ActionRow, type GroupedField } from '../action-item/ActionRow.tsx';
import { getActionCommands } from '../action-item/commands.ts';
import { DoneRow, reopenAction } from '../action-item/DoneRow.tsx';
import type { SelectedActions } from '../action-item/edits.ts';
import { copyLink, openFile } from '../files/files.ts';
import { getProjectRowCommands } from '../project-item/commands.ts';
import { ProjectDetails } from '../project-item/ProjectDetails.tsx';
import { ProjectRow } from '../project-item/ProjectRow.tsx';
import { getRunLink } from '../run-status/progress.ts';
import type { ListItem } from './list-item.ts';
import { GoalRow, RunItemRow, WorktreeRow } from './simple-rows.tsx';

const BULK_BUTTONS = { complete: 'Complete', due: 'Due', defer: 'Defer', context: 'Context', project: 'Project' };

const keyOf = ({ key }: ListItem) => key;
const isAction = (item: ListItem) => item.kind === 'action';
const isLeaving = (item: ListItem) => isAction(item) && Boolean(item.leaving);

function linkOf(item: ListItem): string | undefined {
  if (item.kind === 'project') return links.project(item.filename);
  if (item.kind === 'worktree') return links.run(item.runId);
  return item.kind === 'run' ? getRunLink(item) : undefined;
}

function getCommands(items: [ListItem, ...ListItem[]]): CommandHandlers {
  const [first] = items;
  if (first.kind === 'action') return getActionCommands(items as SelectedActions);
  if (first.kind === 'project') return getProjectRowCommands(first);
  if (first.kind === 'goal')
    return { openFile: () => openFile(first.path), copyLink: () => copyLink(links.projects('goals')) };
  if (first.kind === 'done')
    return { reopen: () => reopenAction(first), openFile: () => openFile(getActionFile(getVault(), first)) };
  return { copyLink: () => copyLink(links.run(first.runId)) };
}

function renderDetails(item: ListItem) {
  if (item.kind === 'action') return <ActionDetails key={item.key} action={item} />;
  return item.kind === 'project' ? <ProjectDetails project={item} /> : undefined;
}

type ForwardedProp = 'label' | 'link' | 'sections' | 'above' | 'below' | 'footer' | 'startsAtTop' | 'commands';

/** A list of actions, projects and runs, which look and behave the same on every screen. `commands` are added to theirs. */
export function ItemRows({
  groupedBy,
  commands,
  ...props
}: Pick<RowsProps<ListItem>, ForwardedProp> & { groupedBy?: GroupedField }) {
  return (
    <Rows
      {...props}
      keyOf={keyOf}
      linkOf={linkOf}
      isLeaving={isLeaving}
      bulk={BULK_BUTTONS}
      canMark={isAction}
      commands={(items) => ({ ...getCommands(items), ...commands?.(items) })}
      inspect={renderDetails}
    >
      {(item, state) => {
        if (item.kind === 'action') return <ActionRow action={item} groupedBy={groupedBy} {...state} />;
        if (item.kind === 'project') return <ProjectRow project={item} {...state} />;
        if (item.kind === 'done') return <DoneRow done={item} {...state} />;
        if (item.kind === 'goal') return <GoalRow goal={item} />;
        return item.kind === 'run' ? <RunItemRow run={item} /> : <WorktreeRow worktree={item} />;
      }}
    </Rows>
  );
}
