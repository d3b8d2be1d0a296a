import { uniqueBy } from '../../../shared/collections.ts';
import type { Schema } from '../../../shared/docs/facts.ts';
import { byCodePoint, byPlace } from '../lists.ts';
import type { Model } from '../parsers/source.ts';
import { isForTests, languageOf } from './kinds.ts';
import { type MigrationFile, tablesAfter } from './migrations.ts';
import type { Repository } from './repository.ts';
import { gather, sourcesOf } from './sources.ts';

export async function prismaOf(repository: Repository) {
  const files = repository.paths((file) => file.endsWith('.prisma') && !isForTests(file));
  const schemas = await repository.read('prisma', files);
  const provider = [...schemas.values()].find((each) => each.provider)?.provider?.replace(/^postgres$/, 'postgresql');
  const all = gather(schemas, ({ models }) => models);
  const names = new Set(all.map(({ model }) => model));
  const targetOf = (type: string) => type.replace('[]', '');
  const models = all.map((model): Model & { file: string } => ({
    ...model,
    type: provider === 'mongodb' ? 'collection' : 'table',
    columns: model.columns.filter(({ type }) => !names.has(targetOf(type))),
    relationships: model.columns
      .filter(({ type }) => names.has(targetOf(type)))
      .map(({ name, type }) => ({ name, related_table: targetOf(type) })),
  }));
  return { provider, models };
}

async function migrationsOf(repository: Repository): Promise<MigrationFile[]> {
  const isRollback = (file: string) => /(^|[/._-])down\.sql$/i.test(file);
  const scripts = repository.paths((file) => languageOf(file) === 'SQL' && !isForTests(file) && !isRollback(file));
  return [
    ...gather(await repository.read('sql', scripts), (migration) => [migration]),
    ...gather(await repository.once(sourcesOf), ({ migration }) => (migration ? [migration] : [])),
  ].sort((a, b) => byCodePoint(a.file, b.file));
}

export async function schemasOf(repository: Repository, { migrations = true } = {}): Promise<Schema[]> {
  const coded = gather(await repository.once(sourcesOf), ({ models }) => models);
  const models = [...(await repository.once(prismaOf)).models, ...coded];
  const tableNames = new Map(models.map(({ model, name }) => [model, name]));
  const modelled = models.map(({ model: _, relationships, ...schema }) => ({
    ...schema,
    relationships: relationships.map(({ name, related_table: target }) => ({
      name,
      related_table: tableNames.get(target) ?? target,
    })),
  }));
  const migrated = migrations ? tablesAfter(await migrationsOf(repository)) : [];
  return uniqueBy([...modelled, ...migrated], ({ name }) => name.toLowerCase()).sort(byPlace);
}
