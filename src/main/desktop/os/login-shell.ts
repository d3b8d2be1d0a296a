// Started from the Dock, an app has almost no PATH. The login shell knows where the user's programs are.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { messageOf } from '../../../shared/errors.ts';
import { MB } from '../../../shared/limits.ts';
import { loginShell } from '../../platform/processes/bash.ts';
import { findCommand } from '../../platform/processes/find-program.ts';
import { OWN_PROCESS_GROUP, signalProcessGroup } from '../../platform/processes/process-group.ts';

const SHELL_TIMEOUT_MS = 5000;
/** Not copied: variables that describe the shell's own process, and the home that this app has already locked. */
const IGNORED_VARIABLES = /^(_|PWD|OLDPWD|SHLVL|TARMAC_HOME|ELECTRON_RUN_AS_NODE)$/;

/**
 * Runs `env -0` in the login shell. Markers delimit its output, since start-up files may print text of their own, or
 * start a server that keeps the pipe open.
 */
function dumpShellEnv(env: NodeJS.ProcessEnv, timeoutMs: number): Promise<string> {
  const shellName = env.SHELL || loginShell() || '/bin/sh';
  const shell = findCommand(shellName, env.PATH);
  if (!shell) throw new Error(`${shellName} was not found`);
  const marker = randomUUID();
  const script = `echo ${marker}; /usr/bin/env -0; echo ${marker}`;
  const child = spawn(shell, ['-i', '-l', '-c', script], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
    ...OWN_PROCESS_GROUP,
  });
  let timer: NodeJS.Timeout;
  return new Promise<string>((resolve, reject) => {
    function abort(reason: string): void {
      // An interactive shell ignores SIGTERM.
      if (child.pid) signalProcessGroup(child.pid, 'SIGKILL');
      reject(new Error(`${shell} ${reason}`));
    }
    let output = '';
    timer = setTimeout(() => abort(`took over ${timeoutMs / 1000} s`), timeoutMs);
    child.on('error', reject).on('close', () => reject(new Error(`${shell} did not print it`)));
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      const [, listing = '', after] = output.split(`${marker}\n`);
      if (after !== undefined) resolve(listing);
      else if (output.length > 4 * MB) abort('printed over 4 MB');
    });
  }).finally(() => {
    clearTimeout(timer);
    child.stdout.destroy();
  });
}

/** Returns the variables to merge into `env`. Empty if the shell fails, and on Windows, where apps already get them. */
export async function readLoginShellEnv(
  env: NodeJS.ProcessEnv,
  timeoutMs = SHELL_TIMEOUT_MS,
): Promise<NodeJS.ProcessEnv> {
  if (process.platform === 'win32') return {};
  try {
    const entries = (await dumpShellEnv(env, timeoutMs)).split('\0').map((entry) => entry.split(/=(.*)/s, 2));
    const shellEnv = Object.fromEntries(entries.filter(([name]) => name && !IGNORED_VARIABLES.test(name)));
    // A profile may set PATH afresh, and lose what a terminal that started the app had added.
    const folders = [shellEnv.PATH, env.PATH].flatMap((list) => list?.split(path.delimiter) ?? []);
    return { ...shellEnv, PATH: [...new Set(folders)].join(path.delimiter) };
  } catch (error) {
    console.error(`The login shell's environment was not read, so some programs may not be found: ${messageOf(error)}`);
    return {};
  }
}
