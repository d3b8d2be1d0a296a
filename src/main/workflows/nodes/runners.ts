import type { NodeRunners } from '../engine/ports/node-runner.ts';
import { runChildren } from './children/run-children.ts';
import { runApproval } from './kinds/approval.ts';
import { runBash } from './kinds/bash.ts';
import { runCancel } from './kinds/cancel.ts';
import { runLoop } from './kinds/loop.ts';
import { runLoopGroup } from './kinds/loop-group.ts';
import { runCommand, runPrompt } from './kinds/prompt.ts';
import { runScript } from './kinds/script.ts';
import { runTool } from './kinds/tool.ts';

export const RUNNERS: NodeRunners = {
  prompt: runPrompt,
  command: runCommand,
  bash: runBash,
  script: runScript,
  loop: runLoop,
  approval: runApproval,
  cancel: runCancel,
  loop_group: runLoopGroup,
  workflow: runChildren,
  tool: runTool,
};
