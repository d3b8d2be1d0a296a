// The blocks that set out a project's exports, endpoints, components and tables in full.
import { groupBy } from '../../../shared/collections.ts';
import type { Component, Schema } from '../../../shared/docs/facts.ts';
import { codeBlock, codeSpan, section } from '../../../shared/markdown.ts';
import { byCodePoint } from '../lists.ts';
import { bullets, codeCell, codeList, place, prose, subsection, table } from '../markup.ts';
import { languageOf } from '../repository/kinds.ts';
import { type PublicExport, publicApiOf } from '../repository/public-api.ts';
import type { Measured } from './contents.ts';

function exportEntry({ name, signature, outline, doc, ...at }: PublicExport): string[] {
  const code = codeBlock(outline ?? signature, languageOf(at.file)?.toLowerCase());
  return [`#### ${codeSpan(name)}`, ...(doc ? [prose(doc)] : []), code, `Source: ${place(at)}`];
}

export async function exportsBlock({ repository }: Measured): Promise<string[]> {
  const byModules = groupBy(
    await repository.once(publicApiOf),
    ({ modules, file }) => codeList(modules) || codeSpan(file),
  );
  const isByFile = (heading: string) => Number(byModules.get(heading)?.[0].modules.length === 0);
  const groups = [...byModules].sort(
    ([a], [b]) => isByFile(a) - isByFile(b) || byCodePoint(a.replaceAll('`', ''), b.replaceAll('`', '')),
  );
  return section(
    'Exports',
    groups.flatMap(([heading, members]) => subsection(heading, members.flatMap(exportEntry))),
  );
}

export function endpointsBlock({ facts }: Measured): string[] {
  const rows = facts.endpoints.map((each) => [
    prose(each.method),
    codeCell(each.path || "''"),
    each.function ? codeSpan(each.function) : '',
    place(each),
  ]);
  const note = 'Paths are as the code writes them, without any prefix that their router is mounted under.';
  return section('Endpoints', rows.length > 0 ? [note, ...table(['Method', 'Path', 'Handler', 'Source'], rows)] : []);
}

/** Storybook's stories are components too, and may far outnumber the real ones, so they come last. */
export function componentsBlock(components: Component[]): string[] {
  const tableOf = (stories: boolean) =>
    table(
      ['Component', 'Props', 'Uses', 'Source'],
      components
        .filter(({ file }) => /\.stories\.\w+$/.test(file) === stories)
        .map((each) => [codeSpan(each.name), codeList(each.props), `${each.usage_count}`, place(each)]),
    );
  return section('Components', [...tableOf(false), ...subsection('Stories', tableOf(true))]);
}

function schemaEntry({ name, type, columns, relationships, ...at }: Schema): string[] {
  const rows = columns.map((each) => [
    codeSpan(each.name),
    each.type && codeSpan(each.type),
    each.nullable ? 'yes' : 'no',
    each.primary_key ? 'primary' : '',
  ]);
  return subsection(codeSpan(name), [
    `A ${type}, defined in ${place(at)}.`,
    ...table([type === 'table' ? 'Column' : 'Field', 'Type', 'Nullable', 'Key'], rows),
    ...bullets(relationships.map((each) => `${codeSpan(each.name)} refers to ${codeSpan(each.related_table)}.`)),
  ]);
}

export const schemasBlock = ({ facts }: Measured): string[] => section('Entities', facts.schemas.flatMap(schemaEntry));
