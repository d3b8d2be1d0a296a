import { actionEditContracts } from './vault/action-edits.ts';
import { actionQueryContracts } from './vault/action-queries.ts';
import { auditContracts } from './vault/audits.ts';
import { projectEditContracts } from './vault/project-edits.ts';
import { projectQueryContracts } from './vault/project-queries.ts';
import { screenContracts } from './vault/screens.ts';
import { setUpContracts } from './vault/set-up.ts';

export const vaultContracts = [
  ...actionQueryContracts,
  ...actionEditContracts,
  ...projectQueryContracts,
  ...projectEditContracts,
  ...auditContracts,
  ...setUpContracts,
  ...screenContracts,
] as const;
