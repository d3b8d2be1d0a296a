// Branch names are users' text. Git gets each behind `refs/…` or `--`, so none can pass for an option or a tag.
import { TarmacError } from '../../../../shared/errors.ts';
import { type GitContext, git, gitSucceeds, tryGit } from '../../../platform/processes/git.ts';

/** Of the branches that Tarmac names. */
export const OWN_PREFIX = 'tarmac/';

export const localRef = (branch: string): string => `refs/heads/${branch}`;
export const originRef = (branch: string): string => `refs/remotes/origin/${branch}`;

export async function checkBranchName(place: GitContext, name: string): Promise<void> {
  const valid = !/^-|^(HEAD|@)$|\0/.test(name) && (await gitSucceeds(place, ['check-ref-format', localRef(name)]));
  if (!valid) throw new TarmacError('invalid_input', `'${name.slice(0, 200)}' is not a valid name for a git branch`);
}

/** The commit of the first of `revisions` that exists. */
export async function commitOf(place: GitContext, ...revisions: string[]): Promise<string | undefined> {
  for (const revision of revisions) {
    const commit = await tryGit(place, [
      'rev-parse',
      '--verify',
      '--quiet',
      '--end-of-options',
      `${revision}^{commit}`,
    ]);
    if (commit) return commit;
  }
  return undefined;
}

/** Undefined if the folder is on no branch. */
export const currentBranch = async (place: GitContext): Promise<string | undefined> =>
  (await tryGit(place, ['symbolic-ref', '--quiet', 'HEAD']))?.replace(/^refs\/heads\//, '');

export const isAncestor = (place: GitContext, earlier: string, later: string): Promise<boolean> =>
  gitSucceeds(place, ['merge-base', '--is-ancestor', earlier, later]);

export async function localBranches(place: GitContext): Promise<string[]> {
  const listed = await git(place, ['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads']);
  return listed.split('\n').filter(Boolean);
}

/** The folder in which a branch is checked out, if there is one. */
export const folderOfBranch = (place: GitContext, branch: string): Promise<string | undefined> =>
  tryGit(place, ['for-each-ref', '--format=%(worktreepath)', localRef(branch)]);
