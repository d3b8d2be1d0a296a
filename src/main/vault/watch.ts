// Tells the interface when to ask again. No answer rests on these events, which can be dropped.
import path from 'node:path';
import { watch } from 'chokidar';
import { isInside } from '../platform/files.ts';
import { ACTIONS_FOLDER } from './catalog/lists.ts';
import { PROJECTS_FOLDER } from './catalog/projects.ts';
import { GOALS_FOLDER } from './catalog/view.ts';
import { configFiles, usableConfig } from './config.ts';
import type { VaultOptions } from './types.ts';

const DEBOUNCE_MS = 20;

// With `execution_system_dir` set to `.`, the rest of the folder is the user's other notes.
const WATCHED_FOLDERS = [ACTIONS_FOLDER, PROJECTS_FOLDER, GOALS_FOLDER, 'briefs'];

async function startWatcher(paths: string[], onEvent: () => void, ignored?: (file: string) => boolean) {
  const watcher = watch(paths, { ignoreInitial: true, atomic: false, ignorePermissionErrors: true, ignored });
  // A watcher that runs out of the system's watches only leaves the interface slower to notice.
  watcher.on('all', onEvent).on('error', () => {});
  await new Promise<void>((resolve) => watcher.once('ready', resolve).once('error', () => resolve()));
  return watcher;
}

const isOfNoInterest = (dir: string) => (file: string) => {
  if (!isInside(dir, file) || path.relative(dir, file) === '') return false;
  const names = path.relative(dir, file).split(path.sep);
  return !WATCHED_FOLDERS.includes(names[0] ?? '') || names.some((name) => name.startsWith('.'));
};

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

  let aimed: { dir?: string; watcher?: Awaited<ReturnType<typeof startWatcher>> } = {};
  async function aim() {
    const dir = isStopped ? undefined : usableConfig(options)?.dir;
    if (dir === aimed.dir) return;
    await aimed.watcher?.close();
    aimed = { dir, watcher: dir === undefined ? undefined : await startWatcher([dir], notify, isOfNoInterest(dir)) };
  }
  let aiming = Promise.resolve();
  const reaim = () => {
    aiming = aiming.then(aim).catch(() => {});
    return aiming;
  };

  const configWatcher = await startWatcher(
    [...new Set(Object.values(configFiles(options)))],
    () => void reaim().then(notify),
  );
  await reaim();
  return async () => {
    isStopped = true;
    clearTimeout(timer);
    await configWatcher.close();
    await reaim();
  };
}
