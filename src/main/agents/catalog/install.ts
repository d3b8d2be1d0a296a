// Installs a ready-made agent into Tarmac's home, with the user's own npm.
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import spawn from 'cross-spawn';
import { TarmacError } from '../../../shared/errors.ts';
import { isObject } from '../../../shared/objects.ts';
import { setAwakeTimeout } from '../../platform/async/awake-timer.ts';
import { readConfigFile } from '../../platform/config/config.ts';
import { acquireLock } from '../../platform/files/lock.ts';
import { removeTree } from '../../platform/files/remove-tree.ts';
import { findCommand } from '../../platform/processes/find-program.ts';
import { killProcessGroup, OWN_PROCESS_GROUP } from '../../platform/processes/process-group.ts';
import type { Home } from '../../platform/system/home.ts';
import { installFolder, npmBinFolder, type ReadyMadeAgent } from './ready-made.ts';

const INSTALL_TIMEOUT_MS = 20 * 60_000;
const MAX_QUOTED_CHARACTERS = 2000;

/** Resolves to the reason for a failure, or to undefined on success. */
async function runNpm(npm: string, args: string[], cwd: string, env: NodeJS.ProcessEnv, signal?: AbortSignal) {
  const child = spawn(npm, args, { cwd, env, stdio: ['ignore', 'ignore', 'pipe'], ...OWN_PROCESS_GROUP });
  let tail = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    tail = (tail + text).slice(-MAX_QUOTED_CHARACTERS);
  });
  let stopReason: string | undefined;
  const stop = (reason: string) => {
    stopReason = reason;
    if (child.pid) void killProcessGroup(child.pid);
  };
  const abort = () => stop('it was stopped');
  const timer = setAwakeTimeout(INSTALL_TIMEOUT_MS, () => stop(`it took over ${INSTALL_TIMEOUT_MS / 60_000} minutes`));
  signal?.addEventListener('abort', abort);
  try {
    const [code] = await once(child, 'close');
    return stopReason ?? (code === 0 ? undefined : tail.trim() || `npm ended with exit ${code}`);
  } finally {
    timer.clear();
    signal?.removeEventListener('abort', abort);
  }
}

export const isUpToDate = (home: Home, name: string, { package: packageName, version }: ReadyMadeAgent): boolean => {
  const { dependencies } = readConfigFile(path.join(installFolder(home, name), 'package.json')) ?? {};
  return isObject(dependencies) && dependencies[packageName] === version;
};

/** Installs into a staging folder first, so a failed install leaves the previous version in place. */
export async function installAgent(
  home: Home,
  name: string,
  agent: ReadyMadeAgent,
  signal?: AbortSignal,
): Promise<void> {
  const packageSpec = `${agent.package}@${agent.version}`;
  const npm = findCommand('npm', home.env.PATH);
  if (!npm)
    throw new TarmacError(
      'unavailable',
      `Installing ${packageSpec} needs npm, which is not on PATH. It comes with Node.js.`,
    );
  const lock = await acquireLock(home.path('locks', `install-${name}`), 200);
  if (!lock) throw new TarmacError('conflict', `Another Tarmac process is installing ${name}`);

  const staging = installFolder(home, `.${name}`);
  try {
    await removeTree(staging);
    fs.mkdirSync(staging, { recursive: true, mode: 0o700 });
    // opencode needs its install script to run. Newer versions of npm run only the scripts that are listed.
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
      (findCommand(agent.program, npmBinFolder(staging)) ? undefined : `it has no program ${agent.program}`);
    if (failure) throw new TarmacError('unavailable', `${packageSpec} could not be installed: ${failure}`);
    await removeTree(installFolder(home, name));
    fs.renameSync(staging, installFolder(home, name));
  } finally {
    await removeTree(staging).finally(lock.release);
  }
}
