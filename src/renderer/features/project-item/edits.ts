import type { Step } from '../../../shared/operations/vault/screens.ts';
import type { ProjectFolder } from '../../../shared/vault/project.ts';
import type { EditStep, ProjectItem } from '../../data/vault/items.ts';
import { quote } from '../../ui/text/quote.ts';
import { formatFullDay, getToday } from '../../ui/time/dates.ts';
import { editVault } from '../vault/edit.ts';
import { askDay } from '../vault/prompts.ts';

export const MOVE_LABELS = {
  active: { verb: 'Activate', done: 'Activated' },
  incubator: { verb: 'Incubate', done: 'Incubated' },
  completed: { verb: 'Complete', done: 'Completed' },
  descoped: { verb: 'Descope', done: 'Descoped' },
} satisfies Record<ProjectFolder, unknown>;

type ProjectChanges = Omit<Extract<Step, { do: 'update_project' }>, 'do' | 'filename'>;

export const updateProject = ({ filename }: ProjectItem, description: string, fields: ProjectChanges) =>
  editVault(description, [{ do: 'update_project', filename, ...fields }]);

export const markReviewed = (project: ProjectItem) =>
  updateProject(project, `Reviewed ${quote(project.title)}`, { last_reviewed: getToday() });

export async function chooseProjectDue(project: ProjectItem): Promise<void> {
  const name = quote(project.title);
  const due = await askDay('Due date', name, project.due !== null);
  if (due === undefined) return;
  const description = due ? `Made ${name} due ${formatFullDay(due, getToday())}` : `Removed the due date of ${name}`;
  await updateProject(project, description, { due });
}

/** `resolvingSteps` close or detach its open actions, in the same edit. */
export const writeProjectMove = (
  { title, filename }: ProjectItem,
  folder: ProjectFolder,
  resolvingSteps: EditStep[] = [],
) =>
  editVault(`${MOVE_LABELS[folder].done} ${quote(title)}`, [
    ...resolvingSteps,
    { do: 'move_project', filename, folder },
  ]);
