// What a package says of itself, in the same terms for every ecosystem.
import { isObject } from '../../../shared/objects.ts';
import { fieldAt, listOf, objectOf, textOf, textsOf } from '../loose.ts';
import { parseJson } from '../parsers/json.ts';
import { parseToml } from '../parsers/toml.ts';
import { withoutSecretSettings, withoutSecrets } from '../secrets.ts';

export type Ecosystem = 'npm' | 'pip' | 'cargo' | 'composer' | 'go';

export interface Dependency {
  name: string;
  /** The range as declared. */
  version: string;
  type: 'direct' | 'dev' | 'peer' | 'transitive';
  ecosystem: Ecosystem;
}

export interface Manifest {
  ecosystem: Ecosystem;
  name?: string;
  version?: string;
  description?: string;
  license?: string;
  dependencies: Dependency[];
  /** The whole file, for what only one ecosystem has. */
  data: Record<string, unknown>;
}

function identity({ name, version, description, license }: Record<string, unknown>) {
  const licenses = textsOf(isObject(license) ? (license.text ?? license.type) : license);
  const about = textOf(description);
  return {
    name: textOf(name),
    version: textOf(version),
    description: about && withoutSecrets(about),
    license: licenses.join(' OR ') || undefined,
  };
}

/** A table from names to ranges, or to tables that hold a range or a source. */
function declared(ecosystem: Ecosystem, type: Dependency['type'], ...tables: unknown[]): Dependency[] {
  return tables.flatMap((table) =>
    Object.entries(objectOf(table)).map(([name, wanted]) => {
      const { version, git, path, package: realName } = objectOf(wanted);
      const range = textOf(version ?? git ?? path ?? wanted) ?? '*';
      return { name: textOf(realName) ?? name, version: withoutSecretSettings(range), type, ecosystem };
    }),
  );
}

/** Lines such as `httpx[http2]>=0.27; python_version < "3.12"`. Options, paths and bare URLs name no package. */
export function pythonRequirements(lines: unknown[], type: Dependency['type']): Dependency[] {
  return textsOf(lines).flatMap((line) => {
    const [, name, range] =
      /^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\]\s*)?([(<>=!~@][^;]*)?(?:;|$)/.exec(line.trim()) ?? [];
    const version = range?.replace(/^[(@]|\)\s*$/g, '').trim() || '*';
    return name && !/\.(whl|zip|tar\.gz)$/.test(name)
      ? [{ name, version: withoutSecretSettings(version), type, ecosystem: 'pip' as const }]
      : [];
  });
}

function npm(text: string): Manifest {
  const data = objectOf(parseJson(text));
  const dependencies = [
    ...declared('npm', 'direct', data.dependencies, data.optionalDependencies),
    ...declared('npm', 'dev', data.devDependencies),
    ...declared('npm', 'peer', data.peerDependencies),
  ];
  return { ecosystem: 'npm', ...identity(data), dependencies, data };
}

function python(text: string): Manifest {
  const data = parseToml(text);
  const [project, poetry] = [objectOf(data.project), objectOf(fieldAt(data, 'tool', 'poetry'))];
  const groups = [project['optional-dependencies'], data['dependency-groups']].flatMap((table) =>
    Object.values(objectOf(table)).flat(),
  );
  const poetryGroups = Object.values(objectOf(poetry.group)).map((group) => fieldAt(group, 'dependencies'));
  const dependencies = [
    ...pythonRequirements(listOf(project.dependencies), 'direct'),
    ...pythonRequirements([...groups, ...listOf(fieldAt(data, 'tool', 'uv', 'dev-dependencies'))], 'dev'),
    ...declared('pip', 'direct', poetry.dependencies).filter(({ name }) => name !== 'python'),
    ...declared('pip', 'dev', poetry['dev-dependencies'], ...poetryGroups),
  ];
  return { ecosystem: 'pip', ...identity({ ...poetry, ...project }), dependencies, data };
}

function cargo(text: string): Manifest {
  const data = parseToml(text);
  const scopes = [data.workspace, data, ...Object.values(objectOf(data.target))].map(objectOf);
  // The workspace's own table holds the range of a dependency that is inherited from it.
  const own = (table: unknown) =>
    Object.fromEntries(
      Object.entries(objectOf(table)).map(([name, wanted]) => [
        name,
        fieldAt(wanted, 'workspace') ? 'workspace' : wanted,
      ]),
    );
  const dependencies = scopes.flatMap((scope) => [
    ...declared('cargo', 'direct', own(scope.dependencies)),
    ...declared('cargo', 'dev', own(scope['dev-dependencies']), own(scope['build-dependencies'])),
  ]);
  const stated = Object.entries(objectOf(data.package)).filter(([, value]) => !isObject(value));
  const fields = { ...objectOf(fieldAt(data, 'workspace', 'package')), ...Object.fromEntries(stated) };
  return { ecosystem: 'cargo', ...identity(fields), dependencies, data };
}

function composer(text: string): Manifest {
  const data = objectOf(parseJson(text));
  const required = [
    ...declared('composer', 'direct', data.require),
    ...declared('composer', 'dev', data['require-dev']),
  ];
  // A name without a vendor is PHP itself, or one of its extensions.
  const dependencies = required.filter(({ name }) => name.includes('/'));
  return { ecosystem: 'composer', ...identity(data), dependencies, data };
}

function go(text: string): Manifest {
  const dependencies: Dependency[] = [];
  let name: string | undefined;
  let block: string | undefined;
  for (const line of text.split('\n')) {
    const words = line.replace(/\/\/.*/, '').match(/[^\s"]+/g) ?? [];
    const [verb, first, second] = block ? [block, ...words] : words;
    if (first === '(' || first === ')') block = first === '(' ? verb : undefined;
    else if (verb === 'module') name ??= first;
    else if (verb === 'require' && first && second) {
      const type = line.includes('// indirect') ? 'transitive' : 'direct';
      dependencies.push({ name: first, version: second, type, ecosystem: 'go' });
    }
  }
  return { ecosystem: 'go', name, dependencies, data: {} };
}

/** By file name, in order of preference. */
export const MANIFESTS = new Map([
  ['package.json', npm],
  ['pyproject.toml', python],
  ['Cargo.toml', cargo],
  ['composer.json', composer],
  ['go.mod', go],
]);
