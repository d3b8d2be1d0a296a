import { posix } from 'node:path';
import { groupBy } from '../../../shared/collections.ts';
import { codeBlock, section } from '../../../shared/markdown.ts';
import { byCodePoint, sortedSet } from '../lists.ts';
import { packagesAround } from '../repository/packages.ts';
import { resolverOf } from '../repository/resolver.ts';
import { sourcesOf } from '../repository/sources.ts';
import type { Measured } from './contents.ts';

type Edge = [from: string, to: string];

const DEEPEST_FOLDER = 4;
/** Beyond these a graph is a tangle, and Mermaid gives up at 500 arrows. */
const MOST_FOLDERS = 30;
const MOST_ARROWS = 120;

/** The different arrows that are left when each end stands for the part that it is in. */
function between(edges: Edge[], partOf: (path: string) => string): Edge[] {
  const arrows = new Map<string, Edge>();
  for (const edge of edges) {
    const [from, to] = [partOf(edge[0]), partOf(edge[1])];
    if (from !== to) arrows.set(`${from}\0${to}`, [from, to]);
  }
  return [...arrows].sort(([a], [b]) => byCodePoint(a, b)).map(([, arrow]) => arrow);
}

/** The folders as deep as a graph of them stays readable. */
function betweenFolders(imports: Edge[]): Edge[] {
  let best: Edge[] = [];
  for (let depth = 1; depth <= DEEPEST_FOLDER; depth++) {
    const edges = between(imports, (folder) => folder.split('/', depth).join('/'));
    const folders = new Set(edges.flat()).size;
    if (best.length > 0 && (folders > MOST_FOLDERS || edges.length > MOST_ARROWS)) break;
    best = edges;
    if (folders >= 8) break;
  }
  return best;
}

/** Ids that can be read, and stay as they are when a folder is added. The underscore keeps `end` from being a keyword. */
function idsFor(names: string[]): Map<string, string> {
  const alike = groupBy(names, (name) => `_${name.replace(/\W+/g, '_').replace(/^_/, '') || 'root'}`);
  // Only a count lets an id begin with a letter, so it meets no other.
  return new Map([...alike].flatMap(([id, own]) => own.map((name, count) => [name, count ? `n${count}${id}` : id])));
}

const label = (name: string) => name.replace(/[#"<>&`\r\n]/g, (mark) => `#${mark.charCodeAt(0)};`);

export async function importGraph({ repository, facts }: Measured): Promise<string[]> {
  const resolver = repository.once(resolverOf);
  const sources = await repository.once(sourcesOf);
  const imports = [...sources].flatMap(([file, source]) =>
    source.imports.flatMap((specifier): Edge[] => {
      const target = resolver.fileOf(file, specifier);
      return target && sources.has(target) ? [[file, target]] : [];
    }),
  );
  const ofFolders = between(imports, posix.dirname);
  const ofPackages = between(ofFolders, (folder) => packagesAround(repository, `${folder}/.`)[0]?.name ?? facts.name);
  const edges = ofPackages.length > 0 ? ofPackages : betweenFolders(ofFolders);
  if (edges.length === 0) return [];
  const ids = idsFor(sortedSet(edges.flat()));
  const lines = [
    'graph LR',
    ...[...ids].map(([name, id]) => `  ${id}["${label(name === '.' ? '(root)' : name)}"]`),
    ...edges.map(([from, to]) => `  ${ids.get(from)} --> ${ids.get(to)}`),
  ];
  const part = ofPackages.length > 0 ? 'package' : 'folder';
  return section('Imports', [
    `An arrow leads from a ${part} to one that it imports.`,
    codeBlock(lines.join('\n'), 'mermaid'),
  ]);
}
