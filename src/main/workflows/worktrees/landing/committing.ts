// Putting all of a run's work on its branch, as a merge and a pull request both need.
import { TarmacError } from '../../../../shared/errors.ts';
import { type GitContext, git, gitSucceeds, joinWithNul, tryGit } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { commitOf, isAncestor, localRef } from '../git/branches.ts';
import { uncommitted } from '../git/uncommitted.ts';
import type { WorktreeRecord } from '../lifecycle/create-and-remove.ts';
import { checkoutPlace, usedWorktree } from './unmerged.ts';

export const blocked = (reason: string) => new TarmacError('blocked', reason);

/** For someone who has never told git their name. The built-in `implement` uses the same. */
const STAND_IN = { name: 'Tarmac', email: 'tarmac@localhost' };

export async function withIdentity(place: GitContext): Promise<GitContext> {
  if (await gitSucceeds(place, ['var', 'GIT_COMMITTER_IDENT'])) return place;
  const { name, email } = STAND_IN;
  const author = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email };
  return {
    ...place,
    overrides: { ...place.overrides, ...author, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email },
  };
}

/** The last commit of the run's work. An agent may have carried it on under another branch's name. */
export async function tipOf(home: Home, record: WorktreeRecord): Promise<string> {
  const { branch, checkout } = record.worktree;
  const here = usedWorktree(home, record);
  const own = await commitOf(checkoutPlace(home, record), localRef(branch));
  const head = here && (await commitOf(here, 'HEAD'));
  if (here && head && own && !(await isAncestor(here, own, head)))
    throw blocked(`The worktree ${here.cwd} has left the branch '${branch}'. Bring the work that you want back to it.`);
  if (here && (await tryGit(here, ['ls-files', '--unmerged'])))
    throw blocked(`The worktree ${here.cwd} has conflicts that are not resolved. Resolve and stage them there.`);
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
  const before = await tipOf(home, record);
  const here = usedWorktree(home, record);
  if (!here) return next(before);
  const [paths, merging] = await Promise.all([uncommitted(here), commitOf(here, 'MERGE_HEAD')]);
  if (paths.length === 0 && !merging) return next(before);

  const staged = await git(here, ['write-tree']);
  try {
    // Whatever an agent staged of the furnished files must not go in.
    if (!merging) await git(here, ['reset', '--quiet']);
    await git(here, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], {
      input: joinWithNul(paths),
    });
    if (merging || !(await gitSucceeds(here, ['diff-index', '--quiet', '--cached', 'HEAD', '--'])))
      await git(await withIdentity(here), ['commit', '--quiet', '--file=-'], { input: message });
    return await next(await git(here, ['rev-parse', '--verify', 'HEAD']));
  } catch (error) {
    // A person's own merge, now concluded, would lose its second parent.
    if (!merging) {
      await git(here, ['reset', '--quiet', '--soft', before]);
      await git(here, ['read-tree', staged]);
    }
    throw error;
  }
}
