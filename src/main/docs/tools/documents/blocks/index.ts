// Renders each block of a document. A block with no facts is empty, and has no heading either.

import { groupBy } from '../../../../../shared/collections.ts';
import { pluralize } from '../../../../../shared/format-text.ts';
import { codeSpan, section } from '../../../../../shared/markdown.ts';
import { byCodePoint, countOccurrences } from '../../../data/sorting.ts';
import { getDocumentFormat, getLanguage } from '../../../formats/file-types.ts';
import { listPackages } from '../../../repository/packages.ts';
import { detectStack } from '../../../repository/stack.ts';
import { bulletList, codeList, escapeProse, table } from '../../../text/markdown.ts';
import { renderInstall, renderScripts, renderUsage } from './commands.ts';
import type { BlockContext } from './context.ts';
import { renderImportGraph } from './import-graph.ts';
import { renderComponents, renderEndpoints, renderExports, renderSchemas } from './reference.ts';

function renderOverview({ facts: { name, description, version, license } }: BlockContext): string[] {
  const details = Object.entries({ Version: version, License: license }).flatMap(([key, value]) =>
    value ? [`${key}: ${escapeProse(value)}`] : [],
  );
  if (!description && details.length === 0) return [];
  return section('Overview', [
    ...(description ? [escapeProse(description)] : []),
    ...bulletList([`Name: ${codeSpan(name)}`, ...details]),
  ]);
}

const renderEnv = ({ facts }: BlockContext) =>
  section(
    'Environment variables',
    table(
      ['Variable', 'Used in'],
      facts.env.map(({ name, files }) => [codeSpan(name), codeList(files)]),
    ),
  );

function renderLayout({ repository, facts }: BlockContext): string[] {
  const byFolder = groupBy(
    repository.listPaths((file) => file.includes('/')),
    (file) => file.slice(0, file.indexOf('/')),
  );
  const getLanguageLabel = (file: string) =>
    getLanguage(file) ?? (getDocumentFormat(file) === 'markdown' ? 'Markdown' : []);
  const folders = facts.layout.map(({ path, files }) => {
    const kinds = countOccurrences(byFolder.get(path)?.flatMap(getLanguageLabel) ?? []).slice(0, 3);
    return [codeSpan(`${path}/`), files.toLocaleString('en'), kinds.map(([kind]) => kind).join(', ')];
  });
  const packages = repository
    .memoize(listPackages)
    .filter(({ path }) => path !== '.')
    .map(({ name, path, manifests }) => [
      codeSpan(name),
      codeSpan(`${path}/`),
      escapeProse(manifests[0]?.description ?? ''),
    ]);
  return section('Layout', [
    ...table(['Folder', 'Files', 'Written in'], folders),
    ...table(['Package', 'Folder', 'Description'], packages),
  ]);
}

async function renderStack({ repository, facts }: BlockContext): Promise<string[]> {
  const findTechnologies = await repository.memoize(detectStack);
  const joinNames = (...roles: Parameters<typeof findTechnologies>[0][]) =>
    roles
      .flatMap(findTechnologies)
      .map(({ name }) => name)
      .join(', ');
  const languages = Object.entries(facts.languages).map(
    ([language, files]) => `${language} (${pluralize(files, 'file')})`,
  );
  const lines = {
    Languages: languages.join(', '),
    Frameworks: joinNames('framework'),
    Interface: joinNames('components', 'styling', 'state', 'routing'),
    Databases: joinNames('database'),
    Tests: joinNames('testing'),
    Build: joinNames('build'),
    'Package manager': facts.package_manager,
  };
  return section(
    'Stack',
    bulletList(Object.entries(lines).flatMap(([role, names]) => (names ? `${role}: ${names}` : []))),
  );
}

function renderEntryPoints({ facts }: BlockContext): string[] {
  const rows = facts.entry_points
    .toSorted((a, b) => byCodePoint(a.kind, b.kind) || byCodePoint(a.name, b.name))
    .map(({ kind, name, file }) => [codeSpan(name), kind === 'bin' ? 'command' : 'module', codeSpan(file)]);
  return section('Entry points', table(['Name', 'Kind', 'File'], rows));
}

export const BLOCK_RENDERERS = {
  overview: renderOverview,
  install: renderInstall,
  usage: renderUsage,
  scripts: renderScripts,
  env: renderEnv,
  layout: renderLayout,
  stack: renderStack,
  'entry-points': renderEntryPoints,
  imports: renderImportGraph,
  exports: renderExports,
  endpoints: renderEndpoints,
  components: ({ facts }: BlockContext) => renderComponents(facts.components),
  schemas: renderSchemas,
};

export type BlockId = keyof typeof BLOCK_RENDERERS;
