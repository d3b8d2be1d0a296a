import { posix } from 'node:path';
import { uniqueBy } from '../../../shared/collections.ts';
import type { EntryPoint } from '../../../shared/docs/facts.ts';
import { isObject } from '../../../shared/objects.ts';
import { byCodePoint } from '../lists.ts';
import { fieldAt, objectOf, pickNested, textOf, textsOf } from '../loose.ts';
import { isForTests, isScript } from './kinds.ts';
import type { Manifest } from './manifest.ts';
import { namesakeOfBuilt, pythonModuleAt, scriptAt, sourceOfBuilt } from './module-files.ts';
import { type Package, packagesOf } from './packages.ts';
import type { Repository } from './repository.ts';

/** The paths under every condition of an `exports` or `imports` entry, those of mere types last. */
export function targetsOf(entry: unknown): string[] {
  const targets = pickNested(entry, ({ value }) => textOf(value));
  const isTypes = (target: string) => Number(/\.d\.[cm]?ts$/.test(target));
  return targets.sort((a, b) => isTypes(a) - isTypes(b));
}

function traced(repository: Repository, folder: string, targets: string[]): string | undefined {
  const itself: typeof sourceOfBuilt = (_, __, target) => scriptAt(repository, posix.join(folder, target));
  for (const way of [sourceOfBuilt, itself, namesakeOfBuilt])
    for (const target of targets) {
      const found = way(repository, folder, target);
      if (found) return found;
    }
  return undefined;
}

const scriptsOf = (repository: Repository) => repository.paths((file) => isScript(file) && !isForTests(file));

/** What may stand for the star of a pattern such as `./dist/icons/*.js`. */
function starsOf(repository: Repository, folder: string, pattern: string): string[] {
  const [before = ''] = posix.normalize(pattern).split('*');
  const starts = [before, before.replace(/^(?:(?:dist|build|out|lib|esm?|cjs)\/)+/, 'src/')].map((start) =>
    folder === '.' ? start : `${folder}/${start}`,
  );
  return repository
    .once(scriptsOf)
    .flatMap((file) => starts.filter((start) => file.startsWith(start)).map((start) => file.slice(start.length)))
    .map((rest) => rest.replace(/(\.d)?\.\w+$/, ''))
    .map((stem) => (pattern.includes('*/index') ? stem.replace(/\/index$/, '') : stem));
}

function subpathsOf(data: Manifest['data']): [subpath: string, entry: unknown][] {
  const { exports, main, files } = data;
  if (isObject(exports) && Object.keys(exports).some((key) => key.startsWith('.'))) return Object.entries(exports);
  // With no `main`, Node loads index.js. That counts where the package lists it to be published.
  const implied = textsOf(files).filter((file) => file === 'index.js');
  return [['.', exports ?? main ?? implied]];
}

function npmEntryPoints(repository: Repository, { name, path }: Package, { data }: Manifest): EntryPoint[] {
  const commands = typeof data.bin === 'string' ? { [posix.basename(name)]: data.bin } : objectOf(data.bin);
  const bins = Object.entries(commands).flatMap(([command, target]) =>
    textsOf(target).map((each): EntryPoint => {
      const file = posix.join(path, each);
      const isOwnSource = repository.files.has(file) && !isScript(file);
      return { kind: 'bin', name: command, file: isOwnSource ? file : (traced(repository, path, [each]) ?? file) };
    }),
  );
  const subpaths = subpathsOf(data);
  const hidden = subpaths.filter(([, entry]) => entry === null).map(([subpath]) => subpath.split('*')[0] ?? '');
  const modules = subpaths.flatMap(([subpath, entry]) => {
    const patterns = targetsOf(entry).filter((target) => !/\.(json|s?css|wasm|node|svg|png|md|html)$/.test(target));
    const [first] = patterns;
    if (!first) return [];
    const isPattern = subpath.includes('*');
    return (isPattern ? starsOf(repository, path, first) : ['']).flatMap((star): EntryPoint[] => {
      const filled = (text: string) => text.replaceAll('*', () => star);
      const targets = patterns.map(filled);
      const file = traced(repository, path, targets) ?? (isPattern ? undefined : posix.join(path, first));
      const isHidden = isPattern && hidden.some((start) => filled(subpath).startsWith(start));
      return file && !isHidden ? [{ kind: 'module', name: posix.join(name, filled(subpath)), file }] : [];
    });
  });
  return [...bins, ...modules];
}

function pythonEntryPoints(repository: Repository, { path }: Package, { data }: Manifest): EntryPoint[] {
  const scripts = {
    ...objectOf(fieldAt(data, 'tool', 'poetry', 'scripts')),
    ...objectOf(fieldAt(data, 'project', 'scripts')),
  };
  return Object.entries(scripts).flatMap(([name, target]): EntryPoint[] => {
    const module = textOf(target)?.split(':')[0]?.trim();
    if (!module) return [];
    const roots = ['.', 'src', 'lib', 'pylib'].map((folder) => posix.join(path, folder));
    const file = pythonModuleAt(repository, roots, module) ?? posix.join(path, `${module.replaceAll('.', '/')}.py`);
    return [{ kind: 'bin', name, file }];
  });
}

export function entryPointsOf(repository: Repository): EntryPoint[] {
  const all = repository.once(packagesOf).flatMap((owner) =>
    owner.manifests.flatMap((manifest) => {
      if (manifest.ecosystem === 'npm') return npmEntryPoints(repository, owner, manifest);
      return manifest.ecosystem === 'pip' ? pythonEntryPoints(repository, owner, manifest) : [];
    }),
  );
  return uniqueBy(all, ({ kind, name }) => `${kind} ${name}`).sort((a, b) => byCodePoint(a.file, b.file));
}
