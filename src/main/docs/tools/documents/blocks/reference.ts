// The blocks that list a project's exports, endpoints, components and tables.
import { groupBy } from '../../../../../shared/collections.ts';
import type { TableSchema, UiComponent } from '../../../../../shared/docs/facts.ts';
import { codeBlock, codeSpan, section } from '../../../../../shared/markdown.ts';
import { byCodePoint } from '../../../data/sorting.ts';
import { getLanguage } from '../../../formats/file-types.ts';
import { listPublicExports, type PublicExport } from '../../../repository/public-api.ts';
import {
  bulletList,
  codeCell,
  codeList,
  escapeProse,
  locationSpan,
  subsection,
  table,
} from '../../../text/markdown.ts';
import type { BlockContext } from './context.ts';

function renderExport({ name, signature, outline, doc, ...location }: PublicExport): string[] {
  const code = codeBlock(outline ?? signature, getLanguage(location.file)?.toLowerCase());
  return [`#### ${codeSpan(name)}`, ...(doc ? [escapeProse(doc)] : []), code, `Source: ${locationSpan(location)}`];
}

export async function renderExports({ repository }: BlockContext): Promise<string[]> {
  const byModules = groupBy(
    await repository.memoize(listPublicExports),
    ({ modules, file }) => codeList(modules) || codeSpan(file),
  );
  const isByFile = (heading: string) => Number(byModules.get(heading)?.[0].modules.length === 0);
  const groups = [...byModules].sort(
    ([a], [b]) => isByFile(a) - isByFile(b) || byCodePoint(a.replaceAll('`', ''), b.replaceAll('`', '')),
  );
  return section(
    'Exports',
    groups.flatMap(([heading, members]) => subsection(heading, members.flatMap(renderExport))),
  );
}

export function renderEndpoints({ facts }: BlockContext): string[] {
  const rows = facts.endpoints.map((endpoint) => [
    escapeProse(endpoint.method),
    codeCell(endpoint.path || "''"),
    endpoint.function ? codeSpan(endpoint.function) : '',
    locationSpan(endpoint),
  ]);
  const note = 'Paths are as the code writes them, without any prefix that their router is mounted under.';
  return section('Endpoints', rows.length > 0 ? [note, ...table(['Method', 'Path', 'Handler', 'Source'], rows)] : []);
}

/** Storybook's stories are components too, and may far outnumber the real ones, so they come last. */
export function renderComponents(components: UiComponent[]): string[] {
  const renderTable = (stories: boolean) =>
    table(
      ['Component', 'Props', 'Uses', 'Source'],
      components
        .filter(({ file }) => /\.stories\.\w+$/.test(file) === stories)
        .map((component) => [
          codeSpan(component.name),
          codeList(component.props),
          `${component.usage_count}`,
          locationSpan(component),
        ]),
    );
  return section('Components', [...renderTable(false), ...subsection('Stories', renderTable(true))]);
}

function renderSchema({ name, type, columns, relationships, ...location }: TableSchema): string[] {
  const rows = columns.map((column) => [
    codeSpan(column.name),
    column.type && codeSpan(column.type),
    column.nullable ? 'yes' : 'no',
    column.primary_key ? 'primary' : '',
  ]);
  return subsection(codeSpan(name), [
    `A ${type}, defined in ${locationSpan(location)}.`,
    ...table([type === 'table' ? 'Column' : 'Field', 'Type', 'Nullable', 'Key'], rows),
    ...bulletList(
      relationships.map(
        (relationship) => `${codeSpan(relationship.name)} refers to ${codeSpan(relationship.related_table)}.`,
      ),
    ),
  ]);
}

export const renderSchemas = ({ facts }: BlockContext): string[] =>
  section('Entities', facts.schemas.flatMap(renderSchema));
