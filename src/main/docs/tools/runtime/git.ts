import { TarmacError } from '../../../../shared/errors.ts';
import { MB } from '../../../../shared/limits.ts';
import { runGit } from '../../../platform/processes/git.ts';
import type { ProjectContext } from './define-tool.ts';

// Reading a repository must not run a program that its git config names.
const NO_EXTERNAL_PROGRAMS = ['-c', 'core.fsmonitor=false', '-c', 'log.showSignature=false'];
const MAX_OUTPUT_BYTES = 64 * MB;

/** Git's standard output. Undefined if git fails, as it does outside a repository, or is not installed. */
export async function readGitOutput(
  { project, home }: ProjectContext,
  args: string[],
  input?: string,
): Promise<string | undefined> {
  // In a hook of `git commit -a`, GIT_INDEX_FILE names a temporary index that holds what will be committed.
  const location = { cwd: project.root, env: home.env, overrides: { GIT_INDEX_FILE: home.env.GIT_INDEX_FILE } };
  const result = await runGit(location, [...NO_EXTERNAL_PROGRAMS, ...args], {
    input,
    maxBytes: MAX_OUTPUT_BYTES,
  }).catch(() => undefined);
  if (result?.overflowed) {
    const problem = `git ${args[0]} printed over the limit of ${MAX_OUTPUT_BYTES / MB} MB`;
    throw new TarmacError('io_error', problem, 'Take the work in smaller parts.');
  }
  return result?.code === 0 ? result.stdout : undefined;
}
