import { TarmacError } from '../../shared/errors.ts';
import { MB } from '../../shared/limits.ts';
import { runGit } from '../platform/processes/git.ts';
import type { Visit } from './tool.ts';

// Looking must not start a program that the repository's config names.
const ONLY_LOOK = ['-c', 'core.fsmonitor=false', '-c', 'log.showSignature=false'];
const MOST_PRINTED = 64 * MB;

/** What git prints in the project; undefined if it fails, as it does outside a repository or where there is no git. */
export async function gitOutput({ project, home }: Visit, args: string[], input?: string): Promise<string | undefined> {
  // `git commit -a` shows its hooks an index of their own.
  const place = { cwd: project.root, env: home.env, overrides: { GIT_INDEX_FILE: home.env.GIT_INDEX_FILE } };
  const result = await runGit(place, [...ONLY_LOOK, ...args], { input, maxBytes: MOST_PRINTED }).catch(() => undefined);
  if (result?.overflowed) {
    const problem = `git ${args[0]} printed over the limit of ${MOST_PRINTED / MB} MB`;
    throw new TarmacError('io_error', problem, 'Take the work in smaller parts.');
  }
  return result?.code === 0 ? result.stdout : undefined;
}
