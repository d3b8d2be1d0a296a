// Tarmac starts every program by an absolute path. Given a bare name, Windows looks in the working folder first, and
// so does any system whose PATH has an empty or a relative entry. That folder may be a stranger's repository.
import path from 'node:path';
import which from 'which';
import { IS_WINDOWS } from '../system/os.ts';

/** Where Node itself looks for a child whose environment has no PATH. */
const DEFAULT_SEARCH_PATH = IS_WINDOWS ? (process.env.PATH ?? '') : '/usr/bin:/bin';

/** On Windows, the endings that Node's own `spawn` starts, and those that `cross-spawn` does. */
const BINARIES = '.COM;.EXE';
const BINARIES_AND_SCRIPTS = `${BINARIES};.BAT;.CMD`;

/** Given a path, `which` searches nothing. Given a name, it would search the current folder on Windows. */
const executableAt = (file: string, pathExt: string) => which.sync(file, { pathExt, nothrow: true }) ?? undefined;

function search(name: string, searchPath: string, endings: string): string | undefined {
  for (const entry of searchPath.split(path.delimiter)) {
    // Windows allows quotes around an entry.
    const folder = entry.replace(/^"(.*)"$/, '$1');
    const file = path.isAbsolute(folder) && executableAt(path.join(folder, name), endings);
    if (file) return file;
  }
  return undefined;
}

/** The absolute path of a program on `searchPath`, which is a value of PATH. */
export const findProgram = (name: string, searchPath = DEFAULT_SEARCH_PATH): string | undefined =>
  search(name, searchPath, BINARIES);

/** The same for a command that may also be a batch file, as npm's are on Windows, or a path from `cwd`. */
export const findCommand = (command: string, searchPath = DEFAULT_SEARCH_PATH, cwd = '.'): string | undefined =>
  path.basename(command) === command
    ? search(command, searchPath, BINARIES_AND_SCRIPTS)
    : executableAt(path.resolve(cwd, command), BINARIES_AND_SCRIPTS);
