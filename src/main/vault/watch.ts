// Tells the interface when to ask again. No answer rests on these events, which can be dropped.
import { watch } from 'chokidar';
import { coalesce } from '../../shared/coalesce.ts';
import type { VaultOptions } from './config/config.ts';
import { configFiles, tryLoadConfig } from './config/config.ts';
import { identifyFolder, watchFolders } from './watch-folders.ts';

const DEBOUNCE_MS = 10;
const RECHECK_MS = 5000;

async function watchConfig(options: VaultOptions, onEvent: () => void) {
  const files = [...new Set(Object.values(configFiles(options)))];
  const watcher = watch(files, { ignoreInitial: true, atomic: false, ignorePermissionErrors: true });
  // A watcher that runs out of the system's watches only leaves the interface slower to notice.
  watcher.on('all', onEvent).on('error', () => {});
  await new Promise<void>((resolve) => watcher.once('ready', resolve).once('error', () => resolve()));
  return watcher;
}

export async function watchVault(options: VaultOptions, onChange: () => void): Promise<() => Promise<void>> {
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  const notify = () => {
    if (isStopped) return;
    timer ??= setTimeout(() => {
      timer = undefined;
      onChange();
    }, DEBOUNCE_MS);
  };

  let watching: { identity: string; stop(): void } | undefined;
  let hasStarted = false;
  const retarget = coalesce(async () => {
    const config = isStopped ? undefined : tryLoadConfig(options);
    const identity = config && identifyFolder(config.dir);
    if (identity === watching?.identity) return;
    watching?.stop();
    watching = config && identity ? { identity, stop: await watchFolders(config.root, config.dir, notify) } : undefined;
    if (hasStarted) notify();
  });

  const configWatcher = await watchConfig(options, () => void retarget().then(notify));
  await retarget();
  hasStarted = true;
  // No event tells that the vault has come back, that a folder above it was renamed, or that its drive came or went.
  const recheck = setInterval(retarget, RECHECK_MS).unref();
  return async () => {
    isStopped = true;
    clearTimeout(timer);
    clearInterval(recheck);
    await configWatcher.close();
    await retarget();
  };
}
