// Installs a ready-made agent into Tarmac's home, with the user's own npm.
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import spawn from 'cross-spawn';
import { TarmacError } from '../../shared/errors.ts';
import { isObject } from '../../shared/objects.ts';
import { setAwakeTimeout } from '../platform/async/awake-timer.ts';
import { readConfigFile } from '../platform/config/config.ts';
import { acquireLock } from '../platform/files/lock.ts';
import { removeTree } from '../platform/files/remove-tree.ts';
import { findCommand } from '../platform/processes/find-program.ts';
import { killProcessGroup, OWN_PROCESS_GROUP } from '../platform/processes/process-group.ts';
import type { Home } from '../platform/system/home.ts';
import { installFolder, programsIn, type ReadyMade } from './ready-made.ts';

const PATIENCE_MS = 20 * 60_000;
const QUOTED_CHARACTERS = 2000;

/** Gives what went wrong, if anything did. */
async function runNpm(npm: string, args: string[], cwd: string, env: NodeJS.ProcessEnv, signal?: AbortSignal) {
  const child = spawn(npm, args, { cwd, env, stdio: ['ignore', 'ignore', 'pipe'], ...OWN_PROCESS_GROUP });
  let tail = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    tail = (tail + text).slice(-QUOTED_CHARACTERS);
  });
  let stopped: string | undefined;
  const stop = (why: string) => {
    stopped = why;
    if (child.pid) void killProcessGroup(child.pid);
  };
  const abort = () => stop('it was stopped');
  const timer = setAwakeTimeout(PATIENCE_MS, () => stop(`it took over ${PATIENCE_MS / 60_000} minutes`));
  signal?.addEventListener('abort', abort);
  try {
    const [code] = await once(child, 'close');
    return stopped ?? (code === 0 ? undefined : tail.trim() || `npm ended with exit ${code}`);
  } finally {
    timer.clear();
    signal?.removeEventListener('abort', abort);
  }
}

export const isCurrent = (home: Home, name: string, { package: id, version }: ReadyMade): boolean => {
  const { dependencies } = readConfigFile(path.join(installFolder(home, name), 'package.json')) ?? {};
  return isObject(dependencies) && dependencies[id] === version;
};

/** The agent appears whole or not at all, and an older copy stays until the new one is there. */
export async function install(home: Home, name: string, agent: ReadyMade, signal?: AbortSignal): Promise<void> {
  const wanted = `${agent.package}@${agent.version}`;
  const npm = findCommand('npm', home.env.PATH);
  if (!npm)
    throw new TarmacError(
      'unavailable',
      `Installing ${wanted} needs npm, which is not on PATH. It comes with Node.js.`,
    );
  const lock = await acquireLock(home.path('locks', `install-${name}`), 200);
  if (!lock) throw new TarmacError('conflict', `Another Tarmac process is installing ${name}`);

  const staging = installFolder(home, `.${name}`);
  try {
    await removeTree(staging);
    fs.mkdirSync(staging, { recursive: true, mode: 0o700 });
    // opencode's script puts its program in place. Newer versions of npm run a script only if it is listed.
    const manifest = {
      private: true,
      dependencies: { [agent.package]: agent.version },
      allowScripts: { [agent.package]: true },
    };
    fs.writeFileSync(path.join(staging, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
    // The programs for each platform are optional dependencies.
    const args = ['install', '--prefix', staging, '--global=false', '--include=optional', '--no-audit', '--no-fund'];
    const failure =
      (await runNpm(npm, args, staging, home.env, signal)) ??
      (findCommand(agent.program, programsIn(staging)) ? undefined : `it has no program ${agent.program}`);
    if (failure) throw new TarmacError('unavailable', `${wanted} could not be installed: ${failure}`);
    await removeTree(installFolder(home, name));
    fs.renameSync(staging, installFolder(home, name));
  } finally {
    await removeTree(staging).finally(lock.release);
  }
}
