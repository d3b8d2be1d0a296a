import { posix } from 'node:path';
import { uniqueBy } from '../../../../shared/collections.ts';
import { asArray, asObject, asText, collectNested, getField } from '../../data/untyped.ts';
import { isTestOrFixture } from '../../formats/file-types.ts';
import { parseJson } from '../../formats/json.ts';
import { parseToml } from '../../formats/toml.ts';
import type { Dependency, Ecosystem } from '../../repository/manifest.ts';
import { listOwnPackageKeys, toDependencyKey } from '../../repository/packages.ts';
import type { Repository } from '../../repository/repository.ts';
import { redactSecretSettings } from '../../text/redact.ts';

/** Returns objects with a `name` and a `version`, like the other lockfile parsers. */
function parseNpmLockfile(text: string): unknown[] {
  const { packages, dependencies } = asObject(parseJson(text));
  if (!packages) {
    // The first version of the format nests them.
    return collectNested({ dependencies }, ({ key, value, parentKey }) =>
      parentKey === 'dependencies' ? { name: key, version: getField(value, 'version') } : undefined,
    );
  }
  return Object.entries(asObject(packages))
    .filter(([path]) => path.includes('node_modules/'))
    .map(([path, entry]) => ({ name: path.split('node_modules/').at(-1), ...asObject(entry) }));
}

const parseTomlLockfile = (text: string) => asArray(parseToml(text).package);

function parseComposerLockfile(text: string): unknown[] {
  const lock = asObject(parseJson(text));
  return [...asArray(lock.packages), ...asArray(lock['packages-dev'])];
}

const LOCKFILES = new Map<string, [Ecosystem, (text: string) => unknown[]]>([
  ['package-lock.json', ['npm', parseNpmLockfile]],
  ['npm-shrinkwrap.json', ['npm', parseNpmLockfile]],
  ['uv.lock', ['pip', parseTomlLockfile]],
  ['poetry.lock', ['pip', parseTomlLockfile]],
  ['Cargo.lock', ['cargo', parseTomlLockfile]],
  ['composer.lock', ['composer', parseComposerLockfile]],
]);

/** Every version that a lockfile pins, except those of the repository's own packages. */
export function listLockedDependencies(repository: Repository): Dependency[] {
  const ownKeys = repository.memoize(listOwnPackageKeys);
  const all = repository.listPaths().flatMap((file) => {
    const [ecosystem, parse] = LOCKFILES.get(posix.basename(file)) ?? [];
    if (!ecosystem || !parse || isTestOrFixture(file)) return [];
    return (repository.parseHere(file, parse) ?? []).flatMap((entry): Dependency[] => {
      const [name, version] = [asText(getField(entry, 'name')), asText(getField(entry, 'version'))];
      return name && version ? [{ name, version: redactSecretSettings(version), type: 'transitive', ecosystem }] : [];
    });
  });
  return uniqueBy(all, (dependency) => `${toDependencyKey(dependency)} ${dependency.version}`).filter(
    (dependency) => !ownKeys.has(toDependencyKey(dependency)),
  );
}
