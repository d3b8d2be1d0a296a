// Parses each ecosystem's package manifest into one shape.
import { isObject } from '../../../shared/objects.ts';
import { asArray, asObject, asText, asTexts, getField } from '../data/untyped.ts';
import { parseJson } from '../formats/json.ts';
import { parseToml } from '../formats/toml.ts';
import { redactSecretSettings, redactSecrets } from '../text/redact.ts';

export type Ecosystem = 'npm' | 'pip' | 'cargo' | 'composer' | 'go';

export interface Dependency {
  name: string;
  /** The range as declared. */
  version: string;
  type: 'direct' | 'dev' | 'peer' | 'transitive';
  ecosystem: Ecosystem;
}

export interface PackageManifest {
  ecosystem: Ecosystem;
  name?: string;
  version?: string;
  description?: string;
  license?: string;
  dependencies: Dependency[];
  /** The whole file, for what only one ecosystem has. */
  data: Record<string, unknown>;
}

function readMetadata({ name, version, description, license }: Record<string, unknown>) {
  const licenses = asTexts(isObject(license) ? (license.text ?? license.type) : license);
  const summary = asText(description);
  return {
    name: asText(name),
    version: asText(version),
    description: summary && redactSecrets(summary),
    license: licenses.join(' OR ') || undefined,
  };
}

/** A table from names to ranges, or to tables that hold a range or a source. */
function readDependencies(ecosystem: Ecosystem, type: Dependency['type'], ...tables: unknown[]): Dependency[] {
  return tables.flatMap((table) =>
    Object.entries(asObject(table)).map(([name, wanted]) => {
      const { version, git, path, package: realName } = asObject(wanted);
      const range = asText(version ?? git ?? path ?? wanted) ?? '*';
      return { name: asText(realName) ?? name, version: redactSecretSettings(range), type, ecosystem };
    }),
  );
}

/** Lines such as `httpx[http2]>=0.27; python_version < "3.12"`. Options, paths and bare URLs name no package. */
export function parsePythonRequirements(lines: unknown[], type: Dependency['type']): Dependency[] {
  return asTexts(lines).flatMap((line) => {
    const [, name, range] =
      /^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\]\s*)?([(<>=!~@][^;]*)?(?:;|$)/.exec(line.trim()) ?? [];
    const version = range?.replace(/^[(@]|\)\s*$/g, '').trim() || '*';
    return name && !/\.(whl|zip|tar\.gz)$/.test(name)
      ? [{ name, version: redactSecretSettings(version), type, ecosystem: 'pip' as const }]
      : [];
  });
}

function parsePackageJson(text: string): PackageManifest {
  const data = asObject(parseJson(text));
  const dependencies = [
    ...readDependencies('npm', 'direct', data.dependencies, data.optionalDependencies),
    ...readDependencies('npm', 'dev', data.devDependencies),
    ...readDependencies('npm', 'peer', data.peerDependencies),
  ];
  return { ecosystem: 'npm', ...readMetadata(data), dependencies, data };
}

function parsePyproject(text: string): PackageManifest {
  const data = parseToml(text);
  const [project, poetry] = [asObject(data.project), asObject(getField(data, 'tool', 'poetry'))];
  const groups = [project['optional-dependencies'], data['dependency-groups']].flatMap((table) =>
    Object.values(asObject(table)).flat(),
  );
  const poetryGroups = Object.values(asObject(poetry.group)).map((group) => getField(group, 'dependencies'));
  const dependencies = [
    ...parsePythonRequirements(asArray(project.dependencies), 'direct'),
    ...parsePythonRequirements([...groups, ...asArray(getField(data, 'tool', 'uv', 'dev-dependencies'))], 'dev'),
    ...readDependencies('pip', 'direct', poetry.dependencies).filter(({ name }) => name !== 'python'),
    ...readDependencies('pip', 'dev', poetry['dev-dependencies'], ...poetryGroups),
  ];
  return { ecosystem: 'pip', ...readMetadata({ ...poetry, ...project }), dependencies, data };
}

function parseCargoToml(text: string): PackageManifest {
  const data = parseToml(text);
  const scopes = [data.workspace, data, ...Object.values(asObject(data.target))].map(asObject);
  // The workspace's own table holds the range of a dependency that is inherited from it.
  const markInherited = (table: unknown) =>
    Object.fromEntries(
      Object.entries(asObject(table)).map(([name, wanted]) => [
        name,
        getField(wanted, 'workspace') ? 'workspace' : wanted,
      ]),
    );
  const dependencies = scopes.flatMap((scope) => [
    ...readDependencies('cargo', 'direct', markInherited(scope.dependencies)),
    ...readDependencies(
      'cargo',
      'dev',
      markInherited(scope['dev-dependencies']),
      markInherited(scope['build-dependencies']),
    ),
  ]);
  const ownFields = Object.entries(asObject(data.package)).filter(([, value]) => !isObject(value));
  const fields = { ...asObject(getField(data, 'workspace', 'package')), ...Object.fromEntries(ownFields) };
  return { ecosystem: 'cargo', ...readMetadata(fields), dependencies, data };
}

function parseComposerJson(text: string): PackageManifest {
  const data = asObject(parseJson(text));
  const required = [
    ...readDependencies('composer', 'direct', data.require),
    ...readDependencies('composer', 'dev', data['require-dev']),
  ];
  // A name without a vendor is PHP itself, or one of its extensions.
  const dependencies = required.filter(({ name }) => name.includes('/'));
  return { ecosystem: 'composer', ...readMetadata(data), dependencies, data };
}

function parseGoMod(text: string): PackageManifest {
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
export const MANIFEST_PARSERS = new Map([
  ['package.json', parsePackageJson],
  ['pyproject.toml', parsePyproject],
  ['Cargo.toml', parseCargoToml],
  ['composer.json', parseComposerJson],
  ['go.mod', parseGoMod],
]);
