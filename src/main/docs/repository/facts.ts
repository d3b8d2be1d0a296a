import { groupBy, sum } from '../../../shared/collections.ts';
import type { Component, Facts } from '../../../shared/docs/facts.ts';
import { byCodePoint, byName, byPlace, sortedSet, tally } from '../lists.ts';
import { objectOf } from '../loose.ts';
import { envEntries } from '../parsers/dotenv.ts';
import { withoutSecretSettings } from '../secrets.ts';
import { endpointsOf } from './endpoints.ts';
import { entryPointsOf } from './entry-points.ts';
import { isEnvExample, isForTests } from './kinds.ts';
import { manifestOf, packageManagerOf, packagesOf, rootPackage } from './packages.ts';
import { publicApiOf } from './public-api.ts';
import type { Repository } from './repository.ts';
import { schemasOf } from './schemas.ts';
import { gather, sourcesOf } from './sources.ts';
import { languagesOf } from './stack.ts';

export async function componentsOf(repository: Repository): Promise<Component[]> {
  const sources = await repository.once(sourcesOf);
  const uses = groupBy(
    [...sources.values()].flatMap(({ elements }) => elements),
    ([name]) => name,
  );
  return gather(sources, ({ components }) => components)
    .map(({ name, props, file, line }) => {
      return { name, props, usage_count: sum(uses.get(name)?.map(([, count]) => count) ?? []), file, line };
    })
    .sort(byPlace);
}

async function envOf(repository: Repository): Promise<Facts['env']> {
  const examples = repository.paths((file) => isEnvExample(file) && !isForTests(file));
  const reads = [
    ...gather(await repository.once(sourcesOf), ({ env }) => env.map((name) => ({ name }))),
    ...examples.flatMap((file) => (repository.parse(file, envEntries) ?? []).map(([name]) => ({ name, file }))),
  ];
  return [...groupBy(reads, ({ name }) => name)]
    .map(([name, places]) => ({ name, files: sortedSet(places.map(({ file }) => file)) }))
    .sort(byName);
}

export async function factsOf(repository: Repository): Promise<Facts> {
  const root = rootPackage(repository);
  const { version = null, description = null, license = null } = root?.manifests[0] ?? {};
  const scripts = Object.entries(objectOf(manifestOf(root, 'npm')?.data.scripts));
  const topFolders = repository.paths((file) => file.includes('/')).map((file) => file.slice(0, file.indexOf('/')));
  return {
    name: root?.name ?? repository.project.name,
    version,
    description,
    license,
    package_manager: packageManagerOf(repository),
    packages: repository.once(packagesOf).map(({ name, path }) => ({ name, path })),
    scripts: scripts.flatMap(([name, command]) =>
      typeof command === 'string' ? [{ name, command: withoutSecretSettings(command) }] : [],
    ),
    entry_points: repository.once(entryPointsOf),
    exports: (await repository.once(publicApiOf)).map(({ outline: _, modules: __, ...fact }) => fact),
    env: await envOf(repository),
    components: await componentsOf(repository),
    endpoints: await endpointsOf(repository),
    schemas: await schemasOf(repository),
    layout: tally(topFolders)
      .sort(([a], [b]) => byCodePoint(a, b))
      .map(([path, files]) => ({ path, files })),
    languages: Object.fromEntries(languagesOf(repository)),
    warnings: repository.warnings,
  };
}
