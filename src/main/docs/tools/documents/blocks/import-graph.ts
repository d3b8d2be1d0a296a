import { posix } from 'node:path';
import { groupBy } from '../../../../../shared/collections.ts';
import { codeBlock, section } from '../../../../../shared/markdown.ts';
import { byCodePoint, uniqueSorted } from '../../../data/sorting.ts';
import { createResolver } from '../../../repository/import-resolver.ts';
import { listEnclosingPackages } from '../../../repository/packages.ts';
import { readSources } from '../../../repository/sources.ts';
import type { BlockContext } from './context.ts';

type Edge = [from: string, to: string];

const MAX_FOLDER_DEPTH = 4;
/** A larger graph is unreadable, and Mermaid refuses more than 500 edges. */
const MAX_FOLDERS = 30;
const MAX_EDGES = 120;

/** Replaces both ends of each edge with their group, and drops duplicates and edges within a group. */
function collapseEdges(edges: Edge[], getGroup: (path: string) => string): Edge[] {
  const collapsed = new Map<string, Edge>();
  for (const edge of edges) {
    const [from, to] = [getGroup(edge[0]), getGroup(edge[1])];
    if (from !== to) collapsed.set(`${from}\0${to}`, [from, to]);
  }
  return [...collapsed].sort(([a], [b]) => byCodePoint(a, b)).map(([, arrow]) => arrow);
}

/** Groups by ever deeper folders, until the graph has enough detail or would get too large. */
function collapseToFolders(imports: Edge[]): Edge[] {
  let best: Edge[] = [];
  for (let depth = 1; depth <= MAX_FOLDER_DEPTH; depth++) {
    const edges = collapseEdges(imports, (folder) => folder.split('/', depth).join('/'));
    const folders = new Set(edges.flat()).size;
    if (best.length > 0 && (folders > MAX_FOLDERS || edges.length > MAX_EDGES)) break;
    best = edges;
    if (folders >= 8) break;
  }
  return best;
}

/** Readable ids that do not change when a folder is added. The underscore keeps `end` from being a Mermaid keyword. */
function assignNodeIds(names: string[]): Map<string, string> {
  const namesById = groupBy(names, (name) => `_${name.replace(/\W+/g, '_').replace(/^_/, '') || 'root'}`);
  // Names with the same id get the prefix `n1`, `n2` and so on. All other ids start with `_`, so none can collide.
  return new Map(
    [...namesById].flatMap(([id, sharing]) => sharing.map((name, count) => [name, count ? `n${count}${id}` : id])),
  );
}

const escapeLabel = (name: string) => name.replace(/[#"<>&`\r\n]/g, (character) => `#${character.charCodeAt(0)};`);

export async function renderImportGraph({ repository, facts }: BlockContext): Promise<string[]> {
  const resolver = repository.memoize(createResolver);
  const sources = await repository.memoize(readSources);
  const imports = [...sources].flatMap(([file, source]) =>
    source.imports.flatMap((specifier): Edge[] => {
      const target = resolver.resolveFile(file, specifier);
      return target && sources.has(target) ? [[file, target]] : [];
    }),
  );
  const folderEdges = collapseEdges(imports, posix.dirname);
  const packageEdges = collapseEdges(
    folderEdges,
    (folder) => listEnclosingPackages(repository, `${folder}/.`)[0]?.name ?? facts.name,
  );
  const edges = packageEdges.length > 0 ? packageEdges : collapseToFolders(folderEdges);
  if (edges.length === 0) return [];
  const ids = assignNodeIds(uniqueSorted(edges.flat()));
  const lines = [
    'graph LR',
    ...[...ids].map(([name, id]) => `  ${id}["${escapeLabel(name === '.' ? '(root)' : name)}"]`),
    ...edges.map(([from, to]) => `  ${ids.get(from)} --> ${ids.get(to)}`),
  ];
  const part = packageEdges.length > 0 ? 'package' : 'folder';
  return section('Imports', [
    `An arrow leads from a ${part} to one that it imports.`,
    codeBlock(lines.join('\n'), 'mermaid'),
  ]);
}
