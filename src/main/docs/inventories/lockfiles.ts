import { posix } from 'node:path';
import { uniqueBy } from '../../../shared/collections.ts';
import { fieldAt, listOf, objectOf, pickNested, textOf } from '../loose.ts';
import { parseJson } from '../parsers/json.ts';
import { parseToml } from '../parsers/toml.ts';
import { isForTests } from '../repository/kinds.ts';
import type { Dependency, Ecosystem } from '../repository/manifest.ts';
import { dependencyKey, ownPackageKeys } from '../repository/packages.ts';
import type { Repository } from '../repository/repository.ts';
import { withoutSecretSettings } from '../secrets.ts';

/** Objects that have a `name` and a `version`. */
function npmPackages(text: string): unknown[] {
  const { packages, dependencies } = objectOf(parseJson(text));
  if (!packages) {
    // The first version of the format nests them.
    return pickNested({ dependencies }, ({ key, value, holderKey }) =>
      holderKey === 'dependencies' ? { name: key, version: fieldAt(value, 'version') } : undefined,
    );
  }
  return Object.entries(objectOf(packages))
    .filter(([path]) => path.includes('node_modules/'))
    .map(([path, entry]) => ({ name: path.split('node_modules/').at(-1), ...objectOf(entry) }));
}

const tomlPackages = (text: string) => listOf(parseToml(text).package);

function composerPackages(text: string): unknown[] {
  const lock = objectOf(parseJson(text));
  return [...listOf(lock.packages), ...listOf(lock['packages-dev'])];
}

const LOCKFILES = new Map<string, [Ecosystem, (text: string) => unknown[]]>([
  ['package-lock.json', ['npm', npmPackages]],
  ['npm-shrinkwrap.json', ['npm', npmPackages]],
  ['uv.lock', ['pip', tomlPackages]],
  ['poetry.lock', ['pip', tomlPackages]],
  ['Cargo.lock', ['cargo', tomlPackages]],
  ['composer.lock', ['composer', composerPackages]],
]);

/** Every version that a lockfile pins, less the repository's own packages. */
export function lockedOf(repository: Repository): Dependency[] {
  const own = repository.once(ownPackageKeys);
  const all = repository.paths().flatMap((file) => {
    const [ecosystem, parse] = LOCKFILES.get(posix.basename(file)) ?? [];
    if (!ecosystem || !parse || isForTests(file)) return [];
    return (repository.parse(file, parse) ?? []).flatMap((entry): Dependency[] => {
      const [name, version] = [textOf(fieldAt(entry, 'name')), textOf(fieldAt(entry, 'version'))];
      return name && version ? [{ name, version: withoutSecretSettings(version), type: 'transitive', ecosystem }] : [];
    });
  });
  return uniqueBy(all, (each) => `${dependencyKey(each)} ${each.version}`).filter(
    (each) => !own.has(dependencyKey(each)),
  );
}
