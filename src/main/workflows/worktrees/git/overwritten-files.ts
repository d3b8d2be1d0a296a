// A checkout silently overwrites an ignored file, or a whole ignored folder.
import fs from 'node:fs';
import path from 'node:path';
import { type GitContext, git, splitOnNul, tryGit } from '../../../platform/processes/git.ts';
import { lstatIfExists } from './uncommitted.ts';

/** The files and folders, not tracked or not wholly, that checking out `tree` would destroy. */
export async function findOverwrittenFiles(checkout: GitContext, tree: string): Promise<string[]> {
  const listDiffering = async (kinds: string) =>
    splitOnNul(
      await git(checkout, [
        'diff-tree',
        '-r',
        '-z',
        '--name-only',
        '--no-renames',
        `--diff-filter=${kinds}`,
        'HEAD',
        tree,
      ]),
    );
  const foldsCase = (await tryGit(checkout, ['config', '--type=bool', 'core.ignoreCase'])) === 'true';
  const toKey = (file: string) => (foldsCase ? file.toLowerCase() : file).normalize();
  const leaving = new Set((await listDiffering('DT')).map(toKey));
  const onDisk = (file: string) => path.join(checkout.cwd, file);

  const holdsUntracked = (file: string): boolean =>
    lstatIfExists(onDisk(file))?.isDirectory()
      ? fs.readdirSync(onDisk(file)).some((name) => holdsUntracked(`${file}/${name}`))
      : !leaving.has(toKey(file));

  /** What stands at the path itself, or where it needs a folder. */
  function findDisplaced(file: string): string[] {
    let reached = '';
    for (const name of file.split('/')) {
      reached = path.posix.join(reached, name);
      const stats = lstatIfExists(onDisk(reached));
      if (!stats) return [];
      if (!stats.isDirectory()) break;
    }
    return [reached];
  }

  return [...new Set((await listDiffering('AT')).flatMap(findDisplaced))].filter(holdsUntracked);
}
