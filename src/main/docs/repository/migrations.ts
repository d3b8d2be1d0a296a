// The tables that a series of migrations leaves behind.
import type { Schema } from '../../../shared/docs/facts.ts';
import type { Migration, TableChange } from '../parsers/source.ts';

export type MigrationFile = Migration & { file: string };

/** Alembic's file names say nothing of order. Each revision goes after those that it names; the rest keep their places. */
function inOrder(migrations: MigrationFile[]): Set<MigrationFile> {
  const byId = new Map(migrations.map((each) => [each.revision?.id, each]));
  const [ordered, opened] = [new Set<MigrationFile>(), new Set<MigrationFile>()];
  const pending = migrations.toReversed();
  for (let next = pending.at(-1); next; next = pending.at(-1)) {
    const earlier = opened.has(next) ? [] : (next.revision?.after ?? []).flatMap((id) => byId.get(id) ?? []);
    opened.add(next);
    if (earlier.length > 0) pending.push(...earlier);
    else ordered.add(pending.pop() as MigrationFile);
  }
  return ordered;
}

const same = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

function changeColumns(table: Schema, change: TableChange): void {
  switch (change.op) {
    case 'add':
      if (!table.columns.some(({ name }) => same(name, change.column.name))) table.columns.push({ ...change.column });
      break;
    case 'relate': {
      const { name, related_table } = change.relationship;
      if (!table.relationships.some((each) => same(each.name, name) && same(each.related_table, related_table)))
        table.relationships.push({ name, related_table });
      break;
    }
    case 'drop column':
      table.columns = table.columns.filter(({ name }) => !same(name, change.name));
      table.relationships = table.relationships.filter(({ name }) => !same(name, change.name));
      break;
    case 'change': {
      const stated = Object.fromEntries(Object.entries(change.to).filter(([, value]) => value !== undefined));
      for (const column of table.columns) if (same(column.name, change.name)) Object.assign(column, stated);
      for (const each of table.relationships) if (same(each.name, change.name)) each.name = change.to.name ?? each.name;
    }
  }
}

export function tablesAfter(migrations: MigrationFile[]): Schema[] {
  const tables = new Map<string, Schema>();
  for (const { file, orm, steps } of inOrder(migrations)) {
    for (const { table: name, line, creates, changes } of steps) {
      const key = name.toLowerCase();
      if (creates === 'if missing' && tables.has(key)) continue;
      if (creates) tables.set(key, { name, type: 'table', orm, file, line, columns: [], relationships: [] });
      const table = tables.get(key);
      if (!table) continue;
      // A constraint may be written ahead of its column.
      const isAddition = ({ op }: TableChange) => Number(op === 'add');
      for (const change of creates ? changes.toSorted((a, b) => isAddition(b) - isAddition(a)) : changes) {
        changeColumns(table, change);
        if (change.op === 'drop' || change.op === 'rename') tables.delete(key);
        if (change.op !== 'rename') continue;
        for (const { relationships } of tables.values())
          for (const each of relationships) if (same(each.related_table, name)) each.related_table = change.to;
        tables.set(change.to.toLowerCase(), Object.assign(table, { name: change.to }));
      }
    }
  }
  return [...tables.values()];
}
