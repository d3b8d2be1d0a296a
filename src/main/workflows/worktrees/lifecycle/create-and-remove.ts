// Making and removing a worktree. Every step can be repeated after a crash.
import fs from 'node:fs';
import path from 'node:path';
import { TarmacError } from '../../../../shared/errors.ts';
import type { Worktree } from '../../../../shared/run/worktree.ts';
import { digest } from '../../../platform/files/digest.ts';
import { acquireLock, withLock } from '../../../platform/files/lock.ts';
import { isFolder, listFolder, readText } from '../../../platform/files/read.ts';
import { removeTree } from '../../../platform/files/remove-tree.ts';
import { type GitContext, git } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import type { RunRecord } from '../../store/contract/contract.ts';
import { BRANCH_PREFIX, isAncestor, localRef, resolveCommit } from '../git/branches.ts';

export type WorktreeRecord = RunRecord & { worktree: Worktree };

export const hasWorktree = (record: RunRecord): record is WorktreeRecord => record.worktree !== undefined;

const LOCK_ATTEMPT_MS = 500;

/**
 * A file beside the worktree that exists while a step is unfinished. Only a worktree marked `scrap` is deleted
 * without a check.
 */
export function getStepMarker(cwd: string, step: 'scrap' | 'needs-setup') {
  const file = `${cwd}.${step}`;
  return {
    isSet: () => fs.existsSync(file),
    set: () => fs.writeFileSync(file, ''),
    clear: () => fs.rmSync(file, { force: true }),
  };
}

export const isWorktreeCreated = (cwd: string): boolean => isFolder(cwd) && !getStepMarker(cwd, 'scrap').isSet();

/**
 * Locks a worktree against others who would create, merge or remove it. A set-up may take minutes, so there is
 * no timeout.
 */
export async function withWorktreeLock<T>(
  home: Home,
  cwd: string,
  work: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  for (;;) {
    signal?.throwIfAborted();
    const lock = await acquireLock(home.path('locks', `worktree-${digest(cwd)}`), LOCK_ATTEMPT_MS);
    if (lock) return work().finally(() => lock.release());
  }
}

/** Git reads every worktree's notes when it adds one, and fails on those that another git is still writing. */
export const withRepositoryLock = <T>(home: Home, { project }: RunRecord, work: () => Promise<T>) =>
  withLock(home.path('locks', `repository-${project}`), work);

export const getGitCommonFolder = async (repo: GitContext): Promise<string> =>
  path.resolve(repo.cwd, await git(repo, ['rev-parse', '--git-common-dir']));

/** Unlike `git worktree prune`, this takes half-written notes, and leaves the user's worktrees on absent drives. */
async function forgetWorktree(common: string, cwd: string): Promise<void> {
  const all = path.join(common, 'worktrees');
  for (const name of listFolder(all)) {
    const notes = path.join(all, name);
    const pointer = readText(path.join(notes, 'gitdir'))?.trim();
    const isThisWorktree = pointer ? path.dirname(path.resolve(notes, pointer)) === cwd : name === path.basename(cwd);
    if (isThisWorktree) await removeTree(notes);
  }
}

async function createBranch(checkout: GitContext, { branch, from }: Worktree): Promise<void> {
  const tip = await resolveCommit(checkout, localRef(branch));
  // A conversation whose work has all been merged starts again from the present.
  if (tip && !(branch.startsWith(BRANCH_PREFIX) && (await isAncestor(checkout, tip, from)))) return;
  await git(checkout, ['update-ref', '-m', 'tarmac: cut for a run', localRef(branch), from, tip ?? '']);
}

/**
 * The caller holds the worktree's lock. `addFiles` runs after the checkout, before the worktree counts as
 * created.
 */
export async function createWorktree(
  home: Home,
  record: WorktreeRecord,
  inWorktree: GitContext,
  addFiles: () => Promise<void>,
): Promise<void> {
  const { cwd, worktree } = record;
  if (!isFolder(worktree.checkout)) throw new TarmacError('not_found', `The folder ${worktree.checkout} is gone`);
  const checkout = { ...inWorktree, cwd: worktree.checkout };
  const common = await getGitCommonFolder(checkout);
  const scrap = getStepMarker(cwd, 'scrap');
  const wasInterrupted = scrap.isSet();

  fs.mkdirSync(path.dirname(cwd), { recursive: true, mode: 0o700 });
  scrap.set();
  getStepMarker(cwd, 'needs-setup').set();
  await removeTree(cwd);
  await withRepositoryLock(home, record, async () => {
    await forgetWorktree(common, cwd);
    if (wasInterrupted) fs.rmSync(path.join(common, `${localRef(worktree.branch)}.lock`), { force: true });
    await createBranch(checkout, worktree);
    await git(checkout, ['worktree', 'add', '--quiet', '--no-checkout', '--', cwd, worktree.branch]);
  });
  // The slow part, for which other runs need not wait.
  await git(inWorktree, ['checkout', '--quiet', '--force', '--no-recurse-submodules']);
  await addFiles();
  scrap.clear();
}

/** The caller holds the worktree, and has made sure that nothing in it is wanted. The branch stays. */
export async function removeWorktree(home: Home, record: WorktreeRecord): Promise<void> {
  const { cwd, worktree } = record;
  const scrap = getStepMarker(cwd, 'scrap');
  if (isFolder(cwd)) scrap.set();
  // The repository may be gone, and its notes with it.
  const common = await getGitCommonFolder({ cwd: worktree.checkout, env: home.env }).catch(() => undefined);
  if (common) await withRepositoryLock(home, record, () => forgetWorktree(common, cwd));
  await removeTree(cwd);
  getStepMarker(cwd, 'needs-setup').clear();
  scrap.clear();
}
