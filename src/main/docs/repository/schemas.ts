import { uniqueBy } from '../../../shared/collections.ts';
import type { TableSchema } from '../../../shared/docs/facts.ts';
import { byCodePoint, byLocation } from '../data/sorting.ts';
import { getLanguage, isTestOrFixture } from '../formats/file-types.ts';
import type { OrmModel } from '../parsers/model/parsed-source.ts';
import { type MigrationFile, replayMigrations } from './migrations.ts';
import type { Repository } from './repository.ts';
import { flattenWithFile, readSources } from './sources.ts';

export async function readPrismaSchemas(repository: Repository) {
  const files = repository.listPaths((file) => file.endsWith('.prisma') && !isTestOrFixture(file));
  const schemas = await repository.parseInChildren('prisma', files);
  const provider = [...schemas.values()]
    .find((schema) => schema.provider)
    ?.provider?.replace(/^postgres$/, 'postgresql');
  const all = flattenWithFile(schemas, ({ models }) => models);
  const names = new Set(all.map(({ model }) => model));
  const getItemType = (type: string) => type.replace('[]', '');
  const models = all.map((model): OrmModel & { file: string } => ({
    ...model,
    type: provider === 'mongodb' ? 'collection' : 'table',
    columns: model.columns.filter(({ type }) => !names.has(getItemType(type))),
    relationships: model.columns
      .filter(({ type }) => names.has(getItemType(type)))
      .map(({ name, type }) => ({ name, related_table: getItemType(type) })),
  }));
  return { provider, models };
}

async function listMigrations(repository: Repository): Promise<MigrationFile[]> {
  const isRollback = (file: string) => /(^|[/._-])down\.sql$/i.test(file);
  const scripts = repository.listPaths(
    (file) => getLanguage(file) === 'SQL' && !isTestOrFixture(file) && !isRollback(file),
  );
  return [
    ...flattenWithFile(await repository.parseInChildren('sql', scripts), (migration) => [migration]),
    ...flattenWithFile(await repository.memoize(readSources), ({ migration }) => (migration ? [migration] : [])),
  ].sort((a, b) => byCodePoint(a.file, b.file));
}

export async function listSchemas(repository: Repository, { migrations = true } = {}): Promise<TableSchema[]> {
  const sourceModels = flattenWithFile(await repository.memoize(readSources), ({ models }) => models);
  const models = [...(await repository.memoize(readPrismaSchemas)).models, ...sourceModels];
  const tableNames = new Map(models.map(({ model, name }) => [model, name]));
  const modelled = models.map(({ model: _, relationships, ...schema }) => ({
    ...schema,
    relationships: relationships.map(({ name, related_table: target }) => ({
      name,
      related_table: tableNames.get(target) ?? target,
    })),
  }));
  const migrated = migrations ? replayMigrations(await listMigrations(repository)) : [];
  return uniqueBy([...modelled, ...migrated], ({ name }) => name.toLowerCase()).sort(byLocation);
}
