import type { ProjectFolder } from '../../../shared/vault/project.ts';
import type { StepInput } from '../../../shared/vault/step-inputs.ts';
import type { EditStep, ProjectItem } from '../../data/vault/items.ts';
import { targetProject } from '../../data/vault/items.ts';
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

type ProjectChanges = Omit<StepInput<'update_project'>, 'filename' | 'path'>;

export const updateProject = (project: ProjectItem, description: string, fields: ProjectChanges) =>
  editVault(description, [{ do: 'update_project', ...targetProject(project), ...fields }]);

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
export const writeProjectMove = (project: ProjectItem, folder: ProjectFolder, resolvingSteps: EditStep[] = []) =>
  editVault(`${MOVE_LABELS[folder].done} ${quote(project.title)}`, [
    ...resolvingSteps,
    { do: 'move_project', ...targetProject(project), folder },
  ]);
