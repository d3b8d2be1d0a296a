import { TarmacError } from '../../../../shared/errors.ts';
import type { ChangedFile, Changes } from '../../../../shared/run/changes.ts';
import { type GitContext, git, splitOnNul, tryGit } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import type { Run } from '../../engine/run/run.ts';
import { localRef, resolveCommit } from '../git/branches.ts';
import { diffTrees, type Patches } from '../git/diff.ts';
import { isWorktreeCreated } from '../lifecycle/create-and-remove.ts';
import { getStartCommit, takeSnapshot, withSnapshots } from '../lifecycle/snapshots.ts';
import { resolveBaseCommits } from './unmerged.ts';

/** The run's starting commit; where its branch left the base, for all that a merge would bring; or a snapshot. */
type Since = 'start' | 'base' | { tree: string };

async function describeOversized(repo: GitContext, from: string, paths: string[]): Promise<ChangedFile[]> {
  if (paths.length === 0) return [];
  const earlier = new Set(splitOnNul(await git(repo, ['ls-tree', '-r', '-z', '--name-only', from])));
  const unknown = { additions: 0, deletions: 0, omitted: 'too_large' } as const;
  return paths.map((path) => ({ path, status: earlier.has(path) ? 'modified' : 'added', ...unknown }));
}

/** Undefined for a run that has not begun work in a repository. Once a worktree is gone, its branch stands for it. */
export async function readChanges(home: Home, run: Run, since: Since, patches: Patches): Promise<Changes | undefined> {
  const { id, cwd, worktree } = run.record;
  const { landed, landedCommit } = run.state;
  const start = getStartCommit(run);
  if (!start) return undefined;
  const gone = worktree && (landed || !isWorktreeCreated(cwd)) ? worktree : undefined;
  const repo = await withSnapshots(home, id, { cwd: gone?.checkout ?? cwd, env: home.env });
  const tip = await resolveCommit(repo, gone ? (landedCommit ?? localRef(gone.branch)) : 'HEAD');
  if (!tip) throw new TarmacError('not_found', `The run's commits are no longer in ${repo.cwd}`);

  let from = typeof since === 'object' ? since.tree : start;
  if (since === 'base' && worktree && !landed) {
    const bases = await resolveBaseCommits({ ...repo, cwd: worktree.checkout }, worktree);
    from = (await tryGit(repo, ['merge-base', tip, worktree.from, ...bases])) ?? start;
  }
  const { tree, oversized } = gone ? { tree: tip, oversized: [] } : await takeSnapshot(home, id, repo);
  const oversizedFiles = await describeOversized(repo, from, oversized);
  return diffTrees({ repo, from, to: tree }, oversizedFiles, patches);
}
