import { TarmacError } from '../../../shared/errors.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import type { RepositorySettings } from '../../../shared/run/repository.ts';
import { updateRepository } from '../../platform/config/folder-settings.ts';
import type { Home } from '../../platform/system/home.ts';
import {
  getCurrentBranch,
  listLocalBranches,
  readRepositorySettings,
  resolveWorkingFolder,
  type WorkingFolder,
} from '../../workflows/index.ts';
import { absoluteFolder } from '../catalogue.ts';
import { suggestSettings } from './suggestions.ts';

export const repositoryAt = (home: Home, written: string): Promise<WorkingFolder> =>
  resolveWorkingFolder(absoluteFolder(home, written), home.env);

/** A folder outside git can have a `check` too. */
export async function describeRepository(home: Home, folder: WorkingFolder): Promise<OutputOf<'get_repository'>> {
  const place = { cwd: folder.path, env: home.env };
  const settings = readRepositorySettings(home, folder.path);
  return {
    folder: folder.path,
    settings: Object.keys(settings).length > 0 ? settings : null,
    suggested: await suggestSettings(folder.path, home.env),
    branch: await getCurrentBranch(place),
    branches: folder.inGit ? await listLocalBranches(place) : [],
  };
}

export async function saveRepository(home: Home, folder: WorkingFolder, settings: RepositorySettings): Promise<void> {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  if (given.length === 0) throw new TarmacError('invalid_input', 'Give at least one of setup, check and copyFiles');
  await updateRepository(home, folder.path, () => Object.fromEntries(given));
}
