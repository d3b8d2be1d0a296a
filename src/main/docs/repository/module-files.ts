// Finds the source file for a path in an import or a manifest.
import { posix } from 'node:path';
import { groupBy } from '../../../shared/collections.ts';
import { isModule, isScript, isTestOrFixture } from '../formats/file-types.ts';
import type { Repository } from './repository.ts';

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.d.ts', '.d.mts', '.d.cts'];
const BUILD_FOLDERS = /^(dist|build|out|lib|esm?|cjs|umd|commonjs|types|typings)$/;
const MAX_BUILT_FILE_DEPTH = 30;

const stripExtension = (file: string) => file.replace(/(\.d)?\.[cm]?[jt]sx?$/, '');

/** Resolves as TypeScript does: `a.js` may mean `a.ts`, and a folder means its index file. */
export function findScript({ files }: Repository, target: string): string | undefined {
  const path = posix.normalize(target).replace(/\/$/, '');
  if (files.has(path) && isScript(path)) return path;
  for (const stem of [stripExtension(path), posix.join(path, 'index')])
    for (const extension of EXTENSIONS) if (files.has(stem + extension)) return stem + extension;
  return undefined;
}

const groupModulesByName = (repository: Repository) =>
  groupBy(
    repository.listPaths((file) => isModule(file) && !isTestOrFixture(file)),
    (file) => posix.parse(file).name,
  );

/** The source that a package builds `target` from: `src/cli.ts` for `dist/esm/cli.js`. */
export function findSourceByPath(repository: Repository, folder: string, target: string): string | undefined {
  const parts = posix.normalize(target).split('/');
  if (parts.length > MAX_BUILT_FILE_DEPTH) return undefined;
  // A `lib` that is part of the project may be the source itself.
  const sourceFolders = findScript(repository, posix.join(folder, target))
    ? ['src', 'source']
    : ['src', 'source', 'lib', '.'];
  while (parts.length > 1 && BUILD_FOLDERS.test(parts[0] ?? '')) {
    parts.shift();
    const rest = parts.join('/');
    const found = sourceFolders
      .map((sourceFolder) => findScript(repository, posix.join(folder, sourceFolder, rest)))
      .find((file) => file && !/\.d\.[cm]?ts$/.test(file));
    if (found) return found;
  }
  return undefined;
}

/** A bundler may take its input from anywhere below `src`. This finds it if only one file there has the name. */
export function findSourceByName(repository: Repository, folder: string, target: string): string | undefined {
  const sources = posix.join(folder, 'src/');
  const candidates = repository.memoize(groupModulesByName).get(posix.basename(stripExtension(target))) ?? [];
  const [only, another] = candidates.filter((file) => file.startsWith(sources) && isScript(file));
  return another ? undefined : only;
}

/**
 * The file of a dotted Python name, below the first of `roots` that has it. The last part may be a name inside the
 * module.
 */
export function findPythonModule({ files }: Repository, roots: string[], dotted: string): string | undefined {
  const parts = dotted.split('.').filter(Boolean);
  return [parts, parts.slice(0, -1)]
    .flatMap((names) =>
      names.length > 0 || roots.length === 1 ? roots.map((root) => posix.join(root, names.join('/'))) : [],
    )
    .flatMap((path) => [`${path}.py`, posix.join(path, '__init__.py')])
    .find((file) => files.has(file));
}
