// What a run keeps of its worktree.
import { z } from 'zod';
import type { RunEvent } from './events.ts';

/** Fixed when the run is recorded. The worktree's path is the run's `cwd`. */
export interface Worktree {
  branch: string;
  /** The user's own folder. */
  checkout: string;
}

export const worktreeViewSchema = z.object({
  branch: z.string().optional(),
  landed: z.enum(['merged', 'discarded']).optional(),
});

type WorktreeView = z.infer<typeof worktreeViewSchema>;

export type WorktreeProgress = Pick<WorktreeView, 'landed'>;

export interface WorktreeEventData {
  landed: { how: NonNullable<WorktreeView['landed']> };
}

export function applyWorktreeEvent(state: WorktreeProgress, event: RunEvent): void {
  if (event.type === 'landed') state.landed = event.data.how;
}

export const worktreeViewOf = (worktree: Worktree | undefined, { landed }: WorktreeProgress): WorktreeView => ({
  branch: worktree?.branch,
  landed,
});
