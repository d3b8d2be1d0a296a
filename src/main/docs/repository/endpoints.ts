import type { Endpoint } from '../../../shared/docs/facts.ts';
import { byLocation } from '../data/sorting.ts';
import { getConfigFormat, isLockfile, isTestOrFixture } from '../formats/file-types.ts';
import type { Repository } from './repository.ts';
import { flattenWithFile, readSources } from './sources.ts';
import { detectStack } from './stack.ts';

/** Frameworks write a parameter as `:id`, `{id}` or `<int:id>`, and OpenAPI may call it something else. */
const toRouteKey = ({ method, path }: Pick<Endpoint, 'method' | 'path'>) =>
  `${method} ${path.replace(/\{[^{}]*\}|<[^<>]*>|:\w+\??/g, '{}').replace(/\/$/, '')}`;

async function markDocumentedByOpenApi(repository: Repository, endpoints: Endpoint[]): Promise<Endpoint[]> {
  if (endpoints.every(({ documented }) => documented)) return endpoints;
  const files = repository.listPaths(
    (file) => /json|yaml/.test(getConfigFormat(file) ?? '') && !isLockfile(file) && !isTestOrFixture(file),
  );
  const described = new Set([...(await repository.parseInChildren('openApi', files)).values()].flat().map(toRouteKey));
  return endpoints.map((endpoint) => ({
    ...endpoint,
    documented: endpoint.documented || described.has(toRouteKey(endpoint)),
  }));
}

export async function listEndpoints(
  repository: Repository,
  { graphql = false, openApi = true } = {},
): Promise<Endpoint[]> {
  const found = flattenWithFile(await repository.memoize(readSources), ({ endpoints }) => endpoints);
  const frameworks = found.some(({ framework }) => !framework)
    ? (await repository.memoize(detectStack))('framework')
    : [];
  const python = frameworks
    .filter(({ name }) => name === 'FastAPI' || name === 'Flask')
    .sort((a, b) => b.files - a.files)[0];
  const routes = found
    .map((endpoint) => ({ ...endpoint, framework: endpoint.framework || (python?.name.toLowerCase() ?? '') }))
    .filter(({ framework }) => framework);
  const schemas = repository.listPaths((file) => graphql && /\.(graphqls?|gql)$/i.test(file) && !isTestOrFixture(file));
  const fields = flattenWithFile(await repository.parseInChildren('graphql', schemas), (schemaFields) => schemaFields);
  return [...(openApi ? await markDocumentedByOpenApi(repository, routes) : routes), ...fields].sort(byLocation);
}
