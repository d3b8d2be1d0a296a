import { posix } from 'node:path';
import { groupBy } from '../../../shared/collections.ts';
import { splitLines } from '../../../shared/markdown.ts';
import { byCodePoint } from '../lists.ts';
import { textOf } from '../loose.ts';
import { isForTests } from './kinds.ts';
import { type Dependency, MANIFESTS, type Manifest, pythonRequirements } from './manifest.ts';
import type { Repository } from './repository.ts';

export interface Package {
  name: string;
  path: string;
  /** Those that could be read, in order of preference. */
  manifests: Manifest[];
}

export function packagesOf(repository: Repository): Package[] {
  const files = repository.paths((file) => MANIFESTS.has(posix.basename(file)) && !isForTests(file));
  const folders = [...new Set(files.map(posix.dirname))].sort((a, b) =>
    a === '.' ? -1 : b === '.' ? 1 : byCodePoint(a, b),
  );
  return folders.map((path) => {
    const manifests = [...MANIFESTS].flatMap(([name, parse]) => {
      const file = posix.join(path, name);
      return (repository.files.has(file) && repository.parse(file, parse)) || [];
    });
    return {
      name: manifests[0]?.name ?? (path === '.' ? repository.project.name : posix.basename(path)),
      path,
      manifests,
    };
  });
}

export const rootPackage = (repository: Repository): Package | undefined =>
  repository.once(packagesOf).find(({ path }) => path === '.');

export const manifestOf = (owner: Package | undefined, ecosystem: Manifest['ecosystem']): Manifest | undefined =>
  owner?.manifests.find((manifest) => manifest.ecosystem === ecosystem);

/** The folders above a file, from its own up to `.`. */
export function foldersAbove(file: string): string[] {
  const folder = posix.dirname(file);
  return folder === '.' ? [folder] : [folder, ...foldersAbove(folder)];
}

const packagesByPath = (repository: Repository) =>
  new Map(repository.once(packagesOf).map((each) => [each.path, each]));

/** The packages that a file lies in, the nearest first. */
export const packagesAround = (repository: Repository, file: string): Package[] =>
  foldersAbove(file).flatMap((folder) => repository.once(packagesByPath).get(folder) ?? []);

const MANAGERS_BY_LOCKFILE = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
  ['package-lock.json', 'npm'],
  ['npm-shrinkwrap.json', 'npm'],
  ['uv.lock', 'uv'],
  ['poetry.lock', 'poetry'],
] as const;

export function packageManagerOf(repository: Repository): string | null {
  const root = rootPackage(repository);
  const stated = /^(?:npm|pnpm|yarn|bun|deno)\b/.exec(textOf(manifestOf(root, 'npm')?.data.packageManager) ?? '')?.[0];
  // A lockfile says as much when it is ignored.
  const locked = MANAGERS_BY_LOCKFILE.find(([file]) => repository.project.stat(file))?.[1];
  return stated ?? locked ?? root?.manifests[0]?.ecosystem ?? null;
}

/** Python takes `-`, `_` and `.` for the same, in any case. */
export const dependencyKey = ({ ecosystem, name }: Pick<Dependency, 'ecosystem' | 'name'>): string =>
  `${ecosystem} ${ecosystem === 'pip' ? name.toLowerCase().replace(/[-_.]+/g, '-') : name}`;

export const ownPackageKeys = (repository: Repository): Set<string> =>
  new Set(
    repository
      .once(packagesOf)
      .flatMap(({ manifests }) =>
        manifests.flatMap(({ ecosystem, name }) => (name ? dependencyKey({ ecosystem, name }) : [])),
      ),
  );

const INCLUDED = /(?<=^(?:-r ?|--requirement[ =]))\S+/gm;

function requirementsIn(repository: Repository, file: string): Dependency[] {
  const isForDevelopers = /(?<![a-z])(dev|develop(ment)?|test(s|ing)?|lint|docs?)(?![a-z])/i.test(posix.basename(file));
  const lines = repository.parse(file, (text) => splitLines(text.replaceAll('\\\n', ' '))) ?? [];
  return pythonRequirements(
    lines.filter(Boolean).map((line) => line.replace(/(^|\s)(#|--).*/, '')),
    isForDevelopers ? 'dev' : 'direct',
  );
}

/** With those that they bring in by `-r`. */
export function requirementsFiles(repository: Repository): string[] {
  const files = new Set(repository.paths((file) => /(^|\/)requirements[^/]*\.txt$/i.test(file) && !isForTests(file)));
  for (const file of files) {
    for (const name of repository.parse(file, (text) => text.match(INCLUDED)) ?? []) {
      const included = posix.join(posix.dirname(file), name);
      if (repository.files.has(included)) files.add(included);
    }
  }
  return [...files];
}

/** What every package declares, once for each name and type, less the repository's own packages. */
export function dependenciesOf(repository: Repository): Dependency[] {
  const own = repository.once(ownPackageKeys);
  const all = [
    ...repository.once(packagesOf).flatMap(({ manifests }) => manifests.flatMap(({ dependencies }) => dependencies)),
    ...requirementsFiles(repository).flatMap((file) => requirementsIn(repository, file)),
  ].filter((each) => !own.has(dependencyKey(each)));
  const inherited = new Map(
    all.filter(({ version }) => version !== 'workspace').map((each) => [dependencyKey(each), each.version]),
  );
  return [...groupBy(all, (each) => `${each.type} ${dependencyKey(each)}`).values()].map(([first]) =>
    first.version === 'workspace' ? { ...first, version: inherited.get(dependencyKey(first)) ?? '*' } : first,
  );
}
