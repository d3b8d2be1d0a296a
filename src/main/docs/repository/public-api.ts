import { groupBy } from '../../../shared/collections.ts';
import type { Export } from '../../../shared/docs/facts.ts';
import { byName, byPlace, sortedSet } from '../lists.ts';
import type { Declaration, OwnExport, Source } from '../parsers/source.ts';
import { entryPointsOf } from './entry-points.ts';
import { isScript } from './kinds.ts';
import type { Repository } from './repository.ts';
import { type Resolver, resolverOf } from './resolver.ts';
import { sourcesOf } from './sources.ts';

export interface PublicExport extends Export, Declaration {
  /** The entry points that export it, by name; none where every export counts. */
  modules: string[];
}

interface Found {
  declaration: Declaration;
  file: string;
}

class ExportGraph {
  private readonly surfaces = new Map<string, Map<string, [file: string, own: OwnExport[]]>>();

  constructor(
    private readonly sources: Map<string, Source>,
    private readonly resolver: Resolver,
  ) {}

  /** Each name that a module exports, with the module that states it: itself, or one behind `export *`. */
  surfaceOf(entry: string) {
    let surface = this.surfaces.get(entry);
    if (surface) return surface;
    surface = new Map();
    const reached = new Set([entry]);
    for (const file of reached) {
      const { exports = [], exportsAllOf = [] } = this.sources.get(file) ?? {};
      for (const [name, own] of groupBy(exports, (each) => each.name))
        if (!surface.has(name) && (name !== 'default' || file === entry)) surface.set(name, [file, own]);
      for (const from of exportsAllOf) reached.add(this.resolver.fileOf(file, from) ?? entry);
    }
    this.surfaces.set(entry, surface);
    return surface;
  }

  /** Follows re-exports to their declarations. One that leaves the project, or goes in a circle, stands for itself. */
  declarationsOf(module: string, name: string): Found[] {
    const found: Found[] = [];
    const first = this.surfaceOf(module).get(name);
    const trail = new Set(first && [first]);
    for (const [file, own] of trail) {
      for (const { declaration, origin } of own) {
        const target = origin && this.resolver.fileOf(file, origin.from);
        const next = target ? this.surfaceOf(target).get(origin.name) : undefined;
        if (next && !trail.has(next)) trail.add(next);
        else found.push({ declaration, file });
      }
    }
    return found;
  }
}

export async function publicApiOf(repository: Repository): Promise<PublicExport[]> {
  const sources = await repository.once(sourcesOf);
  const graph = new ExportGraph(sources, repository.once(resolverOf));
  const entries = repository.once(entryPointsOf).filter(({ kind, file }) => kind === 'module' && sources.has(file));
  const modules: { file: string; name?: string }[] = [
    ...entries,
    ...[...sources.keys()].filter((file) => entries.length === 0 || !isScript(file)).map((file) => ({ file })),
  ];
  const all = modules.flatMap(({ file, name: module }) => {
    // Where every module counts, what `export *` passes on is counted where it stands.
    const names = module ? graph.surfaceOf(file).keys() : new Set(sources.get(file)?.exports.map(({ name }) => name));
    return [...names].flatMap((name) => graph.declarationsOf(file, name).map((found) => ({ ...found, name, module })));
  });
  const twins = groupBy(
    all,
    ({ name, file, declaration }) => `${name} ${declaration.kind} ${declaration.line} ${file}`,
  );
  return [...twins.values()]
    .map((same) => {
      const [{ name, declaration, file }] = same;
      return { name, ...declaration, file, modules: sortedSet(same.flatMap(({ module }) => module ?? [])) };
    })
    .sort((a, b) => byPlace(a, b) || byName(a, b));
}
