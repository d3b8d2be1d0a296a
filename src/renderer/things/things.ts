// All that a row of the vault's screens can be.
import type { DoneEntry } from '../../shared/operations/briefs.ts';
import type { WorktreeSummary } from '../../shared/operations/landing.ts';
import type { RunSummary } from '../../shared/run/view.ts';
import type { ActionItem, GoalItem, ProjectItem } from '../vault/items.ts';

export type RunItem = RunSummary & { kind: 'run'; key: string };
export type DoneItem = DoneEntry & { kind: 'done'; key: string };
export type WorktreeItem = WorktreeSummary & { kind: 'worktree'; key: string };

export type Thing = ActionItem | ProjectItem | GoalItem | RunItem | DoneItem | WorktreeItem;

export const runItem = (run: RunSummary): RunItem => ({ ...run, kind: 'run', key: run.runId });
