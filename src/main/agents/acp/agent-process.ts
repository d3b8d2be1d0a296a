import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import spawn from 'cross-spawn';
import { messageOf } from '../../../shared/errors.ts';
import { formatLogPart } from '../../../shared/run/log.ts';
import { withTimeout } from '../../platform/async/with-timeout.ts';
import { isFolder } from '../../platform/files/read.ts';
import { findCommand } from '../../platform/processes/find-program.ts';
import { killProcessGroup, OWN_PROCESS_GROUP } from '../../platform/processes/process-group.ts';
import { NO_CWD_SEARCH } from '../../platform/system/windows-env.ts';
import { NodeError, type SessionRequest } from '../../workflows/index.ts';
import type { AgentCommand } from '../catalog/find-agents.ts';

export interface AgentProcess {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Resolves to how it ended, as `exit 1` or `signal SIGKILL`. */
  ended: Promise<string>;
  /** The end of what it printed on stderr. Call this only after the agent has ended. */
  stderrTail(): Promise<string>;
  /** Resolves once the agent and all that it started are gone. */
  end(): Promise<void>;
}

const MAX_STDERR_TAIL_CHARACTERS = 2000;
const EXIT_TIMEOUT_MS = 3000;
/** How long to wait for the rest once an agent has exited or closed a stream. These events arrive in any order. */
export const EXIT_GRACE_MS = 2000;

export async function startAgent(
  { command, args = [], env }: AgentCommand,
  request: SessionRequest,
): Promise<AgentProcess> {
  const { cwd } = request;
  const options = { cwd, env: { ...NO_CWD_SEARCH, ...request.env, ...env }, ...OWN_PROCESS_GROUP };
  function createStartError(cause: string): NodeError {
    const advice = 'Check its entry under "agents" in the config.';
    const message = `The agent '${request.agent}' could not be started: ${cause}. ${advice}`;
    return new NodeError(isFolder(cwd) ? message : `The folder ${cwd} is gone`, 'FATAL');
  }
  const file = findCommand(command, options.env.PATH, cwd);
  if (!file) throw createStartError(`its command '${command}' was not found, or is not executable`);
  // On Windows, npm's programs are `.cmd` files, which Node's own `spawn` refuses.
  const child = spawn(file, args, options) as ChildProcessWithoutNullStreams;
  const { pid } = child;
  if (pid === undefined) throw createStartError(messageOf((await once(child, 'error'))[0]));

  const exited = request.onSpawn(pid);
  const ended = new Promise<string>((resolve) => {
    child.once('exit', (code, signal) => resolve(signal ? `signal ${signal}` : `exit ${code}`));
    // On Windows, this comes in place of the exit if the program is missing.
    child.on('error', (error) => resolve(messageOf(error)));
  });
  // A write to a dead agent fails; `ended` says why.
  child.stdin.on('error', () => {});
  // Agents are chatty on stderr, and it is no sign of failure.
  let tail = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    tail = (tail + text).slice(-MAX_STDERR_TAIL_CHARACTERS);
    request.log(formatLogPart({ kind: 'stderr', text }));
  });
  const drained = new Promise((resolve) => child.stderr.once('close', resolve));

  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stderr: child.stderr,
    ended,
    stderrTail: () => withTimeout(EXIT_GRACE_MS, drained).then(() => tail.trim()),
    async end() {
      child.stdin.end();
      await withTimeout(EXIT_TIMEOUT_MS, ended);
      // Even after a clean exit, a command that the agent began may still be running.
      await killProcessGroup(pid);
      exited();
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    },
  };
}
