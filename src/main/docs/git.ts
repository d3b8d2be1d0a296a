import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { MB } from '../../shared/limits.ts';
import type { Project } from './project.ts';

// Looking must not start a program that the repository's config names, nor rewrite its index.
const ONLY_LOOK = ['--no-optional-locks', '-c', 'core.fsmonitor=false', '-c', 'log.showSignature=false'];

/** What git prints in the project, byte for byte; undefined if it fails, as it does outside a repository. */
export function gitOutput(
  { root }: Project,
  env: NodeJS.ProcessEnv,
  args: string[],
  input = '',
): Promise<Buffer | undefined> {
  const running = promisify(execFile)('git', [...ONLY_LOOK, ...args], {
    cwd: root,
    // A hook's GIT_DIR would make git take the project for the top of the repository.
    env: { ...env, GIT_DIR: undefined, GIT_WORK_TREE: undefined },
    encoding: 'buffer',
    maxBuffer: 1024 * MB,
  });
  running.child.stdin?.on('error', () => {}).end(input);
  return running.then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}
