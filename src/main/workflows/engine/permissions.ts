import type { PermissionLevel } from '../../../shared/run/agent-use.ts';
import type { Home } from '../../platform/home.ts';

/** The level of a new run. `checkout` is the user's own folder, if the run has one. */
export const permissionLevel = (
  _home: Home,
  _checkout: string | undefined,
  chosen: PermissionLevel | undefined,
): PermissionLevel => chosen ?? 'edit';
