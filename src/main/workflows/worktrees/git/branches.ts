// Branch names are users' text. Git gets each behind `refs/…` or `--`, so none can pass for an option or a tag.
import { TarmacError } from '../../../../shared/errors.ts';
import { type GitContext, git, gitSucceeds, tryGit } from '../../../platform/processes/git.ts';

/** Of the branches that Tarmac names. */
export const BRANCH_PREFIX = 'tarmac/';

export const localRef = (branch: string): string => `refs/heads/${branch}`;
export const originRef = (branch: string): string => `refs/remotes/origin/${branch}`;

export async function checkBranchName(repo: GitContext, name: string): Promise<void> {
  const valid = !/^-|^(HEAD|@)$|\0/.test(name) && (await gitSucceeds(repo, ['check-ref-format', localRef(name)]));
  if (!valid) throw new TarmacError('invalid_input', `'${name.slice(0, 200)}' is not a valid name for a git branch`);
}

/** The commit of the first of `revisions` that exists. */
export async function resolveCommit(repo: GitContext, ...revisions: string[]): Promise<string | undefined> {
  for (const revision of revisions) {
    const commit = await tryGit(repo, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]);
    if (commit) return commit;
  }
  return undefined;
}

/** Undefined if the folder is on no branch. */
export const getCurrentBranch = async (repo: GitContext): Promise<string | undefined> =>
  (await tryGit(repo, ['symbolic-ref', '--quiet', 'HEAD']))?.replace(/^refs\/heads\//, '');

export const isAncestor = (repo: GitContext, earlier: string, later: string): Promise<boolean> =>
  gitSucceeds(repo, ['merge-base', '--is-ancestor', earlier, later]);

export async function listLocalBranches(repo: GitContext): Promise<string[]> {
  const listed = await git(repo, ['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads']);
  return listed.split('\n').filter(Boolean);
}

/** The folder in which a branch is checked out, if there is one. */
export const findBranchFolder = (repo: GitContext, branch: string): Promise<string | undefined> =>
  tryGit(repo, ['for-each-ref', '--format=%(worktreepath)', localRef(branch)]);
