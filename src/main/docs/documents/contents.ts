// What each block of a draft says. A block with no facts says nothing, not even its heading.
import { groupBy } from '../../../shared/collections.ts';
import type { Facts } from '../../../shared/docs/facts.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { codeSpan, section } from '../../../shared/markdown.ts';
import { byCodePoint, tally } from '../lists.ts';
import { bullets, codeList, prose, table } from '../markup.ts';
import { documentFormatOf, languageOf } from '../repository/kinds.ts';
import { packagesOf } from '../repository/packages.ts';
import type { Repository } from '../repository/repository.ts';
import { stackOf } from '../repository/stack.ts';
import { install, scripts, usage } from './commands.ts';
import { importGraph } from './import-graph.ts';
import { componentsBlock, endpointsBlock, exportsBlock, schemasBlock } from './reference.ts';

export interface Measured {
  repository: Repository;
  facts: Facts;
  /** The lines that are left, in a document that has a limit. */
  room?: number;
}

function overview({ facts: { name, description, version, license } }: Measured): string[] {
  const details = Object.entries({ Version: version, License: license }).flatMap(([key, value]) =>
    value ? [`${key}: ${prose(value)}`] : [],
  );
  if (!description && details.length === 0) return [];
  return section('Overview', [
    ...(description ? [prose(description)] : []),
    ...bullets([`Name: ${codeSpan(name)}`, ...details]),
  ]);
}

const env = ({ facts }: Measured) =>
  section(
    'Environment variables',
    table(
      ['Variable', 'Used in'],
      facts.env.map(({ name, files }) => [codeSpan(name), codeList(files)]),
    ),
  );

function layout({ repository, facts }: Measured): string[] {
  const byFolder = groupBy(
    repository.paths((file) => file.includes('/')),
    (file) => file.slice(0, file.indexOf('/')),
  );
  const kindOf = (file: string) => languageOf(file) ?? (documentFormatOf(file) === 'markdown' ? 'Markdown' : []);
  const folders = facts.layout.map(({ path, files }) => {
    const kinds = tally(byFolder.get(path)?.flatMap(kindOf) ?? []).slice(0, 3);
    return [codeSpan(`${path}/`), files.toLocaleString('en'), kinds.map(([kind]) => kind).join(', ')];
  });
  const packages = repository
    .once(packagesOf)
    .filter(({ path }) => path !== '.')
    .map(({ name, path, manifests }) => [codeSpan(name), codeSpan(`${path}/`), prose(manifests[0]?.description ?? '')]);
  return section('Layout', [
    ...table(['Folder', 'Files', 'Written in'], folders),
    ...table(['Package', 'Folder', 'Description'], packages),
  ]);
}

async function stack({ repository, facts }: Measured): Promise<string[]> {
  const inRole = await repository.once(stackOf);
  const named = (...roles: Parameters<typeof inRole>[0][]) =>
    roles
      .flatMap(inRole)
      .map(({ name }) => name)
      .join(', ');
  const languages = Object.entries(facts.languages).map(
    ([language, files]) => `${language} (${pluralize(files, 'file')})`,
  );
  const lines = {
    Languages: languages.join(', '),
    Frameworks: named('framework'),
    Interface: named('components', 'styling', 'state', 'routing'),
    Databases: named('database'),
    Tests: named('testing'),
    Build: named('build'),
    'Package manager': facts.package_manager,
  };
  return section(
    'Stack',
    bullets(Object.entries(lines).flatMap(([role, names]) => (names ? `${role}: ${names}` : []))),
  );
}

function entryPoints({ facts }: Measured): string[] {
  const rows = facts.entry_points
    .toSorted((a, b) => byCodePoint(a.kind, b.kind) || byCodePoint(a.name, b.name))
    .map(({ kind, name, file }) => [codeSpan(name), kind === 'bin' ? 'command' : 'module', codeSpan(file)]);
  return section('Entry points', table(['Name', 'Kind', 'File'], rows));
}

export const CONTENTS = {
  overview,
  install,
  usage,
  scripts,
  env,
  layout,
  stack,
  'entry-points': entryPoints,
  imports: importGraph,
  exports: exportsBlock,
  endpoints: endpointsBlock,
  components: ({ facts }: Measured) => componentsBlock(facts.components),
  schemas: schemasBlock,
};

export type BlockId = keyof typeof CONTENTS;
