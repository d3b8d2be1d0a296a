import type { Drive, NodeContext } from '../nodes/context.ts';

/** Before any node of a run with a worktree, each time it is driven. Throwing fails the run. */
export async function readyWorktree(_drive: Drive): Promise<void> {}

/** Before a gate asks. */
export async function beforeGate(_context: NodeContext): Promise<void> {}
