import type { Endpoint } from '../../../shared/docs/facts.ts';
import { byPlace } from '../lists.ts';
import { configFormatOf, isForTests, isLockfile } from './kinds.ts';
import type { Repository } from './repository.ts';
import { gather, sourcesOf } from './sources.ts';
import { stackOf } from './stack.ts';

/** Frameworks write a parameter as `:id`, `{id}` or `<int:id>`, and OpenAPI may call it something else. */
const routeKey = ({ method, path }: Pick<Endpoint, 'method' | 'path'>) =>
  `${method} ${path.replace(/\{[^{}]*\}|<[^<>]*>|:\w+\??/g, '{}').replace(/\/$/, '')}`;

async function withOpenApi(repository: Repository, endpoints: Endpoint[]): Promise<Endpoint[]> {
  if (endpoints.every(({ documented }) => documented)) return endpoints;
  const files = repository.paths(
    (file) => /json|yaml/.test(configFormatOf(file) ?? '') && !isLockfile(file) && !isForTests(file),
  );
  const described = new Set([...(await repository.read('operations', files)).values()].flat().map(routeKey));
  return endpoints.map((each) => ({ ...each, documented: each.documented || described.has(routeKey(each)) }));
}

export async function endpointsOf(
  repository: Repository,
  { graphql = false, openApi = true } = {},
): Promise<Endpoint[]> {
  const found = gather(await repository.once(sourcesOf), ({ endpoints }) => endpoints);
  const inUse = found.some(({ framework }) => !framework) ? (await repository.once(stackOf))('framework') : [];
  const python = inUse
    .filter(({ name }) => name === 'FastAPI' || name === 'Flask')
    .sort((a, b) => b.files - a.files)[0];
  const routes = found
    .map((each) => ({ ...each, framework: each.framework || (python?.name.toLowerCase() ?? '') }))
    .filter(({ framework }) => framework);
  const schemas = repository.paths((file) => graphql && /\.(graphqls?|gql)$/i.test(file) && !isForTests(file));
  const fields = gather(await repository.read('graphql', schemas), (each) => each);
  return [...(openApi ? await withOpenApi(repository, routes) : routes), ...fields].sort(byPlace);
}
