// Started from the Dock, an app has almost no PATH. The login shell knows where the user's programs are.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { messageOf } from '../../shared/errors.ts';
import { MB } from '../../shared/limits.ts';
import { loginShell } from '../platform/processes/bash.ts';
import { findCommand } from '../platform/processes/find-program.ts';
import { OWN_PROCESS_GROUP, signalProcessGroup } from '../platform/processes/process-group.ts';

const PATIENCE_MS = 5000;
/** Those of the shell's own process, and the home that this app has already claimed. */
const NOT_TAKEN = /^(_|PWD|OLDPWD|SHLVL|TARMAC_HOME|ELECTRON_RUN_AS_NODE)$/;

/** What `env -0` prints. Start-up files may print anything before and after it, or leave a server holding the pipe. */
function askShell(env: NodeJS.ProcessEnv, patienceMs: number): Promise<string> {
  const named = env.SHELL || loginShell() || '/bin/sh';
  const shell = findCommand(named, env.PATH);
  if (!shell) throw new Error(`${named} was not found`);
  const mark = randomUUID();
  const script = `echo ${mark}; /usr/bin/env -0; echo ${mark}`;
  const child = spawn(shell, ['-i', '-l', '-c', script], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
    ...OWN_PROCESS_GROUP,
  });
  let timer: NodeJS.Timeout;
  return new Promise<string>((resolve, reject) => {
    function giveUp(why: string): void {
      // An interactive shell ignores SIGTERM.
      if (child.pid) signalProcessGroup(child.pid, 'SIGKILL');
      reject(new Error(`${shell} ${why}`));
    }
    let printed = '';
    timer = setTimeout(() => giveUp(`took over ${patienceMs / 1000} s`), patienceMs);
    child.on('error', reject).on('close', () => reject(new Error(`${shell} did not print it`)));
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      printed += text;
      const [, listing = '', after] = printed.split(`${mark}\n`);
      if (after !== undefined) resolve(listing);
      else if (printed.length > 4 * MB) giveUp('printed over 4 MB');
    });
  }).finally(() => {
    clearTimeout(timer);
    child.stdout.destroy();
  });
}

/** The variables to lay over `env`. None if the shell cannot be read, and none on Windows, whose apps have them all. */
export async function loginShellEnv(env: NodeJS.ProcessEnv, patienceMs = PATIENCE_MS): Promise<NodeJS.ProcessEnv> {
  if (process.platform === 'win32') return {};
  try {
    const entries = (await askShell(env, patienceMs)).split('\0').map((entry) => entry.split(/=(.*)/s, 2));
    const found = Object.fromEntries(entries.filter(([name]) => name && !NOT_TAKEN.test(name)));
    // A profile may set PATH afresh, and lose what a terminal that started the app had added.
    const folders = [found.PATH, env.PATH].flatMap((list) => list?.split(path.delimiter) ?? []);
    return { ...found, PATH: [...new Set(folders)].join(path.delimiter) };
  } catch (error) {
    console.error(`The login shell's environment was not read, so some programs may not be found: ${messageOf(error)}`);
    return {};
  }
}
