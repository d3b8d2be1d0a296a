// Where an import leads: to a file of the project, to a package, or to neither.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { fieldAt, objectOf, textOf, textsOf } from '../loose.ts';
import { parseLooseJson } from '../parsers/json.ts';
import { entryPointsOf, targetsOf } from './entry-points.ts';
import { isScript } from './kinds.ts';
import { pythonModuleAt, scriptAt, sourceOfBuilt } from './module-files.ts';
import { foldersAbove, manifestOf, packagesAround, packagesOf } from './packages.ts';
import { PYTHON_LIBRARY } from './python-library.ts';
import type { Repository } from './repository.ts';

interface Aliases {
  baseUrl?: string;
  /** From a pattern to its targets, which are relative to the project. */
  paths?: [pattern: string, targets: string[]][];
}

const LONGEST_EXTENDS_CHAIN = 8;

/** The targets of the longest pattern that fits, with its star filled in. */
function expand(patterns: NonNullable<Aliases['paths']>, specifier: string): string[] | undefined {
  for (const [pattern, targets] of patterns.toSorted(([a], [b]) => b.length - a.length)) {
    const [before = '', after] = pattern.split('*');
    if (after === undefined ? specifier !== before : !(specifier.startsWith(before) && specifier.endsWith(after)))
      continue;
    const star = specifier.slice(before.length, specifier.length - (after?.length ?? 0));
    return targets.map((target) => target.replace('*', () => star));
  }
  return undefined;
}

const npmName = (specifier: string) => /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|\?|$)/.exec(specifier)?.[0];

export class Resolver {
  private readonly repository: Repository;
  private readonly aliasesByConfig = new Map<string, Aliases>();
  private readonly resolved = new Map<string, string | undefined>();
  private readonly modules: Map<string, string>;
  private readonly folders: Map<string | undefined, string>;
  private readonly pythonRoots: string[];

  constructor(repository: Repository) {
    this.repository = repository;
    const [packages, entries] = [repository.once(packagesOf), repository.once(entryPointsOf)];
    this.modules = new Map(entries.filter(({ kind }) => kind === 'module').map(({ name, file }) => [name, file]));
    this.folders = new Map(packages.map((each) => [manifestOf(each, 'npm')?.name, each.path]));
    // The folders that hold Python's top-level packages.
    const markers = new Set(repository.paths((file) => file.endsWith('/__init__.py')).map(posix.dirname));
    this.pythonRoots = [...new Set([...markers].map(posix.dirname).filter((folder) => !markers.has(folder)))];
  }

  private aliasesIn(config: string, depth = 0): Aliases {
    let aliases = this.aliasesByConfig.get(config);
    if (aliases || depth > LONGEST_EXTENDS_CHAIN || !this.repository.files.has(config)) return aliases ?? {};
    // Set ahead, so that configs that extend each other come to an end.
    this.aliasesByConfig.set(config, {});
    const data = this.repository.parse(config, parseLooseJson);
    const folder = posix.dirname(config);
    const referenced = [fieldAt(data, 'references')].flat().map((each) => fieldAt(each, 'path'));
    const bases = [...textsOf(referenced), ...textsOf(fieldAt(data, 'extends'))].map((base) =>
      this.aliasesIn(posix.join(folder, base.endsWith('.json') ? base : `${base}.json`), depth + 1),
    );
    const options = objectOf(fieldAt(data, 'compilerOptions'));
    const ownBase = textOf(options.baseUrl);
    const baseUrl = ownBase ? posix.join(folder, ownBase) : bases.findLast((base) => base.baseUrl)?.baseUrl;
    const own = Object.entries(objectOf(options.paths)).map(([pattern, targets]): [string, string[]] => [
      pattern,
      textsOf(targets).map((target) => posix.join(baseUrl ?? folder, target)),
    ]);
    aliases = { baseUrl, paths: own.length > 0 ? own : bases.findLast((base) => base.paths)?.paths };
    this.aliasesByConfig.set(config, aliases);
    return aliases;
  }

  private aliased(from: string, specifier: string): string[] {
    const configs = foldersAbove(from).flatMap((folder) =>
      ['tsconfig.json', 'jsconfig.json'].map((name) => posix.join(folder, name)),
    );
    const config = configs.find((file) => this.repository.files.has(file));
    const { baseUrl, paths = [] } = config ? this.aliasesIn(config) : {};
    return expand(paths, specifier) ?? (baseUrl ? [posix.join(baseUrl, specifier)] : []);
  }

  private inPackage(folder: string, target: string): string | undefined {
    return sourceOfBuilt(this.repository, folder, target) ?? scriptAt(this.repository, posix.join(folder, target));
  }

  private script(from: string, specifier: string): string | undefined {
    const { repository } = this;
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const target = posix.join(posix.dirname(from), specifier);
      const found = scriptAt(repository, target);
      if (found) return found;
      // A test may import what the package builds.
      const folder = packagesAround(repository, target)[0]?.path ?? '.';
      return sourceOfBuilt(repository, folder, posix.relative(`/${folder}`, `/${target}`));
    }
    if (specifier.startsWith('#')) {
      const [owner] = packagesAround(repository, from);
      const entries = Object.entries(objectOf(manifestOf(owner, 'npm')?.data.imports));
      const [target] =
        expand(
          entries.map(([pattern, entry]) => [pattern, targetsOf(entry)]),
          specifier,
        ) ?? [];
      if (owner && target) return this.inPackage(owner.path, target);
    }
    const alias = this.aliased(from, specifier).flatMap((target) => scriptAt(repository, target) ?? []);
    const name = npmName(specifier);
    const folder = name && this.folders.get(name);
    const inside = `.${specifier.slice(name?.length)}`;
    return (
      alias[0] ??
      this.modules.get(specifier) ??
      (folder ? (this.inPackage(folder, inside) ?? this.inPackage(folder, `src/${inside}`)) : undefined)
    );
  }

  private python(from: string, specifier: string): string | undefined {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const above = foldersAbove(from);
    if (dots > 0) return pythonModuleAt(this.repository, [above[dots - 1] ?? '.'], specifier);
    const outside = above.filter((folder) => !this.repository.files.has(posix.join(folder, '__init__.py')));
    return pythonModuleAt(this.repository, [...outside, 'src', '.', ...this.pythonRoots], specifier);
  }

  /** The file of the project that `from` means by an import. */
  fileOf(from: string, specifier: string): string | undefined {
    const resolve = isScript(from) ? this.script : this.python;
    const key = `${isScript(from)} ${posix.dirname(from)}\0${specifier}`;
    if (!this.resolved.has(key)) this.resolved.set(key, resolve.call(this, from, specifier));
    return this.resolved.get(key);
  }

  /** The package that an import names, unless it is a path, an alias or a part of Node or Python. */
  packageOf(from: string, specifier: string): string | undefined {
    if (!isScript(from)) {
      const [top = ''] = specifier.split('.');
      return top && !PYTHON_LIBRARY.has(top) && !this.fileOf(from, specifier) ? top : undefined;
    }
    const name = isBuiltin(specifier) ? undefined : npmName(specifier);
    return name && (this.folders.has(name) || !this.fileOf(from, specifier)) ? name : undefined;
  }
}

export const resolverOf = (repository: Repository): Resolver => new Resolver(repository);
