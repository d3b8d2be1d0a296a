// Tells the interface when to ask again. No answer rests on these events, which can be dropped.
import path from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { coalesce } from '../../shared/coalesce.ts';
import { isInside } from '../platform/files.ts';
import { ACTIONS_FOLDER } from './catalog/lists.ts';
import { PROJECTS_FOLDER } from './catalog/projects.ts';
import { statOf } from './catalog/source.ts';
import { BRIEFS_FOLDER, GOALS_FOLDER } from './catalog/view.ts';
import { configFiles, usableConfig } from './config.ts';
import type { VaultOptions } from './types.ts';

const DEBOUNCE_MS = 10;
const RECHECK_MS = 1000;

// With `execution_system_dir` set to `.`, the rest of the folder is the user's other notes.
const WATCHED_FOLDERS = [ACTIONS_FOLDER, PROJECTS_FOLDER, GOALS_FOLDER, BRIEFS_FOLDER];

async function startWatcher(paths: string[], onEvent: () => void, ignored?: (file: string) => boolean) {
  const watcher = watch(paths, { ignoreInitial: true, atomic: false, ignorePermissionErrors: true, ignored });
  // A watcher that runs out of the system's watches only leaves the interface slower to notice.
  watcher.on('all', onEvent).on('error', () => {});
  await new Promise<void>((resolve) => watcher.once('ready', resolve).once('error', () => resolve()));
  return watcher;
}

const isOfNoInterest = (dir: string) => (file: string) => {
  if (file === dir || !isInside(dir, file)) return false;
  const names = path.relative(dir, file).split(path.sep);
  return !WATCHED_FOLDERS.includes(names[0] ?? '') || names.some((name) => name.startsWith('.'));
};

/** The folder to watch, if it is there. Its `identity` tells it from another that has taken its name. */
function targetOf(options: VaultOptions): { dir: string; identity: string } | undefined {
  const dir = usableConfig(options)?.dir;
  const stats = dir && statOf(dir);
  return stats ? { dir, identity: `${stats.dev} ${stats.ino} ${dir}` } : undefined;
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

  let aimed: { identity: string; watcher: FSWatcher } | undefined;
  let hasAimed = false;
  const aim = coalesce(async () => {
    const target = isStopped ? undefined : targetOf(options);
    if (target?.identity === aimed?.identity) return;
    await aimed?.watcher.close().catch(() => {});
    aimed = target && { ...target, watcher: await startWatcher([target.dir], notify, isOfNoInterest(target.dir)) };
    if (hasAimed) notify();
  });

  const configPaths = [...new Set(Object.values(configFiles(options)))];
  const configWatcher = await startWatcher(configPaths, () => void aim().then(notify));
  await aim();
  hasAimed = true;
  // No event tells that a folder above the vault was renamed, or that its drive came or went.
  const recheck = setInterval(aim, RECHECK_MS).unref();
  return async () => {
    isStopped = true;
    clearTimeout(timer);
    clearInterval(recheck);
    await configWatcher.close();
    await aim();
  };
}
