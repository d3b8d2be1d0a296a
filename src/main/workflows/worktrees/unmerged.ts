// Whether a worktree or its branch holds work that exists nowhere else.
import { askGit, type GitPlace, git } from '../../platform/git.ts';
import type { Home } from '../../platform/home.ts';
import { commitOf, localRef, originRef } from './branches.ts';
import { isMade, marker, type WorktreeRecord } from './making.ts';
import { uncommitted } from './uncommitted.ts';

export interface UnmergedWork {
  commits: number;
  /** Files that are changed and not committed. */
  files: number;
}

/** As after a squash or a rebase elsewhere: the commits are not in `base`, but all that they change is. */
async function addsNothing(place: GitPlace, base: string, tip: string): Promise<boolean> {
  const merged = await askGit(place, ['merge-tree', '--write-tree', base, tip]);
  return merged !== undefined && merged === (await askGit(place, ['rev-parse', `${base}^{tree}`]));
}

/** Throws if git cannot tell. */
export async function unmergedWork(home: Home, { cwd, worktree }: WorktreeRecord): Promise<UnmergedWork> {
  const { branch, base, from } = worktree;
  const checkout = { cwd: worktree.checkout, env: home.env };
  const here = isMade(cwd) ? { cwd, env: home.env } : undefined;
  // Before its set-up has finished, no node has worked in it.
  const files = here && !marker(cwd, 'needs-setup').isSet() ? (await uncommitted(here)).paths.length : 0;

  const existing = async (commits: (Promise<string | undefined> | undefined)[]) => [
    ...new Set((await Promise.all(commits)).filter((commit) => commit !== undefined)),
  ];
  // An agent may have left the branch and committed elsewhere.
  const tips = await existing([commitOf(checkout, localRef(branch)), here && commitOf(here, 'HEAD')]);
  const bases = await existing(
    (base ? [localRef(base), originRef(base)] : ['HEAD']).map((ref) => commitOf(checkout, ref)),
  );
  if (tips.length === 0) return { commits: 0, files };
  const commits = Number(
    await git(checkout, ['rev-list', '--count', '--ignore-missing', ...tips, '--not', from, ...bases]),
  );
  if (commits === 0) return { commits, files };
  for (const commit of bases) {
    const absorbed = await Promise.all(tips.map((tip) => addsNothing(checkout, commit, tip)));
    if (absorbed.every(Boolean)) return { commits: 0, files };
  }
  return { commits, files };
}

export const isEmpty = ({ commits, files }: UnmergedWork): boolean => commits + files === 0;
