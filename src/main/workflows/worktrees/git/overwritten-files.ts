// Git replaces an ignored file, or a whole ignored folder, without a word.
import fs from 'node:fs';
import path from 'node:path';
import { type GitContext, git, splitOnNul, tryGit } from '../../../platform/processes/git.ts';
import { statsOf } from './uncommitted.ts';

/** The files and folders, not tracked or not wholly, that checking out `tree` would destroy. */
export async function inTheWay(checkout: GitContext, tree: string): Promise<string[]> {
  const differing = async (kinds: string) =>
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
  const keyOf = (file: string) => (foldsCase ? file.toLowerCase() : file).normalize();
  const leaving = new Set((await differing('DT')).map(keyOf));
  const onDisk = (file: string) => path.join(checkout.cwd, file);

  const holdsUntracked = (file: string): boolean =>
    statsOf(onDisk(file))?.isDirectory()
      ? fs.readdirSync(onDisk(file)).some((name) => holdsUntracked(`${file}/${name}`))
      : !leaving.has(keyOf(file));

  /** What stands at the path itself, or where it needs a folder. */
  function displacedBy(file: string): string[] {
    let reached = '';
    for (const name of file.split('/')) {
      reached = path.posix.join(reached, name);
      const stats = statsOf(onDisk(reached));
      if (!stats) return [];
      if (!stats.isDirectory()) break;
    }
    return [reached];
  }

  return [...new Set((await differing('AT')).flatMap(displacedBy))].filter(holdsUntracked);
}
