import { posix } from 'node:path';
import { uniqueBy } from '../../../shared/collections.ts';
import type { EntryPoint } from '../../../shared/docs/facts.ts';
import { isObject } from '../../../shared/objects.ts';
import { byCodePoint } from '../data/sorting.ts';
import { asObject, asText, asTexts, collectNested, getField } from '../data/untyped.ts';
import { isScript, isTestOrFixture } from '../formats/file-types.ts';
import type { PackageManifest } from './manifest.ts';
import { findPythonModule, findScript, findSourceByName, findSourceByPath } from './module-files.ts';
import { listPackages, type RepositoryPackage } from './packages.ts';
import type { Repository } from './repository.ts';

/** The paths under every condition of an `exports` or `imports` entry, with type declarations last. */
export function listTargets(entry: unknown): string[] {
  const targets = collectNested(entry, ({ value }) => asText(value));
  const isTypes = (target: string) => Number(/\.d\.[cm]?ts$/.test(target));
  return targets.sort((a, b) => isTypes(a) - isTypes(b));
}

function findSourceFile(repository: Repository, folder: string, targets: string[]): string | undefined {
  const findAsWritten: typeof findSourceByPath = (_, __, target) => findScript(repository, posix.join(folder, target));
  for (const find of [findSourceByPath, findAsWritten, findSourceByName])
    for (const target of targets) {
      const found = find(repository, folder, target);
      if (found) return found;
    }
  return undefined;
}

const listScripts = (repository: Repository) =>
  repository.listPaths((file) => isScript(file) && !isTestOrFixture(file));

/** What may stand for the star of a pattern such as `./dist/icons/*.js`. */
function listWildcardMatches(repository: Repository, folder: string, pattern: string): string[] {
  const [before = ''] = posix.normalize(pattern).split('*');
  const starts = [before, before.replace(/^(?:(?:dist|build|out|lib|esm?|cjs)\/)+/, 'src/')].map((start) =>
    folder === '.' ? start : `${folder}/${start}`,
  );
  return repository
    .memoize(listScripts)
    .flatMap((file) => starts.filter((start) => file.startsWith(start)).map((start) => file.slice(start.length)))
    .map((rest) => rest.replace(/(\.d)?\.\w+$/, ''))
    .map((stem) => (pattern.includes('*/index') ? stem.replace(/\/index$/, '') : stem));
}

function listSubpaths(data: PackageManifest['data']): [subpath: string, entry: unknown][] {
  const { exports, main, files } = data;
  if (isObject(exports) && Object.keys(exports).some((key) => key.startsWith('.'))) return Object.entries(exports);
  // With no `main`, Node loads index.js. That counts where the package lists it to be published.
  const implied = asTexts(files).filter((file) => file === 'index.js');
  return [['.', exports ?? main ?? implied]];
}

function listNpmEntryPoints(
  repository: Repository,
  { name, path }: RepositoryPackage,
  { data }: PackageManifest,
): EntryPoint[] {
  const commands = typeof data.bin === 'string' ? { [posix.basename(name)]: data.bin } : asObject(data.bin);
  const bins = Object.entries(commands).flatMap(([command, target]) =>
    asTexts(target).map((targetPath): EntryPoint => {
      const file = posix.join(path, targetPath);
      const isOwnSource = repository.files.has(file) && !isScript(file);
      return {
        kind: 'bin',
        name: command,
        file: isOwnSource ? file : (findSourceFile(repository, path, [targetPath]) ?? file),
      };
    }),
  );
  const subpaths = listSubpaths(data);
  const hidden = subpaths.filter(([, entry]) => entry === null).map(([subpath]) => subpath.split('*')[0] ?? '');
  const modules = subpaths.flatMap(([subpath, entry]) => {
    const patterns = listTargets(entry).filter((target) => !/\.(json|s?css|wasm|node|svg|png|md|html)$/.test(target));
    const [first] = patterns;
    if (!first) return [];
    const isPattern = subpath.includes('*');
    return (isPattern ? listWildcardMatches(repository, path, first) : ['']).flatMap((star): EntryPoint[] => {
      const fillWildcard = (text: string) => text.replaceAll('*', () => star);
      const targets = patterns.map(fillWildcard);
      const file = findSourceFile(repository, path, targets) ?? (isPattern ? undefined : posix.join(path, first));
      const isHidden = isPattern && hidden.some((start) => fillWildcard(subpath).startsWith(start));
      return file && !isHidden ? [{ kind: 'module', name: posix.join(name, fillWildcard(subpath)), file }] : [];
    });
  });
  return [...bins, ...modules];
}

function listPythonEntryPoints(
  repository: Repository,
  { path }: RepositoryPackage,
  { data }: PackageManifest,
): EntryPoint[] {
  const scripts = {
    ...asObject(getField(data, 'tool', 'poetry', 'scripts')),
    ...asObject(getField(data, 'project', 'scripts')),
  };
  return Object.entries(scripts).flatMap(([name, target]): EntryPoint[] => {
    const module = asText(target)?.split(':')[0]?.trim();
    if (!module) return [];
    const roots = ['.', 'src', 'lib', 'pylib'].map((folder) => posix.join(path, folder));
    const file = findPythonModule(repository, roots, module) ?? posix.join(path, `${module.replaceAll('.', '/')}.py`);
    return [{ kind: 'bin', name, file }];
  });
}

export function listEntryPoints(repository: Repository): EntryPoint[] {
  const all = repository.memoize(listPackages).flatMap((owner) =>
    owner.manifests.flatMap((manifest) => {
      if (manifest.ecosystem === 'npm') return listNpmEntryPoints(repository, owner, manifest);
      return manifest.ecosystem === 'pip' ? listPythonEntryPoints(repository, owner, manifest) : [];
    }),
  );
  return uniqueBy(all, ({ kind, name }) => `${kind} ${name}`).sort((a, b) => byCodePoint(a.file, b.file));
}
