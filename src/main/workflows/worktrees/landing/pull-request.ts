// Pushing a run's branch, and asking GitHub's own command for a pull request.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { messageOf } from '../../../../shared/errors.ts';
import { findProgram } from '../../../platform/processes/find-program.ts';
import { git, NO_GIT_LOCATION, tryGit } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { localRef } from '../git/branches.ts';
import type { WorktreeRecord } from '../lifecycle/create-and-remove.ts';
import { blockedError, withAllCommitted } from './commit.ts';
import { countUnmergedWork, getCheckoutContext, isWorkEmpty, resolveBaseCommits } from './unmerged.ts';

const NETWORK_TIMEOUT_MS = 10 * 60_000;
const MAX_LISTED_COMMITS = 50;
const NO_GH = 'gh, the GitHub command, is not installed';

export interface PullRequest {
  title: string;
  /** By default the subjects of the commits. The task and the project's notes may be private. */
  body?: string;
  draft?: boolean;
}

const findGh = (home: Home) => findProgram('gh', home.env.PATH);

async function findPushObstacle(home: Home, record: WorktreeRecord): Promise<string | undefined> {
  const checkout = getCheckoutContext(home, record);
  if (!(await tryGit(checkout, ['remote', 'get-url', 'origin']))) return `${checkout.cwd} has no remote called origin.`;
  return isWorkEmpty(await countUnmergedWork(home, record))
    ? `'${record.worktree.branch}' has no work to propose.`
    : undefined;
}

/** Why no pull request could be opened now, if none could. */
export const findPullRequestObstacle = async (home: Home, record: WorktreeRecord): Promise<string | undefined> =>
  (await findPushObstacle(home, record)) ?? (findGh(home) ? undefined : `${NO_GH}.`);

async function listCommitSubjects(home: Home, record: WorktreeRecord, tip: string): Promise<string> {
  const checkout = getCheckoutContext(home, record);
  const range = [tip, '--not', record.worktree.from, ...(await resolveBaseCommits(checkout, record.worktree))];
  const form = ['--no-show-signature', '--reverse', `--max-count=${MAX_LISTED_COMMITS}`, '--format=- %s'];
  return git(checkout, ['log', ...form, ...range, '--']);
}

/** The caller holds the worktree. Returns the pull request's address; asked again, it pushes what is new. */
export async function openPullRequest(home: Home, record: WorktreeRecord, request: PullRequest): Promise<string> {
  const { branch, base } = record.worktree;
  const obstacle = await findPushObstacle(home, record);
  if (obstacle) throw blockedError(obstacle);
  // The app has no terminal at which to ask for a password.
  const checkout = { ...getCheckoutContext(home, record), overrides: { GIT_TERMINAL_PROMPT: '0' } };
  const push = (tip: string) =>
    git(checkout, ['push', '--quiet', 'origin', `${tip}:${localRef(branch)}`], { timeoutMs: NETWORK_TIMEOUT_MS }).then(
      () => tip,
    );
  const tip = await withAllCommitted(home, record, request.title, push).catch((error) => {
    throw blockedError(messageOf(error));
  });

  const unopened = (reason: string) =>
    blockedError(`'${branch}' was pushed to origin, but no pull request was opened: ${reason}`);
  const gh = findGh(home);
  if (!gh) throw unopened(`${NO_GH}.`);
  const flags = [`--head=${branch}`, ...(base ? [`--base=${base}`] : []), ...(request.draft ? ['--draft'] : [])];
  const textFlags = [
    `--title=${request.title}`,
    `--body=${request.body ?? (await listCommitSubjects(home, record, tip))}`,
  ];
  const env = { ...home.env, ...NO_GIT_LOCATION, GH_PROMPT_DISABLED: '1' };
  const output = await promisify(execFile)(gh, ['pr', 'create', ...flags, ...textFlags], {
    cwd: checkout.cwd,
    env,
    timeout: NETWORK_TIMEOUT_MS,
  }).then(
    ({ stdout }) => stdout,
    (error: Error & { stderr?: string }) => {
      if (error.stderr?.includes('already exists')) return error.stderr;
      throw unopened(error.stderr?.trim() || error.message);
    },
  );
  const url = output.match(/https?:\/\/\S+/g)?.at(-1);
  if (!url) throw unopened(`gh gave no address. It said: ${output.trim()}`);
  return url;
}
