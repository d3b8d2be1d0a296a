import { posix } from 'node:path';
import { groupBy } from '../../../shared/collections.ts';
import { splitLines } from '../../../shared/markdown.ts';
import { byCodePoint } from '../data/sorting.ts';
import { asText } from '../data/untyped.ts';
import { isTestOrFixture } from '../formats/file-types.ts';
import { type Dependency, MANIFEST_PARSERS, type PackageManifest, parsePythonRequirements } from './manifest.ts';
import type { Repository } from './repository.ts';

export interface RepositoryPackage {
  name: string;
  path: string;
  /** Those that could be read, in order of preference. */
  manifests: PackageManifest[];
}

export function listPackages(repository: Repository): RepositoryPackage[] {
  const files = repository.listPaths((file) => MANIFEST_PARSERS.has(posix.basename(file)) && !isTestOrFixture(file));
  const folders = [...new Set(files.map(posix.dirname))].sort((a, b) =>
    a === '.' ? -1 : b === '.' ? 1 : byCodePoint(a, b),
  );
  return folders.map((path) => {
    const manifests = [...MANIFEST_PARSERS].flatMap(([name, parse]) => {
      const file = posix.join(path, name);
      return (repository.files.has(file) && repository.parseHere(file, parse)) || [];
    });
    return {
      name: manifests[0]?.name ?? (path === '.' ? repository.project.name : posix.basename(path)),
      path,
      manifests,
    };
  });
}

export const findRootPackage = (repository: Repository): RepositoryPackage | undefined =>
  repository.memoize(listPackages).find(({ path }) => path === '.');

export const findManifest = (
  owner: RepositoryPackage | undefined,
  ecosystem: PackageManifest['ecosystem'],
): PackageManifest | undefined => owner?.manifests.find((manifest) => manifest.ecosystem === ecosystem);

/** The folders above a file, from its own up to `.`. */
export function listParentFolders(file: string): string[] {
  const folder = posix.dirname(file);
  return folder === '.' ? [folder] : [folder, ...listParentFolders(folder)];
}

const indexPackagesByPath = (repository: Repository) =>
  new Map(repository.memoize(listPackages).map((owner) => [owner.path, owner]));

/** The packages that a file lies in, the nearest first. */
export const listEnclosingPackages = (repository: Repository, file: string): RepositoryPackage[] =>
  listParentFolders(file).flatMap((folder) => repository.memoize(indexPackagesByPath).get(folder) ?? []);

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

export function detectPackageManager(repository: Repository): string | null {
  const root = findRootPackage(repository);
  const declared = /^(?:npm|pnpm|yarn|bun|deno)\b/.exec(
    asText(findManifest(root, 'npm')?.data.packageManager) ?? '',
  )?.[0];
  // Check the disk, since a lockfile that git ignores still shows the package manager.
  const locked = MANAGERS_BY_LOCKFILE.find(([file]) => repository.project.stat(file))?.[1];
  return declared ?? locked ?? root?.manifests[0]?.ecosystem ?? null;
}

/** Python takes `-`, `_` and `.` for the same, in any case. */
export const toDependencyKey = ({ ecosystem, name }: Pick<Dependency, 'ecosystem' | 'name'>): string =>
  `${ecosystem} ${ecosystem === 'pip' ? name.toLowerCase().replace(/[-_.]+/g, '-') : name}`;

export const listOwnPackageKeys = (repository: Repository): Set<string> =>
  new Set(
    repository
      .memoize(listPackages)
      .flatMap(({ manifests }) =>
        manifests.flatMap(({ ecosystem, name }) => (name ? toDependencyKey({ ecosystem, name }) : [])),
      ),
  );

const INCLUDED_REQUIREMENTS = /(?<=^(?:-r ?|--requirement[ =]))\S+/gm;

function readRequirements(repository: Repository, file: string): Dependency[] {
  const isForDevelopers = /(?<![a-z])(dev|develop(ment)?|test(s|ing)?|lint|docs?)(?![a-z])/i.test(posix.basename(file));
  const lines = repository.parseHere(file, (text) => splitLines(text.replaceAll('\\\n', ' '))) ?? [];
  return parsePythonRequirements(
    lines.filter(Boolean).map((line) => line.replace(/(^|\s)(#|--).*/, '')),
    isForDevelopers ? 'dev' : 'direct',
  );
}

/** Includes the files that they name with `-r`. */
export function listRequirementsFiles(repository: Repository): string[] {
  const files = new Set(
    repository.listPaths((file) => /(^|\/)requirements[^/]*\.txt$/i.test(file) && !isTestOrFixture(file)),
  );
  for (const file of files) {
    for (const name of repository.parseHere(file, (text) => text.match(INCLUDED_REQUIREMENTS)) ?? []) {
      const included = posix.join(posix.dirname(file), name);
      if (repository.files.has(included)) files.add(included);
    }
  }
  return [...files];
}

/** The dependencies of all packages, once for each name and type, except the repository's own packages. */
export function listDependencies(repository: Repository): Dependency[] {
  const ownKeys = repository.memoize(listOwnPackageKeys);
  const all = [
    ...repository
      .memoize(listPackages)
      .flatMap(({ manifests }) => manifests.flatMap(({ dependencies }) => dependencies)),
    ...listRequirementsFiles(repository).flatMap((file) => readRequirements(repository, file)),
  ].filter((dependency) => !ownKeys.has(toDependencyKey(dependency)));
  const inherited = new Map(
    all
      .filter(({ version }) => version !== 'workspace')
      .map((dependency) => [toDependencyKey(dependency), dependency.version]),
  );
  return [...groupBy(all, (dependency) => `${dependency.type} ${toDependencyKey(dependency)}`).values()].map(
    ([first]) =>
      first.version === 'workspace' ? { ...first, version: inherited.get(toDependencyKey(first)) ?? '*' } : first,
  );
}
