// From the path that an import or a manifest gives to the file that it means.
import { posix } from 'node:path';
import { groupBy } from '../../../shared/collections.ts';
import { isForTests, isModule, isScript } from './kinds.ts';
import type { Repository } from './repository.ts';

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.d.ts', '.d.mts', '.d.cts'];
const BUILD_FOLDERS = /^(dist|build|out|lib|esm?|cjs|umd|commonjs|types|typings)$/;
const DEEPEST_BUILT_FILE = 30;

const stemOf = (file: string) => file.replace(/(\.d)?\.[cm]?[jt]sx?$/, '');

/** As TypeScript has it, `a.js` may mean `a.ts`, and a folder its index. */
export function scriptAt({ files }: Repository, given: string): string | undefined {
  const path = posix.normalize(given).replace(/\/$/, '');
  if (files.has(path) && isScript(path)) return path;
  for (const stem of [stemOf(path), posix.join(path, 'index')])
    for (const extension of EXTENSIONS) if (files.has(stem + extension)) return stem + extension;
  return undefined;
}

const modulesByStem = (repository: Repository) =>
  groupBy(
    repository.paths((file) => isModule(file) && !isForTests(file)),
    (file) => posix.parse(file).name,
  );

/** The source that a package builds `target` from: `src/cli.ts` for `dist/esm/cli.js`. */
export function sourceOfBuilt(repository: Repository, folder: string, target: string): string | undefined {
  const parts = posix.normalize(target).split('/');
  if (parts.length > DEEPEST_BUILT_FILE) return undefined;
  // A `lib` that is part of the project may be the source itself.
  const places = scriptAt(repository, posix.join(folder, target)) ? ['src', 'source'] : ['src', 'source', 'lib', '.'];
  while (parts.length > 1 && BUILD_FOLDERS.test(parts[0] ?? '')) {
    parts.shift();
    const rest = parts.join('/');
    const found = places
      .map((place) => scriptAt(repository, posix.join(folder, place, rest)))
      .find((file) => file && !/\.d\.[cm]?ts$/.test(file));
    if (found) return found;
  }
  return undefined;
}

/** A bundler may take its input from anywhere below `src`. This finds it if only one file there has the name. */
export function namesakeOfBuilt(repository: Repository, folder: string, target: string): string | undefined {
  const sources = posix.join(folder, 'src/');
  const namesakes = repository.once(modulesByStem).get(posix.basename(stemOf(target))) ?? [];
  const [only, another] = namesakes.filter((file) => file.startsWith(sources) && isScript(file));
  return another ? undefined : only;
}

/** The file of a dotted Python name, below the first of `roots` that has it. The name may go on into the module. */
export function pythonModuleAt({ files }: Repository, roots: string[], dotted: string): string | undefined {
  const parts = dotted.split('.').filter(Boolean);
  return [parts, parts.slice(0, -1)]
    .flatMap((names) =>
      names.length > 0 || roots.length === 1 ? roots.map((root) => posix.join(root, names.join('/'))) : [],
    )
    .flatMap((path) => [`${path}.py`, posix.join(path, '__init__.py')])
    .find((file) => files.has(file));
}
