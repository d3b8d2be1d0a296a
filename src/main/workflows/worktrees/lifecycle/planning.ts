// The branch, the commit and the folder of a worktree that a new run will have. Nothing is changed here.

import path from 'node:path';
import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { runTitle } from '../../../../shared/run/title.ts';
import type { Worktree } from '../../../../shared/run/worktree.ts';
import { digest } from '../../../platform/files/digest.ts';
import { futureRealPath } from '../../../platform/files/real-path.ts';
import { type GitContext, runGit } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import type { WorkingFolder } from '../../engine/workspace/working-folder.ts';
import { checkoutOf } from '../../store/contract/contract.ts';
import {
  checkBranchName,
  commitOf,
  currentBranch,
  folderOfBranch,
  localBranches,
  localRef,
  OWN_PREFIX,
  originRef,
} from '../git/branches.ts';
import type { WorktreeRecord } from './create-and-remove.ts';
import type { NewRun, Placement, PlacementRequest } from './placement.ts';
import { settingsFor } from './repository-settings.ts';

const LONGEST_SLUG = 40;

const slug = (text = '') =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, LONGEST_SLUG)
    .replace(/^-|-$/g, '');

function ownName({ id, workflow }: NewRun, { origin, conversationId, isolatedFrom }: PlacementRequest): string {
  const name = slug(workflow.name) || 'run';
  if (conversationId !== undefined && !isolatedFrom)
    return `${name}-${digest(JSON.stringify([workflow.name, conversationId])).slice(0, 10)}`;
  return `${slug(runTitle({ origin, workflow: workflow.name })) || name}-${id.slice(-6).toLowerCase()}`;
}

async function mustExist(place: GitContext, name: string, revisions: string[]): Promise<string> {
  const commit = await commitOf(place, ...revisions);
  if (commit) return commit;
  throw new TarmacError('not_found', `${place.cwd} has no branch '${name.slice(0, 200)}', of its own or from origin`);
}

const baseCommit = (place: GitContext, base: string) => mustExist(place, base, [originRef(base), localRef(base)]);

function refuseOwnBase(branch: string, base: string | undefined): void {
  if (branch === base)
    throw new TarmacError('invalid_input', `'${branch}' is the base branch, so it cannot be the run's`);
}

/** Whether the branch exists. Throws if a worktree at `cwd` could not have it. */
async function isTaken(place: GitContext, branch: string, cwd: string): Promise<boolean> {
  const branches = await localBranches(place);
  const inTheWay = branches.find((other) => branch.startsWith(`${other}/`) || other.startsWith(`${branch}/`));
  if (inTheWay) {
    throw new TarmacError(
      'conflict',
      `Git cannot make the branch '${branch}' beside the branch '${inTheWay}'. Rename that one, or choose another with --branch.`,
    );
  }
  if (!branches.includes(branch)) return false;
  const holder = await folderOfBranch(place, branch);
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
  const place = { cwd: folder.path, env: home.env };
  const { isolatedFrom: parent } = request;
  const checkout = parent ? checkoutOf(parent) : folder.path;
  // A fault in them is better met now than after the run is recorded.
  settingsFor(home, checkout);
  for (const name of [request.branch, chosenBase]) if (name !== undefined) await checkBranchName(place, name);

  const branch = request.branch ?? OWN_PREFIX + ownName(run, request);
  // A child goes on from its parent's commit, and is merged where that one's work would be.
  const base = (parent ? parent.worktree?.base : chosenBase) ?? (await currentBranch({ ...place, cwd: checkout }));
  refuseOwnBase(branch, base);
  // Named after its branch, so that runs which share one find the same worktree.
  const name = /^tarmac\/[a-z0-9-]{1,100}$/.test(branch) ? path.basename(branch) : `${slug(branch)}_${digest(branch)}`;
  const cwd = path.join(futureRealPath(home.path('worktrees', folder.project)), name);
  const exists = await isTaken(place, branch, cwd);

  let from = folder.head;
  if (chosenBase !== undefined && !parent) from = await baseCommit(place, chosenBase);
  if (request.from !== undefined) {
    if (exists && request.branch !== undefined)
      throw new TarmacError('conflict', `The branch '${branch}' exists, so it cannot be cut anew. Leave out --from.`);
    from = await mustExist(place, request.from, [localRef(request.from), originRef(request.from), request.from]);
  }
  const borrowed = (exists && !branch.startsWith(OWN_PREFIX)) || undefined;
  return { cwd, worktree: { branch, checkout, from, base, borrowed } };
}

/** The branch is cut already, so `base` only changes what it is merged into. */
export async function planContinuation(home: Home, earlier: WorktreeRecord, base?: string): Promise<Placement> {
  const { cwd, worktree, variables } = earlier;
  if (base === undefined) return { cwd, worktree, baseBranch: variables.BASE_BRANCH };
  const place = { cwd: worktree.checkout, env: home.env };
  await checkBranchName(place, base);
  refuseOwnBase(worktree.branch, base);
  await baseCommit(place, base);
  return { cwd, worktree: { ...worktree, base }, baseBranch: base };
}

/** Git being missing, or distrusting a repository's owner, must not send an agent into the user's checkout. */
export async function refuseUnreadable(place: GitContext): Promise<void> {
  const reason = await runGit({ ...place, overrides: { LC_ALL: 'C' } }, ['rev-parse', '--show-toplevel']).then(
    ({ stderr }) => stderr,
    messageOf,
  );
  if (/not a git repository/.test(reason)) return;
  throw new TarmacError(
    'unavailable',
    `No worktree can be made of ${place.cwd}: ${reason}\nTo let the agent work in the folder itself, pass --no-worktree.`,
  );
}
