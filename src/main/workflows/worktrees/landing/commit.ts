// Putting all of a run's work on its branch, as a merge and a pull request both need.
import { TarmacError } from '../../../../shared/errors.ts';
import { type GitContext, git, gitSucceeds, joinWithNul, tryGit } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { isAncestor, localRef, resolveCommit } from '../git/branches.ts';
import { listUncommitted } from '../git/uncommitted.ts';
import type { WorktreeRecord } from '../lifecycle/create-and-remove.ts';
import { getCheckoutContext, getWorktreeContext } from './unmerged.ts';

export const blockedError = (reason: string) => new TarmacError('blocked', reason);

/** For someone who has never told git their name. The built-in `implement` uses the same. */
const DEFAULT_IDENTITY = { name: 'Tarmac', email: 'tarmac@localhost' };

export async function withIdentity(repo: GitContext): Promise<GitContext> {
  if (await gitSucceeds(repo, ['var', 'GIT_COMMITTER_IDENT'])) return repo;
  const { name, email } = DEFAULT_IDENTITY;
  const author = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email };
  return {
    ...repo,
    overrides: { ...repo.overrides, ...author, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email },
  };
}

/** The last commit of the run's work. An agent may have carried it on under another branch's name. */
export async function getTipCommit(home: Home, record: WorktreeRecord): Promise<string> {
  const { branch, checkout } = record.worktree;
  const inWorktree = getWorktreeContext(home, record);
  const own = await resolveCommit(getCheckoutContext(home, record), localRef(branch));
  const head = inWorktree && (await resolveCommit(inWorktree, 'HEAD'));
  if (inWorktree && head && own && !(await isAncestor(inWorktree, own, head)))
    throw blockedError(
      `The worktree ${inWorktree.cwd} has left the branch '${branch}'. Bring the work that you want back to it.`,
    );
  if (inWorktree && (await tryGit(inWorktree, ['ls-files', '--unmerged'])))
    throw blockedError(
      `The worktree ${inWorktree.cwd} has conflicts that are not resolved. Resolve and stage them there.`,
    );
  const tip = head ?? own;
  if (!tip) throw new TarmacError('not_found', `The branch '${branch}' is no longer in ${checkout}`);
  return tip;
}

/** Commits what is uncommitted and does `next` with the last commit. If either fails, the worktree is as it was. */
export async function withAllCommitted<T>(
  home: Home,
  record: WorktreeRecord,
  message: string,
  next: (tip: string) => Promise<T>,
): Promise<T> {
  const before = await getTipCommit(home, record);
  const inWorktree = getWorktreeContext(home, record);
  if (!inWorktree) return next(before);
  const [paths, merging] = await Promise.all([listUncommitted(inWorktree), resolveCommit(inWorktree, 'MERGE_HEAD')]);
  if (paths.length === 0 && !merging) return next(before);

  const staged = await git(inWorktree, ['write-tree']);
  try {
    // If an agent staged files from set-up, they must not be committed.
    if (!merging) await git(inWorktree, ['reset', '--quiet']);
    await git(inWorktree, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], {
      input: joinWithNul(paths),
    });
    if (merging || !(await gitSucceeds(inWorktree, ['diff-index', '--quiet', '--cached', 'HEAD', '--'])))
      await git(await withIdentity(inWorktree), ['commit', '--quiet', '--file=-'], { input: message });
    return await next(await git(inWorktree, ['rev-parse', '--verify', 'HEAD']));
  } catch (error) {
    // A person's own merge, now concluded, would lose its second parent.
    if (!merging) {
      await git(inWorktree, ['reset', '--quiet', '--soft', before]);
      await git(inWorktree, ['read-tree', staged]);
    }
    throw error;
  }
}
