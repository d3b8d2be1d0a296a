import { type RepositorySettings, repositorySettingsSchema } from '../../../../shared/run/repository.ts';
import { repositorySettings } from '../../../platform/config/folder-settings.ts';
import type { Home } from '../../../platform/system/home.ts';

/** `checkout` is the user's own folder, by real path. */
export const readRepositorySettings = (home: Home, checkout: string): RepositorySettings =>
  repositorySettings(home, checkout, repositorySettingsSchema) ?? {};
