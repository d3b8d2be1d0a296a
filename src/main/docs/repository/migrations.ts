// Replays migrations to find the tables that exist after the last one.
import { uniqueBy } from '../../../shared/collections.ts';
import type { TableColumn, TableSchema } from '../../../shared/docs/facts.ts';
import type { MigrationStep, SchemaMigration, TableChange } from '../parsers/model/parsed-source.ts';

export type MigrationFile = SchemaMigration & { file: string };

type Reference = { table: string };
type Rename = { from: string; to: string };

/** Alembic's file names say nothing of order. Each revision goes after those that it names; the rest keep their places. */
function orderMigrations(migrations: MigrationFile[]): Set<MigrationFile> {
  const byId = new Map(migrations.map((migration) => [migration.revision?.id, migration]));
  const [ordered, opened] = [new Set<MigrationFile>(), new Set<MigrationFile>()];
  const pending = migrations.toReversed();
  for (let next = pending.at(-1); next; next = pending.at(-1)) {
    const earlier = opened.has(next) ? [] : (next.revision?.after ?? []).flatMap((id) => byId.get(id) ?? []);
    opened.add(next);
    for (const migration of earlier) pending.push(migration);
    if (earlier.length === 0) ordered.add(pending.pop() as MigrationFile);
  }
  return ordered;
}

const toKey = (name: string) => name.toLowerCase();

const normalizeNamespace = (namespace = '') => (/^(|dbo|main)$/i.test(namespace) ? 'public' : toKey(namespace));

/** A table during the replay. Columns are indexed by name, since one file may hold very many changes. */
class Table {
  private readonly columns = new Set<TableColumn>();
  private readonly byName = new Map<string, TableColumn>();
  /** `from` is the column itself where there is one, so that the relationship follows it. */
  private readonly relations: { from: TableColumn | string; to: Reference }[] = [];

  constructor(
    readonly origin: Omit<TableSchema, 'columns' | 'relationships'>,
    readonly space: string,
  ) {}

  addRelation(name: string, to: Reference): void {
    this.relations.push({ from: this.byName.get(toKey(name)) ?? name, to });
  }

  addColumn(definition: TableColumn): void {
    if (this.byName.has(toKey(definition.name))) return;
    const column = { ...definition };
    this.columns.add(column);
    this.byName.set(toKey(column.name), column);
  }

  /** Drops the column if `to` is left out. */
  changeColumn(name: string, to?: Partial<TableColumn>): void {
    const column = this.byName.get(toKey(name));
    if (!column) return;
    this.byName.delete(toKey(name));
    if (!to) return void this.columns.delete(column);
    Object.assign(column, Object.fromEntries(Object.entries(to).filter(([, value]) => value !== undefined)));
    this.byName.set(toKey(column.name), column);
  }

  get schema(): TableSchema {
    const all = this.relations.flatMap(({ from, to: { table: related_table } }) => {
      if (typeof from === 'string') return { name: from, related_table };
      return this.columns.has(from) ? { name: from.name, related_table } : [];
    });
    const relationships = uniqueBy(all, ({ name, related_table }) => toKey(`${name}\0${related_table}`));
    return { ...this.origin, columns: [...this.columns], relationships };
  }
}

/** Returns each reference the name that its table ends up with. `history` is in the order of events. */
function followRenames(history: (Reference | Rename)[]): void {
  const finalNames = new Map<string, string>();
  const getFinalName = (name: string) => finalNames.get(toKey(name)) ?? name;
  for (const event of history.toReversed()) {
    if ('table' in event) event.table = getFinalName(event.table);
    else finalNames.set(toKey(event.from), getFinalName(event.to));
  }
}

export function replayMigrations(migrations: MigrationFile[]): TableSchema[] {
  const tables = new Map<string, Table>();
  const history: (Reference | Rename)[] = [];

  function apply(table: Table, change: TableChange): void {
    const { origin } = table;
    if (change.op === 'add') table.addColumn(change.column);
    else if (change.op === 'change') table.changeColumn(change.name, change.to);
    else if (change.op === 'drop column') table.changeColumn(change.name);
    else if (change.op === 'relate') {
      const reference = { table: change.relationship.related_table };
      history.push(reference);
      table.addRelation(change.relationship.name, reference);
    } else tables.delete(toKey(origin.name));
    if (change.op !== 'rename') return;
    history.push({ from: origin.name, to: change.to });
    origin.name = change.to;
    tables.set(toKey(change.to), table);
  }

  /** A table has its unqualified name, unless a table in another namespace already has that. */
  function getTableName({ table, namespace, creates }: MigrationStep): string {
    const qualified = `${normalizeNamespace(namespace)}.${table}`;
    const existing = tables.get(toKey(table));
    const isTaken = existing && (namespace || creates) && existing.space !== normalizeNamespace(namespace);
    return isTaken || tables.has(toKey(qualified)) ? qualified : table;
  }

  for (const { file, orm, steps } of orderMigrations(migrations)) {
    for (const step of steps) {
      const { line, creates, changes, namespace } = step;
      const name = getTableName(step);
      if (creates === 'if missing' && tables.has(toKey(name))) continue;
      if (creates)
        tables.set(toKey(name), new Table({ name, type: 'table', orm, file, line }, normalizeNamespace(namespace)));
      const table = tables.get(toKey(name));
      if (!table) continue;
      // A constraint may be written ahead of its column.
      const isAddition = ({ op }: TableChange) => Number(op === 'add');
      for (const change of creates ? changes.toSorted((a, b) => isAddition(b) - isAddition(a)) : changes)
        apply(table, change);
    }
  }
  followRenames(history);
  return [...tables.values()].map(({ schema }) => schema);
}
