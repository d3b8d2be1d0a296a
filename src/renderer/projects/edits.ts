import { create } from 'zustand';
import { links } from '../../shared/links.ts';
import type { Step } from '../../shared/operations/vault/screens.ts';
import type { ProjectFolder } from '../../shared/vault/project.ts';
import type { Handlers } from '../commands/bindings.ts';
import { dayInFull, todayNow } from '../ui/dates.ts';
import { copyLink, openFile } from '../ui/files.ts';
import { quoted } from '../ui/quoted.ts';
import { edit } from '../vault/edit.ts';
import type { Intent, ProjectItem } from '../vault/items.ts';
import { actionsOf, isOpen } from '../vault/lookups.ts';
import { vaultNow } from '../vault/mirror.ts';
import { askDay } from '../vault/questions.ts';

export const MOVES = {
  active: { verb: 'Activate', done: 'Activated' },
  incubator: { verb: 'Incubate', done: 'Incubated' },
  completed: { verb: 'Complete', done: 'Completed' },
  descoped: { verb: 'Descope', done: 'Descoped' },
} satisfies Record<ProjectFolder, unknown>;

export interface Closing {
  project: ProjectItem;
  folder: ProjectFolder;
  /** Says whether it was moved. */
  settle(moved: boolean): void;
}

/** Kept outside the screens, since a project that is moved may take its own row away. */
export const useProjectDialog = create<{ creating?: 'active' | 'incubator'; closing?: Closing }>()(() => ({}));

type Fields = Omit<Extract<Step, { do: 'update_project' }>, 'do' | 'filename'>;

export const updateProject = ({ filename }: ProjectItem, description: string, fields: Fields) =>
  edit(description, [{ do: 'update_project', filename, ...fields }]);

export const markReviewed = (project: ProjectItem) =>
  updateProject(project, `Reviewed ${quoted(project.title)}`, { last_reviewed: todayNow() });

export async function chooseDue(project: ProjectItem): Promise<void> {
  const name = quoted(project.title);
  const due = await askDay('Due date', name, project.due !== null);
  if (due === undefined) return;
  const description = due ? `Made ${name} due ${dayInFull(due, todayNow())}` : `Removed the due date of ${name}`;
  await updateProject(project, description, { due });
}

/** `first` are the steps that resolve its open actions. */
export const moveNow = ({ title, filename }: ProjectItem, folder: ProjectFolder, first: Intent[] = []) =>
  edit(`${MOVES[folder].done} ${quoted(title)}`, [...first, { do: 'move_project', filename, folder }]);

/** Asks first what becomes of its open actions. Resolves to whether it was moved. */
export function moveProject(project: ProjectItem, folder: ProjectFolder): Promise<boolean> {
  const isBlocked = folder !== 'active' && actionsOf(vaultNow(), project.filename).some(({ leaving }) => !leaving);
  if (!isBlocked) return moveNow(project, folder).then(() => true);
  return new Promise((settle) => useProjectDialog.setState({ closing: { project, folder, settle } }));
}

export const moveCommands = (project: ProjectItem): Handlers => ({
  completeProject: project.folder === 'active' && (() => moveProject(project, 'completed')),
  incubateProject: project.folder === 'active' && (() => moveProject(project, 'incubator')),
  descopeProject: isOpen(project) && (() => moveProject(project, 'descoped')),
  activateProject: project.folder !== 'active' && (() => moveProject(project, 'active')),
});

export const fileCommands = ({ path, filename }: ProjectItem): Handlers => ({
  openFile: () => openFile(path),
  copyLink: () => copyLink(links.project(filename)),
});

export function projectRowCommands(project: ProjectItem): Handlers {
  const { completeProject, ...moves } = moveCommands(project);
  return {
    ...moves,
    ...fileCommands(project),
    complete: completeProject,
    due: isOpen(project) && (() => chooseDue(project)),
  };
}
