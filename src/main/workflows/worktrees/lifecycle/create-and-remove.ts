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
import { commitOf, isAncestor, localRef, OWN_PREFIX } from '../git/branches.ts';

export type WorktreeRecord = RunRecord & { worktree: Worktree };

export const hasWorktree = (record: RunRecord): record is WorktreeRecord => record.worktree !== undefined;

const LOCK_ROUND_MS = 500;

/** A file beside the worktree, there while a step is unfinished. Only what is marked `scrap` is ever deleted unseen. */
export function marker(cwd: string, step: 'scrap' | 'needs-setup') {
  const file = `${cwd}.${step}`;
  return {
    isSet: () => fs.existsSync(file),
    set: () => fs.writeFileSync(file, ''),
    clear: () => fs.rmSync(file, { force: true }),
  };
}

export const isMade = (cwd: string): boolean => isFolder(cwd) && !marker(cwd, 'scrap').isSet();

/** Keeps out whoever else would make, land or remove this worktree. A set-up may take minutes, so there is no limit. */
export async function holdingWorktree<T>(
  home: Home,
  cwd: string,
  work: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  for (;;) {
    signal?.throwIfAborted();
    const lock = await acquireLock(home.path('locks', `worktree-${digest(cwd)}`), LOCK_ROUND_MS);
    if (lock) return work().finally(() => lock.release());
  }
}

/** Git reads every worktree's notes when it adds one, and fails on those that another git is still writing. */
export const inTurn = <T>(home: Home, { project }: RunRecord, work: () => Promise<T>) =>
  withLock(home.path('locks', `repository-${project}`), work);

export const commonFolder = async (place: GitContext): Promise<string> =>
  path.resolve(place.cwd, await git(place, ['rev-parse', '--git-common-dir']));

/** Unlike `git worktree prune`, this takes half-written notes, and leaves the user's worktrees on absent drives. */
async function forgetWorktree(common: string, cwd: string): Promise<void> {
  const all = path.join(common, 'worktrees');
  for (const name of listFolder(all)) {
    const notes = path.join(all, name);
    const pointer = readText(path.join(notes, 'gitdir'))?.trim();
    const ours = pointer ? path.dirname(path.resolve(notes, pointer)) === cwd : name === path.basename(cwd);
    if (ours) await removeTree(notes);
  }
}

async function cutBranch(checkout: GitContext, { branch, from }: Worktree): Promise<void> {
  const tip = await commitOf(checkout, localRef(branch));
  // A conversation whose work has all been merged starts again from the present.
  if (tip && !(branch.startsWith(OWN_PREFIX) && (await isAncestor(checkout, tip, from)))) return;
  await git(checkout, ['update-ref', '-m', 'tarmac: cut for a run', localRef(branch), from, tip ?? '']);
}

/** The caller holds the worktree. `furnish` adds to the checked-out files before they count as made. */
export async function makeWorktree(
  home: Home,
  record: WorktreeRecord,
  here: GitContext,
  furnish: () => Promise<void>,
): Promise<void> {
  const { cwd, worktree } = record;
  if (!isFolder(worktree.checkout)) throw new TarmacError('not_found', `The folder ${worktree.checkout} is gone`);
  const checkout = { ...here, cwd: worktree.checkout };
  const common = await commonFolder(checkout);
  const scrap = marker(cwd, 'scrap');
  const cutShort = scrap.isSet();

  fs.mkdirSync(path.dirname(cwd), { recursive: true, mode: 0o700 });
  scrap.set();
  marker(cwd, 'needs-setup').set();
  await removeTree(cwd);
  await inTurn(home, record, async () => {
    await forgetWorktree(common, cwd);
    if (cutShort) fs.rmSync(path.join(common, `${localRef(worktree.branch)}.lock`), { force: true });
    await cutBranch(checkout, worktree);
    await git(checkout, ['worktree', 'add', '--quiet', '--no-checkout', '--', cwd, worktree.branch]);
  });
  // The slow part, for which other runs need not wait.
  await git(here, ['checkout', '--quiet', '--force', '--no-recurse-submodules']);
  await furnish();
  scrap.clear();
}

/** The caller holds the worktree, and has made sure that nothing in it is wanted. The branch stays. */
export async function removeWorktree(home: Home, record: WorktreeRecord): Promise<void> {
  const { cwd, worktree } = record;
  const scrap = marker(cwd, 'scrap');
  if (isFolder(cwd)) scrap.set();
  // The repository may be gone, and its notes with it.
  const common = await commonFolder({ cwd: worktree.checkout, env: home.env }).catch(() => undefined);
  if (common) await inTurn(home, record, () => forgetWorktree(common, cwd));
  await removeTree(cwd);
  marker(cwd, 'needs-setup').clear();
  scrap.clear();
}
