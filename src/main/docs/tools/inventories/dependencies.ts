import { uniqueBy } from '../../../../shared/collections.ts';
import { pluralize } from '../../../../shared/format-text.ts';
import { isChosen } from '../../../../shared/operations/docs/define-contract.ts';
import { dependencyInventory } from '../../../../shared/operations/docs/inventories.ts';
import { byCodePoint, byName } from '../../data/sorting.ts';
import type { Dependency } from '../../repository/manifest.ts';
import { listDependencies, listPackages, listRequirementsFiles, toDependencyKey } from '../../repository/packages.ts';
import type { Repository } from '../../repository/repository.ts';
import type { ProjectContext } from '../runtime/define-tool.ts';
import { defineInventoryTool } from './define-inventory.ts';
import { listLockedDependencies } from './lockfiles.ts';
import { findVulnerabilities } from './osv.ts';

const DEPENDENCY_TYPES = ['direct', 'dev', 'peer', 'transitive'] as const;
const EXACT_VERSION_PATTERNS = {
  npm: /^=?v?(\d+\.\d+\.\d+[\w.+-]*)$/,
  pip: /^===? *(\d[\w.!+-]*)$/,
  cargo: /^= *(\d+\.\d+\.\d+[\w.+-]*)$/,
  composer: /^v?(\d+\.\d+\.\d+)$/,
};

/** OSV needs exact versions, so this checks only those that a lockfile or a manifest pins. */
async function scanForVulnerabilities(
  { home }: ProjectContext,
  repository: Repository,
  declared: Dependency[],
  locked: Dependency[],
) {
  const lockedKeys = new Set(locked.map(toDependencyKey));
  const unlocked = declared.filter((dependency) => !lockedKeys.has(toDependencyKey(dependency)));
  const pinned = unlocked.flatMap((dependency) => {
    const [, version] =
      EXACT_VERSION_PATTERNS[dependency.ecosystem as keyof typeof EXACT_VERSION_PATTERNS].exec(dependency.version) ??
      [];
    return version ? [{ ...dependency, version }] : [];
  });
  const exact = uniqueBy(
    [...locked, ...pinned],
    (dependency) => `${toDependencyKey(dependency)} ${dependency.version}`,
  ).filter(({ version }) => /^v?\d/.test(version));
  const unpinnedCount = unlocked.length - pinned.length;
  const found =
    exact.length > 0 || unpinnedCount === 0
      ? await findVulnerabilities(home, exact)
      : 'no dependency has a locked version';
  if (typeof found === 'string') return void repository.warn('.', `was not scanned for vulnerabilities: ${found}`);
  if (unpinnedCount > 0)
    repository.warn('.', `was scanned without ${pluralize(unpinnedCount, 'package')} that no lockfile pins`);
  return found.sort((a, b) => byName(a, b) || byCodePoint(a.version, b.version) || byCodePoint(a.id, b.id));
}

export const dependencyInventoryTool = defineInventoryTool(
  dependencyInventory,
  'dependencies',
  async (input, repository, context) => {
    const present = new Set<string>(
      repository.memoize(listPackages).flatMap(({ manifests }) => manifests.map(({ ecosystem }) => ecosystem)),
    );
    if (listRequirementsFiles(repository).length > 0) present.add('pip');
    const ecosystems = Object.keys(EXACT_VERSION_PATTERNS).filter(
      (ecosystem) => present.has(ecosystem) && isChosen(input.ecosystems, ecosystem),
    );
    const isWanted = ({ ecosystem }: Dependency) => ecosystems.includes(ecosystem);

    const declared = repository.memoize(listDependencies).filter(isWanted);
    const locked =
      input.include_transitive || input.scan_security ? listLockedDependencies(repository).filter(isWanted) : [];
    const declaredKeys = new Set(declared.map(toDependencyKey));
    const indirect = uniqueBy(locked, toDependencyKey).filter(
      (dependency) => input.include_transitive && !declaredKeys.has(toDependencyKey(dependency)),
    );
    const all = [...declared, ...indirect].sort(byName);
    const vulnerabilities = input.scan_security
      ? await scanForVulnerabilities(context, repository, declared, locked)
      : undefined;

    const filterByType = (type: string, dependencies = all) =>
      dependencies.filter((dependency) => dependency.type === type);
    const byEcosystem = ecosystems.map((ecosystem) => {
      const inEcosystem = all.filter((dependency) => dependency.ecosystem === ecosystem);
      return [ecosystem, Object.fromEntries(DEPENDENCY_TYPES.map((type) => [type, filterByType(type, inEcosystem)]))];
    });
    const metrics = {
      total_dependencies: all.length,
      ...Object.fromEntries(DEPENDENCY_TYPES.map((type) => [`${type}_count`, filterByType(type).length])),
      security_scanned: vulnerabilities !== undefined,
      vulnerable_count: vulnerabilities ? new Set(vulnerabilities.map(({ name }) => name)).size : null,
      outdated_count: null,
    };
    return { metrics, package_managers: ecosystems, dependencies: Object.fromEntries(byEcosystem), vulnerabilities };
  },
);
