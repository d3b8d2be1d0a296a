// A repository's permission level, and the answers that are remembered for it.
import {
  type PermissionLevel,
  type RememberedAnswer,
  repositoryPermissionsSchema,
} from '../../../../shared/run/agent-use.ts';
import { repositorySettings, updateRepository } from '../../../platform/config/folder-settings.ts';
import type { Home } from '../../../platform/system/home.ts';

/** `checkout` is the user's own folder, by real path. A run may have none. */
export const readRepositoryPermissions = (home: Home, checkout: string | undefined) =>
  (checkout && repositorySettings(home, checkout, repositoryPermissionsSchema)) ||
  repositoryPermissionsSchema.parse({});

/** The level of a new run. */
export const resolvePermissionLevel = (
  home: Home,
  checkout: string | undefined,
  chosen: PermissionLevel | undefined,
): PermissionLevel => chosen ?? readRepositoryPermissions(home, checkout).permissions;

/** Replaces the answer to `rule`, or with no `decision` forgets it. */
export const saveRememberedAnswer = (
  home: Home,
  checkout: string,
  rule: string,
  decision?: RememberedAnswer['decision'],
) =>
  updateRepository(home, checkout, () => ({
    answers: [
      ...readRepositoryPermissions(home, checkout).answers.filter((answer) => answer.rule !== rule),
      ...(decision ? [{ rule, decision }] : []),
    ],
  }));
