import { uniqueBy } from '../../../shared/collections.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { dependencyInventory } from '../../../shared/operations/docs/inventories.ts';
import { isChosen } from '../../../shared/operations/docs/tool.ts';
import { byCodePoint, byName } from '../lists.ts';
import type { Dependency } from '../repository/manifest.ts';
import { dependenciesOf, dependencyKey, packagesOf, requirementsFiles } from '../repository/packages.ts';
import type { Repository } from '../repository/repository.ts';
import type { Visit } from '../tool.ts';
import { inventory } from './inventory.ts';
import { lockedOf } from './lockfiles.ts';
import { vulnerabilitiesOf } from './osv.ts';

const TYPES = ['direct', 'dev', 'peer', 'transitive'] as const;
const PINS = {
  npm: /^=?v?(\d+\.\d+\.\d+[\w.+-]*)$/,
  pip: /^===? *(\d[\w.!+-]*)$/,
  cargo: /^= *(\d+\.\d+\.\d+[\w.+-]*)$/,
  composer: /^v?(\d+\.\d+\.\d+)$/,
};

/** A range cannot be looked up, so this takes each version that a lockfile or a manifest pins. */
async function scan({ home }: Visit, repository: Repository, declared: Dependency[], locked: Dependency[]) {
  const isLocked = new Set(locked.map(dependencyKey));
  const unlocked = declared.filter((each) => !isLocked.has(dependencyKey(each)));
  const pinned = unlocked.flatMap((each) => {
    const [, version] = PINS[each.ecosystem as keyof typeof PINS].exec(each.version) ?? [];
    return version ? [{ ...each, version }] : [];
  });
  const exact = uniqueBy([...locked, ...pinned], (each) => `${dependencyKey(each)} ${each.version}`).filter(
    ({ version }) => /^v?\d/.test(version),
  );
  const left = unlocked.length - pinned.length;
  const found =
    exact.length > 0 || left === 0 ? await vulnerabilitiesOf(home, exact) : 'no dependency has a locked version';
  if (typeof found === 'string') return void repository.warn('.', `was not scanned for vulnerabilities: ${found}`);
  if (left > 0) repository.warn('.', `was scanned without ${pluralize(left, 'package')} that no lockfile pins`);
  return found.sort((a, b) => byName(a, b) || byCodePoint(a.version, b.version) || byCodePoint(a.id, b.id));
}

export const dependenciesInventory = inventory(
  dependencyInventory,
  'dependencies',
  async (input, repository, visit) => {
    const present = new Set<string>(
      repository.once(packagesOf).flatMap(({ manifests }) => manifests.map(({ ecosystem }) => ecosystem)),
    );
    if (requirementsFiles(repository).length > 0) present.add('pip');
    const ecosystems = Object.keys(PINS).filter((each) => present.has(each) && isChosen(input.ecosystems, each));
    const isWanted = ({ ecosystem }: Dependency) => ecosystems.includes(ecosystem);

    const declared = repository.once(dependenciesOf).filter(isWanted);
    const locked = input.include_transitive || input.scan_security ? lockedOf(repository).filter(isWanted) : [];
    const named = new Set(declared.map(dependencyKey));
    const indirect = uniqueBy(locked, dependencyKey).filter(
      (each) => input.include_transitive && !named.has(dependencyKey(each)),
    );
    const all = [...declared, ...indirect].sort(byName);
    const vulnerabilities = input.scan_security ? await scan(visit, repository, declared, locked) : undefined;

    const ofType = (type: string, among = all) => among.filter((each) => each.type === type);
    const byEcosystem = ecosystems.map((ecosystem) => {
      const own = all.filter((each) => each.ecosystem === ecosystem);
      return [ecosystem, Object.fromEntries(TYPES.map((type) => [type, ofType(type, own)]))];
    });
    const metrics = {
      total_dependencies: all.length,
      ...Object.fromEntries(TYPES.map((type) => [`${type}_count`, ofType(type).length])),
      security_scanned: vulnerabilities !== undefined,
      vulnerable_count: vulnerabilities ? new Set(vulnerabilities.map(({ name }) => name)).size : null,
      outdated_count: null,
    };
    return { metrics, package_managers: ecosystems, dependencies: Object.fromEntries(byEcosystem), vulnerabilities };
  },
);
