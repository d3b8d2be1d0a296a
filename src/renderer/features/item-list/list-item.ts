// The kinds of row in the vault's lists.

import type { WorktreeSummary } from '../../../shared/operations/landing.ts';
import type { RunSummary } from '../../../shared/run/view.ts';
import type { ActionItem, GoalItem, ProjectItem } from '../../data/vault/items.ts';
import type { DoneItem } from '../action-item/DoneRow.tsx';

export type RunItem = RunSummary & { kind: 'run'; key: string };
export type WorktreeItem = WorktreeSummary & { kind: 'worktree'; key: string };

export type ListItem = ActionItem | ProjectItem | GoalItem | RunItem | DoneItem | WorktreeItem;

export const toRunItem = (run: RunSummary): RunItem => ({ ...run, kind: 'run', key: run.runId });
