import { groupBy } from '../../../shared/collections.ts';
import type { ExportedSymbol } from '../../../shared/docs/facts.ts';
import { byLocation, byName, uniqueSorted } from '../data/sorting.ts';
import { isScript } from '../formats/file-types.ts';
import type { ParsedDeclaration, ParsedExport, ParsedSource } from '../parsers/model/parsed-source.ts';
import { listEntryPoints } from './entry-points.ts';
import { createResolver, type ImportResolver } from './import-resolver.ts';
import type { Repository } from './repository.ts';
import { readSources } from './sources.ts';

export interface PublicExport extends ExportedSymbol, ParsedDeclaration {
  /** The names of the entry points that export it. Empty if exports are listed by file instead. */
  modules: string[];
}

interface LocatedDeclaration {
  declaration: ParsedDeclaration;
  file: string;
}

class ExportGraph {
  private readonly exportsByModule = new Map<string, Map<string, [file: string, declared: ParsedExport[]]>>();

  constructor(
    private readonly sources: Map<string, ParsedSource>,
    private readonly resolver: ImportResolver,
  ) {}

  /** Each name that a module exports, with the module that states it: itself, or one behind `export *`. */
  getExports(entry: string) {
    let exportsByName = this.exportsByModule.get(entry);
    if (exportsByName) return exportsByName;
    exportsByName = new Map();
    const reached = new Set([entry]);
    for (const file of reached) {
      const { exports = [], starExports = [] } = this.sources.get(file) ?? {};
      for (const [name, declared] of groupBy(exports, (exported) => exported.name))
        if (!exportsByName.has(name) && (name !== 'default' || file === entry))
          exportsByName.set(name, [file, declared]);
      for (const from of starExports) reached.add(this.resolver.resolveFile(file, from) ?? entry);
    }
    this.exportsByModule.set(entry, exportsByName);
    return exportsByName;
  }

  /**
   * Follows re-exports to their declarations. For one that leaves the project or forms a cycle, it returns the
   * re-export itself.
   */
  findDeclarations(module: string, name: string): LocatedDeclaration[] {
    const found: LocatedDeclaration[] = [];
    const first = this.getExports(module).get(name);
    const visited = new Set(first && [first]);
    for (const [file, declared] of visited) {
      for (const { declaration, origin } of declared) {
        const target = origin && this.resolver.resolveFile(file, origin.from);
        const next = target ? this.getExports(target).get(origin.name) : undefined;
        if (next && !visited.has(next)) visited.add(next);
        else found.push({ declaration, file });
      }
    }
    return found;
  }
}

export async function listPublicExports(repository: Repository): Promise<PublicExport[]> {
  const sources = await repository.memoize(readSources);
  const graph = new ExportGraph(sources, repository.memoize(createResolver));
  const entries = repository
    .memoize(listEntryPoints)
    .filter(({ kind, file }) => kind === 'module' && sources.has(file));
  const modules: { file: string; name?: string }[] = [
    ...entries,
    ...[...sources.keys()].filter((file) => entries.length === 0 || !isScript(file)).map((file) => ({ file })),
  ];
  const all = modules.flatMap(({ file, name: module }) => {
    // When exports are listed by file, skip `export *`, since its names appear under the file that declares them.
    const names = module ? graph.getExports(file).keys() : new Set(sources.get(file)?.exports.map(({ name }) => name));
    return [...names].flatMap((name) =>
      graph.findDeclarations(file, name).map((found) => ({ ...found, name, module })),
    );
  });
  const byDeclaration = groupBy(
    all,
    ({ name, file, declaration }) => `${name} ${declaration.kind} ${declaration.line} ${file}`,
  );
  return [...byDeclaration.values()]
    .map((duplicates) => {
      const [{ name, declaration, file }] = duplicates;
      return { name, ...declaration, file, modules: uniqueSorted(duplicates.flatMap(({ module }) => module ?? [])) };
    })
    .sort((a, b) => byLocation(a, b) || byName(a, b));
}
