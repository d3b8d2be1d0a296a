import type { PermissionLevel } from '../../shared/run/agent-use.ts';

export const LEVEL_NAMES: Record<PermissionLevel, string> = {
  ask: 'Ask every time',
  edit: 'Edit files',
  all: 'Allow everything',
};

export const LEVEL_MEANINGS: Record<PermissionLevel, string> = {
  ask: 'Every request that the agent makes comes to you.',
  edit: "It reads and edits files in the run's folder. Commands, and all else, come to you.",
  all: 'It runs any command and changes any file that you could, without asking.',
};
