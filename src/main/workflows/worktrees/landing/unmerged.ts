// Whether a worktree or its branch holds work that exists nowhere else.
import type { Worktree } from '../../../../shared/run/worktree.ts';
import { type GitContext, git, tryGit } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { localRef, originRef, resolveCommit } from '../git/branches.ts';
import { listUncommitted } from '../git/uncommitted.ts';
import { isWorktreeCreated, type WorktreeRecord } from '../lifecycle/create-and-remove.ts';

export interface UnmergedWork {
  commits: number;
  /** Files that are changed and not committed. */
  files: number;
}

export const isWorkEmpty = ({ commits, files }: UnmergedWork): boolean => commits + files === 0;

export const getCheckoutContext = (home: Home, { worktree }: WorktreeRecord): GitContext => ({
  cwd: worktree.checkout,
  env: home.env,
});

/** Undefined if it is gone or half made. One whose `setup` failed counts, since a person may have worked in it. */
export const getWorktreeContext = (home: Home, { cwd }: WorktreeRecord): GitContext | undefined =>
  isWorktreeCreated(cwd) ? { cwd, env: home.env } : undefined;

export const distinct = (commits: (string | undefined)[]): string[] => [
  ...new Set(commits.filter((commit) => commit !== undefined)),
];

/** Where the work would be once it is merged: the base branch, here and at origin. */
export const getBaseRefs = ({ base }: Worktree): string[] => (base ? [localRef(base), originRef(base)] : ['HEAD']);

export const resolveBaseCommits = async (checkout: GitContext, worktree: Worktree): Promise<string[]> =>
  distinct(await Promise.all(getBaseRefs(worktree).map((ref) => resolveCommit(checkout, ref))));

/** As after a squash or a rebase elsewhere: the commits are not in `base`, but all that they change is. */
async function addsNothing(repo: GitContext, base: string, tip: string): Promise<boolean> {
  const merged = await tryGit(repo, ['merge-tree', '--write-tree', base, tip]);
  return merged !== undefined && merged === (await tryGit(repo, ['rev-parse', `${base}^{tree}`]));
}

/** How many commits lead from `from` to `tips` and are in none of `bases`. */
export async function countUnmergedCommits(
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
export async function countUnmergedWork(home: Home, record: WorktreeRecord): Promise<UnmergedWork> {
  const [checkout, inWorktree] = [getCheckoutContext(home, record), getWorktreeContext(home, record)];
  const { worktree } = record;
  // An agent may have left the branch and committed elsewhere.
  const tips = await Promise.all([
    resolveCommit(checkout, localRef(worktree.branch)),
    inWorktree && resolveCommit(inWorktree, 'HEAD'),
  ]);
  return {
    commits: await countUnmergedCommits(
      checkout,
      worktree.from,
      distinct(tips),
      await resolveBaseCommits(checkout, worktree),
    ),
    files: inWorktree ? (await listUncommitted(inWorktree)).length : 0,
  };
}
