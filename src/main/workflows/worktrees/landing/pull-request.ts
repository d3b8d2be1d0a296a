// Pushing a run's branch, and asking GitHub's own command for a pull request.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { messageOf } from '../../../../shared/errors.ts';
import { findProgram } from '../../../platform/processes/find-program.ts';
import { git, NO_GIT_LOCATION, tryGit } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { localRef } from '../git/branches.ts';
import type { WorktreeRecord } from '../lifecycle/create-and-remove.ts';
import { blocked, withAllCommitted } from './committing.ts';
import { baseCommits, checkoutPlace, isEmpty, unmergedWork } from './unmerged.ts';

const TIME_ALLOWED_MS = 10 * 60_000;
const MOST_LISTED_COMMITS = 50;
const NO_GH = 'gh, the GitHub command, is not installed';

export interface PullRequest {
  title: string;
  /** By default the subjects of the commits. The task and the project's notes may be private. */
  body?: string;
  draft?: boolean;
}

const findGh = (home: Home) => findProgram('gh', home.env.PATH);

async function pushObstacle(home: Home, record: WorktreeRecord): Promise<string | undefined> {
  const checkout = checkoutPlace(home, record);
  if (!(await tryGit(checkout, ['remote', 'get-url', 'origin']))) return `${checkout.cwd} has no remote called origin.`;
  return isEmpty(await unmergedWork(home, record)) ? `'${record.worktree.branch}' has no work to propose.` : undefined;
}

/** Why no pull request could be opened now, if none could. */
export const pullRequestObstacle = async (home: Home, record: WorktreeRecord): Promise<string | undefined> =>
  (await pushObstacle(home, record)) ?? (findGh(home) ? undefined : `${NO_GH}.`);

async function subjects(home: Home, record: WorktreeRecord, tip: string): Promise<string> {
  const checkout = checkoutPlace(home, record);
  const range = [tip, '--not', record.worktree.from, ...(await baseCommits(checkout, record.worktree))];
  const form = ['--no-show-signature', '--reverse', `--max-count=${MOST_LISTED_COMMITS}`, '--format=- %s'];
  return git(checkout, ['log', ...form, ...range, '--']);
}

/** The caller holds the worktree. Gives the pull request's address; asked again, it pushes what is new. */
export async function openPullRequest(home: Home, record: WorktreeRecord, request: PullRequest): Promise<string> {
  const { branch, base } = record.worktree;
  const obstacle = await pushObstacle(home, record);
  if (obstacle) throw blocked(obstacle);
  // The app has no terminal at which to ask for a password.
  const checkout = { ...checkoutPlace(home, record), overrides: { GIT_TERMINAL_PROMPT: '0' } };
  const push = (tip: string) =>
    git(checkout, ['push', '--quiet', 'origin', `${tip}:${localRef(branch)}`], { timeoutMs: TIME_ALLOWED_MS }).then(
      () => tip,
    );
  const tip = await withAllCommitted(home, record, request.title, push).catch((error) => {
    throw blocked(messageOf(error));
  });

  const unopened = (why: string) => blocked(`'${branch}' was pushed to origin, but no pull request was opened: ${why}`);
  const gh = findGh(home);
  if (!gh) throw unopened(`${NO_GH}.`);
  const flags = [`--head=${branch}`, ...(base ? [`--base=${base}`] : []), ...(request.draft ? ['--draft'] : [])];
  const words = [`--title=${request.title}`, `--body=${request.body ?? (await subjects(home, record, tip))}`];
  const env = { ...home.env, ...NO_GIT_LOCATION, GH_PROMPT_DISABLED: '1' };
  const said = await promisify(execFile)(gh, ['pr', 'create', ...flags, ...words], {
    cwd: checkout.cwd,
    env,
    timeout: TIME_ALLOWED_MS,
  }).then(
    ({ stdout }) => stdout,
    (error: Error & { stderr?: string }) => {
      if (error.stderr?.includes('already exists')) return error.stderr;
      throw unopened(error.stderr?.trim() || error.message);
    },
  );
  const url = said.match(/https?:\/\/\S+/g)?.at(-1);
  if (!url) throw unopened(`gh gave no address. It said: ${said.trim()}`);
  return url;
}
