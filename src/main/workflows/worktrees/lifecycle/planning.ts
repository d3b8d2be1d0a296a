// The branch, the commit and the folder of a worktree that a new run will have. Nothing is changed here.

import path from 'node:path';
import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { runTitle } from '../../../../shared/run/title.ts';
import type { Worktree } from '../../../../shared/run/worktree.ts';
import { digest } from '../../../platform/files/digest.ts';
import { futureRealPath } from '../../../platform/files/real-path.ts';
import { type GitContext, runGit } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { readRepositorySettings } from '../../engine/workspace/repository-settings.ts';
import type { WorkingFolder } from '../../engine/workspace/working-folder.ts';
import { getCheckout } from '../../store/contract/contract.ts';
import {
  BRANCH_PREFIX,
  checkBranchName,
  findBranchFolder,
  getCurrentBranch,
  listLocalBranches,
  localRef,
  originRef,
  resolveCommit,
} from '../git/branches.ts';
import type { WorktreeRecord } from './create-and-remove.ts';
import type { NewRun, Placement, PlacementRequest } from './placement.ts';

const MAX_SLUG_CHARS = 40;

const slug = (text = '') =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, MAX_SLUG_CHARS)
    .replace(/^-|-$/g, '');

function createBranchName(
  { id, workflow }: NewRun,
  { origin, conversationId, isolatedFrom }: PlacementRequest,
): string {
  const name = slug(workflow.name) || 'run';
  if (conversationId !== undefined && !isolatedFrom)
    return `${name}-${digest(JSON.stringify([workflow.name, conversationId])).slice(0, 10)}`;
  return `${slug(runTitle({ origin, workflow: workflow.name })) || name}-${id.slice(-6).toLowerCase()}`;
}

async function requireCommit(repo: GitContext, name: string, revisions: string[]): Promise<string> {
  const commit = await resolveCommit(repo, ...revisions);
  if (commit) return commit;
  throw new TarmacError('not_found', `${repo.cwd} has no branch '${name.slice(0, 200)}', of its own or from origin`);
}

const requireBaseCommit = (repo: GitContext, base: string) =>
  requireCommit(repo, base, [originRef(base), localRef(base)]);

function refuseOwnBase(branch: string, base: string | undefined): void {
  if (branch === base)
    throw new TarmacError('invalid_input', `'${branch}' is the base branch, so it cannot be the run's`);
}

/** Whether the branch exists. Throws if a worktree at `cwd` could not have it. */
async function isTaken(repo: GitContext, branch: string, cwd: string): Promise<boolean> {
  const branches = await listLocalBranches(repo);
  const conflicting = branches.find((other) => branch.startsWith(`${other}/`) || other.startsWith(`${branch}/`));
  if (conflicting) {
    throw new TarmacError(
      'conflict',
      `Git cannot make the branch '${branch}' beside the branch '${conflicting}'. Rename that one, or choose another with --branch.`,
    );
  }
  if (!branches.includes(branch)) return false;
  const holder = await findBranchFolder(repo, branch);
  if (holder && path.resolve(holder) !== cwd)
    throw new TarmacError('conflict', `The branch '${branch}' is checked out in ${holder}, so no worktree can have it`);
  return true;
}

export async function planWorktree(
  run: NewRun,
  request: PlacementRequest,
  folder: WorkingFolder & { head: string },
  chosenBase: string | undefined,
): Promise<{ cwd: string; worktree: Worktree }> {
  const { home } = run;
  const repo = { cwd: folder.path, env: home.env };
  const { isolatedFrom: parent } = request;
  const checkout = parent ? getCheckout(parent) : folder.path;
  // A fault in them is better met now than after the run is recorded.
  readRepositorySettings(home, checkout);
  for (const name of [request.branch, chosenBase]) if (name !== undefined) await checkBranchName(repo, name);

  const branch = request.branch ?? BRANCH_PREFIX + createBranchName(run, request);
  // A child goes on from its parent's commit, and is merged where that one's work would be.
  const base = (parent ? parent.worktree?.base : chosenBase) ?? (await getCurrentBranch({ ...repo, cwd: checkout }));
  refuseOwnBase(branch, base);
  // Named after its branch, so that runs which share one find the same worktree.
  const name = /^tarmac\/[a-z0-9-]{1,100}$/.test(branch) ? path.basename(branch) : `${slug(branch)}_${digest(branch)}`;
  const cwd = path.join(futureRealPath(home.path('worktrees', folder.project)), name);
  const exists = await isTaken(repo, branch, cwd);

  let from = folder.head;
  if (chosenBase !== undefined && !parent) from = await requireBaseCommit(repo, chosenBase);
  if (request.from !== undefined) {
    if (exists && request.branch !== undefined)
      throw new TarmacError('conflict', `The branch '${branch}' exists, so it cannot be cut anew. Leave out --from.`);
    from = await requireCommit(repo, request.from, [localRef(request.from), originRef(request.from), request.from]);
  }
  const borrowed = (exists && !branch.startsWith(BRANCH_PREFIX)) || undefined;
  return { cwd, worktree: { branch, checkout, from, base, borrowed } };
}

/** The branch is cut already, so `base` only changes what it is merged into. */
export async function planContinuation(home: Home, earlier: WorktreeRecord, base?: string): Promise<Placement> {
  const { cwd, worktree, variables } = earlier;
  if (base === undefined) return { cwd, worktree, baseBranch: variables.BASE_BRANCH };
  const repo = { cwd: worktree.checkout, env: home.env };
  await checkBranchName(repo, base);
  refuseOwnBase(worktree.branch, base);
  await requireBaseCommit(repo, base);
  return { cwd, worktree: { ...worktree, base }, baseBranch: base };
}

/** Git being missing, or distrusting a repository's owner, must not send an agent into the user's checkout. */
export async function refuseUnreadable(repo: GitContext): Promise<void> {
  const reason = await runGit({ ...repo, overrides: { LC_ALL: 'C' } }, ['rev-parse', '--show-toplevel']).then(
    ({ stderr }) => stderr,
    messageOf,
  );
  if (/not a git repository/.test(reason)) return;
  throw new TarmacError(
    'unavailable',
    `No worktree can be made of ${repo.cwd}: ${reason}\nTo let the agent work in the folder itself, pass --no-worktree.`,
  );
}
