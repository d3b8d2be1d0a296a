import { groupBy, sum } from '../../../shared/collections.ts';
import type { RepositoryFacts, UiComponent } from '../../../shared/docs/facts.ts';
import { byCodePoint, byLocation, byName, countOccurrences, uniqueSorted } from '../data/sorting.ts';
import { asObject } from '../data/untyped.ts';
import { parseDotenv } from '../formats/dotenv.ts';
import { isEnvExample, isTestOrFixture } from '../formats/file-types.ts';
import { redactSecretSettings } from '../text/redact.ts';
import { listEndpoints } from './endpoints.ts';
import { listEntryPoints } from './entry-points.ts';
import { detectPackageManager, findManifest, findRootPackage, listPackages } from './packages.ts';
import { listPublicExports } from './public-api.ts';
import type { Repository } from './repository.ts';
import { listSchemas } from './schemas.ts';
import { flattenWithFile, readSources } from './sources.ts';
import { countLanguages } from './stack.ts';

export async function listComponents(repository: Repository): Promise<UiComponent[]> {
  const sources = await repository.memoize(readSources);
  const uses = groupBy(
    [...sources.values()].flatMap(({ elements }) => elements),
    ([name]) => name,
  );
  return flattenWithFile(sources, ({ components }) => components)
    .map(({ name, props, file, line }) => {
      return { name, props, usage_count: sum(uses.get(name)?.map(([, count]) => count) ?? []), file, line };
    })
    .sort(byLocation);
}

async function listEnvVariables(repository: Repository): Promise<RepositoryFacts['env']> {
  const examples = repository.listPaths((file) => isEnvExample(file) && !isTestOrFixture(file));
  const reads = [
    ...flattenWithFile(await repository.memoize(readSources), ({ env }) => env.map((name) => ({ name }))),
    ...examples.flatMap((file) => (repository.parseHere(file, parseDotenv) ?? []).map(([name]) => ({ name, file }))),
  ];
  return [...groupBy(reads, ({ name }) => name)]
    .map(([name, places]) => ({ name, files: uniqueSorted(places.map(({ file }) => file)) }))
    .sort(byName);
}

export async function collectFacts(repository: Repository): Promise<RepositoryFacts> {
  const root = findRootPackage(repository);
  const { version = null, description = null, license = null } = root?.manifests[0] ?? {};
  const scripts = Object.entries(asObject(findManifest(root, 'npm')?.data.scripts));
  const topFolders = repository.listPaths((file) => file.includes('/')).map((file) => file.slice(0, file.indexOf('/')));
  return {
    name: root?.name ?? repository.project.name,
    version,
    description,
    license,
    package_manager: detectPackageManager(repository),
    packages: repository.memoize(listPackages).map(({ name, path }) => ({ name, path })),
    scripts: scripts.flatMap(([name, command]) =>
      typeof command === 'string' ? [{ name, command: redactSecretSettings(command) }] : [],
    ),
    entry_points: repository.memoize(listEntryPoints),
    exports: (await repository.memoize(listPublicExports)).map(({ outline: _, modules: __, ...fact }) => fact),
    env: await listEnvVariables(repository),
    components: await listComponents(repository),
    endpoints: await listEndpoints(repository),
    schemas: await listSchemas(repository),
    layout: countOccurrences(topFolders)
      .sort(([a], [b]) => byCodePoint(a, b))
      .map(([path, files]) => ({ path, files })),
    languages: Object.fromEntries(countLanguages(repository)),
    warnings: repository.warnings,
  };
}
