import type { PermissionLevel } from '../../../shared/run/agent-use.ts';

export const LEVEL_NAMES: Record<PermissionLevel, string> = {
  ask: 'Ask every time',
  edit: 'Edit files',
  all: 'Allow everything',
};

export const LEVEL_MEANINGS: Record<PermissionLevel, string> = {
  ask: 'Whatever the agent asks to do waits for your answer.',
  edit: 'The agent may read and edit in its folder. Commands and anything outside it wait for you.',
  all: 'The agent may run any command and touch any file that you can, unasked.',
};
