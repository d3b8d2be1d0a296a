import path from 'node:path';
import { isFolder, listFolder } from '../../../platform/files/read.ts';
import type { Home } from '../../../platform/system/home.ts';
import type { WorkflowSettings } from './settings.ts';

export type WorkflowSource = 'bundled' | 'global' | 'vault' | 'project';

export interface Scope {
  home: Home;
  /** The working folder, if its own files count. */
  project?: string;
  /** The vault's root, if its workflows count. */
  vault?: string;
}

export interface WorkflowPlace {
  folder: string;
  source: WorkflowSource;
}

const below = (root: string | undefined, ...names: string[]) =>
  root ? names.map((name) => path.resolve(root, name)) : [];

export function workflowPlaces({ home, project, vault }: Scope): WorkflowPlace[] {
  const from = (source: WorkflowSource, folders: string[]) => folders.map((folder) => ({ folder, source }));
  return [
    ...from('global', [...below(home.user, '.archon/workflows'), home.path('workflows')]),
    ...from('vault', below(vault, '.workflows')),
    ...from('project', below(project, '.archon/workflows', '.workflows')),
  ];
}

export function commandPlaces({ home, project }: Scope, { commandsFolder }: WorkflowSettings): string[] {
  const own = below(project, ...(commandsFolder ? [commandsFolder] : []), '.archon/commands');
  return [...below(home.user, '.archon/commands'), home.path('commands'), ...own];
}

export function scriptPlaces({ home, project }: Scope): string[] {
  return [...below(home.user, '.archon/scripts'), home.path('scripts'), ...below(project, '.archon/scripts')];
}

export function settingsFiles({ home, project }: Scope): string[] {
  return [...below(home.user, '.archon/config.yaml'), ...below(project, '.archon/config.yaml')];
}

export interface PlacedFile {
  file: string;
  /** The file's name without its extension. A subfolder is no part of it. */
  name: string;
}

/** For a subfolder, or a link in its place, which must not hide the files beside it. */
type OnUnreadable = (folder: string, error: unknown) => void;

/** The files of a place and of its subfolders that have one of `extensions`, in any case, in path order. */
export function filesIn(
  place: string,
  extensions: readonly string[],
  depth = 1,
  onUnreadable: OnUnreadable = () => {},
): PlacedFile[] {
  const names = listFolder(place)
    .filter((name) => !name.startsWith('.'))
    .sort();
  return names.flatMap((entry) => {
    const file = path.join(place, entry);
    const { name, ext } = path.parse(entry);
    if (extensions.includes(ext.toLowerCase())) return { file, name };
    try {
      return depth > 0 && isFolder(file) ? filesIn(file, extensions, depth - 1, onUnreadable) : [];
    } catch (error) {
      onUnreadable(file, error);
      return [];
    }
  });
}

/** The workflow files of a place: those of `filesIn`, and each that is the only one in a `<pack>/<folder>`. */
export function workflowFilesIn(
  place: string,
  onUnreadable?: OnUnreadable,
): { file: string; packageFolder?: string }[] {
  const files = filesIn(place, ['.yaml', '.yml'], 2, onUnreadable).map(({ file }) => ({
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
export const ownPlaces = (packageFolder: string | undefined, shared: { commands: string[]; scripts: string[] }) =>
  packageFolder ? { commands: below(packageFolder, 'commands'), scripts: below(packageFolder, 'scripts') } : shared;
