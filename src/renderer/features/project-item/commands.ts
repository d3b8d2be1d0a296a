import { links } from '../../../shared/links.ts';
import type { ProjectFolder } from '../../../shared/vault/project.ts';
import { findProjectMove } from '../../../shared/vault/project.ts';
import { isOpenProject } from '../../../shared/vault/rules.ts';
import type { ProjectItem } from '../../data/vault/items.ts';
import { getBlockingActions } from '../../data/vault/lookups.ts';
import { getVault } from '../../data/vault/use-vault.ts';
import type { CommandHandlers } from '../../ui/commands/bindings.ts';
import { copyLink, openFile } from '../files/files.ts';
import { chooseProjectDue, writeProjectMove } from './edits.ts';
import { askToResolveActions } from './ProjectDialogs.tsx';

/** Asks first what becomes of its open actions. Resolves to whether it was moved. */
export function moveProject(project: ProjectItem, folder: ProjectFolder): Promise<boolean> {
  const isBlocked = folder !== 'active' && getBlockingActions(getVault(), project).length > 0;
  if (!isBlocked) return writeProjectMove(project, folder).then(() => true);
  return askToResolveActions(project, folder);
}

const moveHandler = (project: ProjectItem, to: ProjectFolder) =>
  findProjectMove(project.folder, to) !== undefined && (() => moveProject(project, to));

export const getMoveCommands = (project: ProjectItem): CommandHandlers => ({
  completeProject: moveHandler(project, 'completed'),
  incubateProject: moveHandler(project, 'incubator'),
  descopeProject: moveHandler(project, 'descoped'),
  activateProject: moveHandler(project, 'active'),
});

export const getFileCommands = ({ path, filename }: ProjectItem): CommandHandlers => ({
  openFile: () => openFile(path),
  copyLink: () => copyLink(links.project(filename)),
});

export function getProjectRowCommands(project: ProjectItem): CommandHandlers {
  const { completeProject, ...moves } = getMoveCommands(project);
  return {
    ...moves,
    ...getFileCommands(project),
    complete: completeProject,
    due: isOpenProject(project) && (() => chooseProjectDue(project)),
  };
}
