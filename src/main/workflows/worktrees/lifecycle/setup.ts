import path from 'node:path';
import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { runProcess } from '../../engine/execution/process.ts';
import type { DriveContext } from '../../engine/ports/node-runner.ts';

const SETUP_TIMEOUT_MS = 20 * 60_000;

/** Runs a repository's `setup` in the run's worktree, with all that it prints going to a log. */
export async function runSetup(command: string, drive: DriveContext): Promise<void> {
  const { bash, env, logs } = drive.workspace;
  // No node's log has a dot in its name.
  const logFile = path.join(logs, 'worktree.setup.log');
  await drive.commit(() => [{ type: 'setup_started', data: { command } }]);
  const program = {
    command: 'bash',
    file: bash,
    args: ['-ec', `exec >&2; ${command}`],
    env,
    advice: 'Install bash.',
    timeoutMs: SETUP_TIMEOUT_MS,
  };

  const { failure } = await runProcess(program, { ...drive, logFile }).catch((failure: unknown) => ({ failure }));
  if (failure)
    throw new TarmacError('io_error', `The repository's setup failed: ${messageOf(failure)}\nIts log is ${logFile}`);
}
