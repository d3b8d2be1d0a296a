export const NODE_KINDS = [
  'prompt',
  'command',
  'bash',
  'script',
  'loop',
  'approval',
  'cancel',
  'loop_group',
  'include',
  'workflow',
  'tool',
] as const;
