import { z } from 'zod';
import { TarmacError } from '../../../shared/errors.ts';
import type { InputOf, OutputOf } from '../../../shared/operations/index.ts';
import type { RepositorySettings } from '../../../shared/run/repository.ts';
import { removeRepository, repositorySettings, updateRepository } from '../../platform/config/folder-settings.ts';
import type { Home } from '../../platform/system/home.ts';
import {
  getCurrentBranch,
  listLocalBranches,
  readRepositorySettings,
  resolveWorkingFolder,
  type WorkingFolder,
} from '../../workflows/index.ts';
import { requireAbsoluteFolder } from '../catalog/workflow-catalog.ts';
import { suggestSettings } from './suggestions.ts';

export const resolveRepository = (home: Home, written: string): Promise<WorkingFolder> =>
  resolveWorkingFolder(requireAbsoluteFolder(home, written), home.env);

/** A folder outside git can have a `check` too. */
export async function describeRepository(home: Home, folder: WorkingFolder): Promise<OutputOf<'get_repository'>> {
  const gitOptions = { cwd: folder.path, env: home.env };
  const settings = readRepositorySettings(home, folder.path);
  return {
    folder: folder.path,
    settings: Object.keys(settings).length > 0 ? settings : null,
    suggested: await suggestSettings(folder.path, home.env),
    branch: await getCurrentBranch(gitOptions),
    branches: folder.inGit ? await listLocalBranches(gitOptions) : [],
  };
}

export async function saveRepository(home: Home, folder: WorkingFolder, settings: RepositorySettings): Promise<void> {
  const entries = Object.entries(settings).filter(([, value]) => value !== undefined);
  if (entries.length === 0) throw new TarmacError('invalid_input', 'Give at least one of setup, check and copyFiles');
  await updateRepository(home, folder.path, () => Object.fromEntries(entries));
}

/** Saves a repository's settings and then does `work`. If that fails, the settings are put back as they were. */
export async function withRepositorySettings<Result>(
  home: Home,
  { folder: written, ...settings }: InputOf<'save_repository'>,
  work: () => Promise<Result>,
): Promise<Result> {
  const folder = await resolveRepository(home, written);
  const previous = repositorySettings(home, folder.path, z.looseObject({}));
  await saveRepository(home, folder, settings);
  try {
    return await work();
  } catch (error) {
    const restored = Object.fromEntries(Object.keys(settings).map((key) => [key, previous?.[key]]));
    await (previous ? updateRepository(home, folder.path, () => restored) : removeRepository(home, folder.path));
    throw error;
  }
}
