// One of the system's watches on each folder of a vault. chokidar would also look at every file and keep a record of
// it, which for 20,000 projects stalls the app and takes 100 MB.
import fs from 'node:fs';
import path from 'node:path';
import { coalesce } from '../../shared/coalesce.ts';
import { yieldIfDue } from '../platform/async/slices.ts';
import { tryStat } from './catalog/file-content.ts';
import { ACTIONS_FOLDER } from './catalog/list-index.ts';
import { PROJECTS_FOLDER } from './catalog/project-index.ts';
import { FolderNode } from './catalog/tree.ts';
import { BRIEFS_FOLDER, GOALS_FOLDER } from './catalog/view.ts';

// With `execution_system_dir` set to `.`, the rest of the folder is the user's other notes.
const WATCHED_FOLDERS = [ACTIONS_FOLDER, PROJECTS_FOLDER, GOALS_FOLDER, BRIEFS_FOLDER];

const isVisible = (name: string) => !name.startsWith('.');

/** Tells a folder from another that has taken its name, and perhaps its inode too. */
export function identifyFolder(folder: string): string | undefined {
  const stats = tryStat(folder);
  return stats && `${stats.dev} ${stats.ino} ${stats.birthtimeMs} ${folder}`;
}

/** Watches the execution-system folder `dir` of the vault at `root`. Resolves to a way to stop. */
export async function watchFolders(root: string, dir: string, onEvent: () => void): Promise<() => void> {
  const trees = WATCHED_FOLDERS.map((name) => new FolderNode(path.join(dir, name)));
  const watchers = new Map<string, fs.FSWatcher>();
  let isStopped = false;

  /** With `only`, just for those names and for the folder itself. Returns the watcher's key. */
  function watch(folder: string, only?: string[]): string {
    const key = `${identifyFolder(folder)} ${only}`;
    if (isStopped || watchers.has(key)) return key;
    const matters = (name: string) => (only ? [...only, path.basename(folder)].includes(name) : isVisible(name));
    try {
      const watcher = fs.watch(folder, (event, name) => {
        if (name && !matters(name)) return;
        // A file that is written before its new folder is watched gives no event, so the report comes after.
        if (event === 'rename') void rewatch().then(onEvent);
        else onEvent();
      });
      watchers.set(key, watcher);
      watcher.on('error', () => watchers.delete(key));
    } catch {
      // It is gone, or the system has run out of watches. That only leaves the interface slower to notice.
    }
    return key;
  }

  function watchLinkTarget(link: string): string[] {
    const target = tryStat(link) && fs.realpathSync.native(link);
    return target ? [watch(path.dirname(target), [path.basename(target)])] : [];
  }

  async function watchAll(): Promise<void> {
    const wanted = new Set([watch(root, []), watch(dir, WATCHED_FOLDERS)]);
    // Each folder is watched before it is listed, so that nothing new in it is missed.
    const watchAndEnter = (folder: FolderNode) => Boolean(wanted.add(watch(folder.path)));
    for (const tree of trees.filter(watchAndEnter)) {
      for (const { files } of tree.walk(watchAndEnter)) {
        for (const key of files.filter(({ isLink }) => isLink).flatMap((link) => watchLinkTarget(link.path)))
          wanted.add(key);
        await yieldIfDue();
      }
    }
    closeAllBut(wanted);
  }

  function closeAllBut(wanted: Set<string>): void {
    for (const [key, watcher] of watchers) {
      if (wanted.has(key)) continue;
      watcher.close();
      watchers.delete(key);
    }
  }

  // A folder that goes away during the walk gives an event, and so another walk.
  const rewatch = coalesce(() => watchAll().catch(() => {}));
  await rewatch();
  return () => {
    isStopped = true;
    closeAllBut(new Set());
  };
}
