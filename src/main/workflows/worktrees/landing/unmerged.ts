// Whether a worktree or its branch holds work that exists nowhere else.
import type { Worktree } from '../../../../shared/run/worktree.ts';
import { type GitContext, git, tryGit } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { commitOf, localRef, originRef } from '../git/branches.ts';
import { uncommitted } from '../git/uncommitted.ts';
import { isMade, type WorktreeRecord } from '../lifecycle/create-and-remove.ts';

export interface UnmergedWork {
  commits: number;
  /** Files that are changed and not committed. */
  files: number;
}

export const isEmpty = ({ commits, files }: UnmergedWork): boolean => commits + files === 0;

export const checkoutPlace = (home: Home, { worktree }: WorktreeRecord): GitContext => ({
  cwd: worktree.checkout,
  env: home.env,
});

/** Undefined if it is gone or half made. One whose `setup` failed counts, since a person may have worked in it. */
export const usedWorktree = (home: Home, { cwd }: WorktreeRecord): GitContext | undefined =>
  isMade(cwd) ? { cwd, env: home.env } : undefined;

export const distinct = (commits: (string | undefined)[]): string[] => [
  ...new Set(commits.filter((commit) => commit !== undefined)),
];

/** Where the work would be once it is merged: the base branch, here and at origin. */
export const baseRefs = ({ base }: Worktree): string[] => (base ? [localRef(base), originRef(base)] : ['HEAD']);

export const baseCommits = async (checkout: GitContext, worktree: Worktree): Promise<string[]> =>
  distinct(await Promise.all(baseRefs(worktree).map((ref) => commitOf(checkout, ref))));

/** As after a squash or a rebase elsewhere: the commits are not in `base`, but all that they change is. */
async function addsNothing(place: GitContext, base: string, tip: string): Promise<boolean> {
  const merged = await tryGit(place, ['merge-tree', '--write-tree', base, tip]);
  return merged !== undefined && merged === (await tryGit(place, ['rev-parse', `${base}^{tree}`]));
}

/** How many commits lead from `from` to `tips` and are in none of `bases`. */
export async function unmergedCommits(
  checkout: GitContext,
  from: string,
  tips: string[],
  bases: string[],
): Promise<number> {
  if (tips.every((tip) => tip === from)) return 0;
  const range = [...tips, '--not', from, ...bases];
  const commits = Number(await git(checkout, ['rev-list', '--count', '--ignore-missing', ...range]));
  for (const base of commits > 0 ? bases : [])
    if ((await Promise.all(tips.map((tip) => addsNothing(checkout, base, tip)))).every(Boolean)) return 0;
  return commits;
}

/** Throws if git cannot tell. */
export async function unmergedWork(home: Home, record: WorktreeRecord): Promise<UnmergedWork> {
  const [checkout, here] = [checkoutPlace(home, record), usedWorktree(home, record)];
  const { worktree } = record;
  // An agent may have left the branch and committed elsewhere.
  const tips = await Promise.all([commitOf(checkout, localRef(worktree.branch)), here && commitOf(here, 'HEAD')]);
  return {
    commits: await unmergedCommits(checkout, worktree.from, distinct(tips), await baseCommits(checkout, worktree)),
    files: here ? (await uncommitted(here)).length : 0,
  };
}
