import { links } from '../../shared/links.ts';
import { ActionDetails } from '../actions/ActionDetails.tsx';
import { ActionRow, type Said } from '../actions/ActionRow.tsx';
import { actionCommands } from '../actions/commands.ts';
import type { Actions } from '../actions/edits.ts';
import type { Handlers } from '../commands/bindings.ts';
import { projectRowCommands } from '../projects/edits.ts';
import { ProjectDetails } from '../projects/ProjectDetails.tsx';
import { ProjectRow } from '../projects/ProjectRow.tsx';
import { linkOfRun } from '../runs/progress.ts';
import { copyLink, openFile } from '../ui/files.ts';
import { Rows, type RowsProps } from '../ui/rows/Rows.tsx';
import { fileOf } from '../vault/lookups.ts';
import { vaultNow } from '../vault/mirror.ts';
import { DoneRow, reopen } from './DoneRow.tsx';
import { GoalRow, RunRow, WorktreeRow } from './plain-rows.tsx';
import type { Thing } from './things.ts';

const BULK = { complete: 'Complete', due: 'Due', defer: 'Defer', context: 'Context', project: 'Project' };

const keyOf = ({ key }: Thing) => key;
const isAction = (thing: Thing) => thing.kind === 'action';
const isLeaving = (thing: Thing) => isAction(thing) && Boolean(thing.leaving);

function linkOf(thing: Thing): string | undefined {
  if (thing.kind === 'project') return links.project(thing.filename);
  if (thing.kind === 'worktree') return links.run(thing.runId);
  return thing.kind === 'run' ? linkOfRun(thing) : undefined;
}

function commandsOf(things: [Thing, ...Thing[]]): Handlers {
  const [first] = things;
  if (first.kind === 'action') return actionCommands(things as Actions);
  if (first.kind === 'project') return projectRowCommands(first);
  if (first.kind === 'goal')
    return { openFile: () => openFile(first.path), copyLink: () => copyLink(links.projects('goals')) };
  if (first.kind === 'done')
    return { reopen: () => reopen(first), openFile: () => openFile(fileOf(vaultNow(), first)) };
  return { copyLink: () => copyLink(links.run(first.runId)) };
}

function detailsOf(thing: Thing) {
  if (thing.kind === 'action') return <ActionDetails action={thing} />;
  return thing.kind === 'project' ? <ProjectDetails project={thing} /> : undefined;
}

type Passed = 'label' | 'link' | 'sections' | 'above' | 'below' | 'foot' | 'startsAtTop' | 'commands';

/** A list of actions, projects and runs, which look and behave the same on every screen. `commands` are added to theirs. */
export function ThingRows({ said, commands, ...props }: Pick<RowsProps<Thing>, Passed> & { said?: Said }) {
  return (
    <Rows
      {...props}
      keyOf={keyOf}
      linkOf={linkOf}
      isLeaving={isLeaving}
      bulk={BULK}
      canMark={isAction}
      commands={(things) => ({ ...commandsOf(things), ...commands?.(things) })}
      inspect={detailsOf}
    >
      {(thing, state) => {
        if (thing.kind === 'action') return <ActionRow action={thing} said={said} {...state} />;
        if (thing.kind === 'project') return <ProjectRow project={thing} {...state} />;
        if (thing.kind === 'done') return <DoneRow done={thing} {...state} />;
        if (thing.kind === 'goal') return <GoalRow goal={thing} />;
        return thing.kind === 'run' ? <RunRow run={thing} /> : <WorktreeRow worktree={thing} />;
      }}
    </Rows>
  );
}
