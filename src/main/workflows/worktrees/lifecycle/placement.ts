// Where a new run will work. Nothing is changed here.

import { TarmacError } from '../../../../shared/errors.ts';
import type { RunOrigin } from '../../../../shared/run/origin.ts';
import type { Worktree } from '../../../../shared/run/worktree.ts';
import type { Home } from '../../../platform/system/home.ts';
import { getRunFolders } from '../../../platform/system/run-folders.ts';
import { readRepositorySettings } from '../../engine/workspace/repository-settings.ts';
import {
  findDefaultBranch,
  findEnclosingRepository,
  type WorkingFolder,
} from '../../engine/workspace/working-folder.ts';
import type { WorkflowBase } from '../../format/definition/schema.ts';
import type { WorkflowSettings } from '../../format/loading/settings.ts';
import type { RunRecord } from '../../store/contract/contract.ts';
import type { WorktreeRecord } from './create-and-remove.ts';
import { planContinuation, planWorktree, refuseUnreadable } from './planning.ts';

export interface PlacementRequest {
  origin: RunOrigin;
  /** Without one, the run gets a new empty folder. */
  folder?: WorkingFolder;
  worktree?: boolean;
  branch?: string;
  from?: string;
  baseBranch?: string;
  conversationId?: string;
  /** A finished run, in whose worktree and branch this one goes on. */
  continues?: WorktreeRecord;
  /** For a child with `isolation: worktree`: its parent, whose `cwd` is `folder`. */
  isolatedFrom?: RunRecord;
}

export interface Placement {
  cwd: string;
  worktree?: Worktree;
  baseBranch?: string;
  /** What is checked out, for a run that works in place in a repository. */
  startCommit?: string;
}

export interface NewRun {
  id: string;
  home: Home;
  workflow: WorkflowBase;
  /** In any node, included or in a group, or in a rework; a child run counts too. */
  callsAgent: boolean;
  settings: WorkflowSettings;
}

const refusal = (message: string) => new TarmacError('invalid_input', message);

/** Undefined if neither the request nor the workflow says. */
function isWorktreeRequested({ name, worktree: own }: WorkflowBase, request: PlacementRequest): boolean | undefined {
  if (request.isolatedFrom) return true;
  const implied = request.branch !== undefined || request.from !== undefined || request.continues !== undefined;
  if (implied && request.worktree === false) {
    throw refusal(
      request.continues
        ? "A run that continues another works in that run's worktree, so `worktree` cannot be false"
        : '--branch and --from describe a worktree, so they cannot go with --no-worktree',
    );
  }
  const requested = implied || request.worktree;
  if (requested !== undefined && own?.enabled === !requested)
    throw refusal(
      `'${name}' has worktree.enabled: ${own.enabled}, so it cannot run ${requested ? 'in' : 'without'} one`,
    );
  return requested ?? own?.enabled;
}

function explainNoWorktree(folder: WorkingFolder | undefined): string {
  if (!folder) return 'this run was given no folder';
  return folder.inGit ? `${folder.path} has no commit yet` : `${folder.path} is not in one`;
}

export async function placeRun(run: NewRun, request: PlacementRequest): Promise<Placement> {
  const { id, home, workflow, settings } = run;
  const { folder, continues } = request;
  const requested = isWorktreeRequested(workflow, request);
  if (continues) return planContinuation(home, continues, request.baseBranch);

  const chosenBase = request.baseBranch ?? settings.baseBranch;
  const baseBranch = chosenBase ?? (folder && (await findDefaultBranch(folder, home.env)));
  const wanted = requested ?? (run.callsAgent && workflow.mutates_checkout !== false);
  if (wanted && folder?.head) {
    return { ...(await planWorktree(run, request, { ...folder, head: folder.head }, chosenBase)), baseBranch };
  }
  if (requested) throw refusal(`A worktree needs a git repository with a commit, and ${explainNoWorktree(folder)}`);
  if (wanted && folder && !folder.inGit && findEnclosingRepository(folder.path))
    await refuseUnreadable({ cwd: folder.path, env: home.env });
  // Broken settings would otherwise fail the run only after it was recorded.
  if (folder) readRepositorySettings(home, folder.path);
  return { cwd: folder?.path ?? getRunFolders(home, id).own, baseBranch, startCommit: folder?.head };
}
