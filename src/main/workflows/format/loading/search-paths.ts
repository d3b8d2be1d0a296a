import path from 'node:path';
import { isFolder, listFolder } from '../../../platform/files/read.ts';
import type { Home } from '../../../platform/system/home.ts';
import type { WorkflowSettings } from './settings.ts';

export type WorkflowSource = 'bundled' | 'global' | 'vault' | 'project';

export interface SearchScope {
  home: Home;
  /** The working folder, if its own files count. */
  project?: string;
  /** The vault's root, if its workflows count. */
  vault?: string;
}

export interface WorkflowFolder {
  folder: string;
  source: WorkflowSource;
}

const resolveUnder = (root: string | undefined, ...names: string[]) =>
  root ? names.map((name) => path.resolve(root, name)) : [];

export function getWorkflowFolders({ home, project, vault }: SearchScope): WorkflowFolder[] {
  const from = (source: WorkflowSource, folders: string[]) => folders.map((folder) => ({ folder, source }));
  return [
    ...from('global', [...resolveUnder(home.user, '.archon/workflows'), home.path('workflows')]),
    ...from('vault', resolveUnder(vault, '.workflows')),
    ...from('project', resolveUnder(project, '.archon/workflows', '.workflows')),
  ];
}

export function getCommandFolders({ home, project }: SearchScope, { commandsFolder }: WorkflowSettings): string[] {
  const own = resolveUnder(project, ...(commandsFolder ? [commandsFolder] : []), '.archon/commands');
  return [...resolveUnder(home.user, '.archon/commands'), home.path('commands'), ...own];
}

export function getScriptFolders({ home, project }: SearchScope): string[] {
  return [
    ...resolveUnder(home.user, '.archon/scripts'),
    home.path('scripts'),
    ...resolveUnder(project, '.archon/scripts'),
  ];
}

export function getSettingsFiles({ home, project }: SearchScope): string[] {
  return [...resolveUnder(home.user, '.archon/config.yaml'), ...resolveUnder(project, '.archon/config.yaml')];
}

export interface FoundFile {
  file: string;
  /** The file's name without its extension. A subfolder is no part of it. */
  name: string;
}

/** For a subfolder, or a link in its place, which must not hide the files beside it. */
type OnUnreadable = (folder: string, error: unknown) => void;

/** The files of a place and of its subfolders that have one of `extensions`, in any case, in path order. */
export function listFiles(
  place: string,
  extensions: readonly string[],
  depth = 1,
  onUnreadable: OnUnreadable = () => {},
): FoundFile[] {
  const names = listFolder(place)
    .filter((name) => !name.startsWith('.'))
    .sort();
  return names.flatMap((entry) => {
    const file = path.join(place, entry);
    const { name, ext } = path.parse(entry);
    if (extensions.includes(ext.toLowerCase())) return { file, name };
    try {
      return depth > 0 && isFolder(file) ? listFiles(file, extensions, depth - 1, onUnreadable) : [];
    } catch (error) {
      onUnreadable(file, error);
      return [];
    }
  });
}

/** The workflow files of a place: those of `listFiles`, and each that is the only one in a `<pack>/<folder>`. */
export function listWorkflowFiles(
  place: string,
  onUnreadable?: OnUnreadable,
): { file: string; packageFolder?: string }[] {
  const files = listFiles(place, ['.yaml', '.yml'], 2, onUnreadable).map(({ file }) => ({
    file,
    folder: path.dirname(file),
  }));
  return files.flatMap(({ file, folder }, index) => {
    if (path.relative(place, folder).split(path.sep).length < 2) return { file };
    // Two levels down there are no subfolders, so the files of one folder stand together.
    return files[index - 1]?.folder === folder || files[index + 1]?.folder === folder
      ? []
      : { file, packageFolder: folder };
  });
}

/** Where a workflow's commands and scripts are: in its package alone, if it has one. */
export const getOwnFolders = (packageFolder: string | undefined, shared: { commands: string[]; scripts: string[] }) =>
  packageFolder
    ? { commands: resolveUnder(packageFolder, 'commands'), scripts: resolveUnder(packageFolder, 'scripts') }
    : shared;
