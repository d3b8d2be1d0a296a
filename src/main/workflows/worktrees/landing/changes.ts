import { TarmacError } from '../../../../shared/errors.ts';
import type { ChangedFile, Changes } from '../../../../shared/run/changes.ts';
import { type GitContext, git, splitOnNul, tryGit } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import type { Run } from '../../engine/run/run.ts';
import { commitOf, localRef } from '../git/branches.ts';
import { diffTrees, type Patches } from '../git/diff.ts';
import { isMade } from '../lifecycle/create-and-remove.ts';
import { snapshot, startCommitOf, withSnapshots } from '../lifecycle/snapshots.ts';
import { baseCommits } from './unmerged.ts';

/** The run's starting commit; where its branch left the base, for all that a merge would bring; or a snapshot. */
type Since = 'start' | 'base' | { tree: string };

async function withoutContents(place: GitContext, from: string, paths: string[]): Promise<ChangedFile[]> {
  if (paths.length === 0) return [];
  const earlier = new Set(splitOnNul(await git(place, ['ls-tree', '-r', '-z', '--name-only', from])));
  const unknown = { additions: 0, deletions: 0, omitted: 'too_large' } as const;
  return paths.map((path) => ({ path, status: earlier.has(path) ? 'modified' : 'added', ...unknown }));
}

/** Undefined for a run that has not begun work in a repository. Once a worktree is gone, its branch stands for it. */
export async function changesOf(home: Home, run: Run, since: Since, patches: Patches): Promise<Changes | undefined> {
  const { id, cwd, worktree } = run.record;
  const { landed, landedCommit } = run.state;
  const start = startCommitOf(run);
  if (!start) return undefined;
  const gone = worktree && (landed || !isMade(cwd)) ? worktree : undefined;
  const place = await withSnapshots(home, id, { cwd: gone?.checkout ?? cwd, env: home.env });
  const tip = await commitOf(place, gone ? (landedCommit ?? localRef(gone.branch)) : 'HEAD');
  if (!tip) throw new TarmacError('not_found', `The run's commits are no longer in ${place.cwd}`);

  let from = typeof since === 'object' ? since.tree : start;
  if (since === 'base' && worktree && !landed) {
    const bases = await baseCommits({ ...place, cwd: worktree.checkout }, worktree);
    from = (await tryGit(place, ['merge-base', tip, worktree.from, ...bases])) ?? start;
  }
  const { tree, oversized } = gone ? { tree: tip, oversized: [] } : await snapshot(home, id, place);
  const apart = await withoutContents(place, from, oversized);
  return diffTrees({ place, from, to: tree }, apart, patches);
}
