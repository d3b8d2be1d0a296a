// Where a new run will work. Nothing is changed here.
import type { Worktree } from '../../../shared/run/worktree.ts';
import type { Home } from '../../platform/home.ts';
import { usualBranch, type WorkingFolder } from '../engine/folder.ts';
import { foldersOf } from '../engine/workspace.ts';
import type { WorkflowBase } from '../format/schema.ts';
import type { WorkflowSettings } from '../format/settings.ts';
import type { RunRecord } from '../store/contract.ts';

export interface PlacementRequest {
  /** Without one, the run gets a new empty folder. */
  folder?: WorkingFolder;
  worktree?: boolean;
  branch?: string;
  from?: string;
  baseBranch?: string;
  conversationId?: string;
  /** A finished run, in whose worktree and branch this one goes on. */
  continues?: RunRecord;
  /** For a child with `isolation: worktree`: its parent, whose `cwd` is `folder`. */
  isolatedFrom?: RunRecord;
}

export interface Placement {
  cwd: string;
  worktree?: Worktree;
  baseBranch?: string;
}

interface NewRun {
  id: string;
  home: Home;
  workflow: WorkflowBase;
  /** In any node, included or in a group, or in a rework; a child run counts too. */
  callsAgent: boolean;
  settings: WorkflowSettings;
}

export async function placeRun(
  { id, home, settings }: NewRun,
  { folder, baseBranch }: PlacementRequest,
): Promise<Placement> {
  return {
    cwd: folder?.path ?? foldersOf(home, id).own,
    baseBranch: baseBranch ?? settings.baseBranch ?? (folder && (await usualBranch(folder, home.env))),
  };
}
