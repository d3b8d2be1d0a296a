// The tables that a series of migrations leaves behind.
import { uniqueBy } from '../../../shared/collections.ts';
import type { Column, Schema } from '../../../shared/docs/facts.ts';
import type { Migration, MigrationStep, TableChange } from '../parsers/source.ts';

export type MigrationFile = Migration & { file: string };

type Reference = { table: string };
type Rename = { from: string; to: string };

/** Alembic's file names say nothing of order. Each revision goes after those that it names; the rest keep their places. */
function inOrder(migrations: MigrationFile[]): Set<MigrationFile> {
  const byId = new Map(migrations.map((each) => [each.revision?.id, each]));
  const [ordered, opened] = [new Set<MigrationFile>(), new Set<MigrationFile>()];
  const pending = migrations.toReversed();
  for (let next = pending.at(-1); next; next = pending.at(-1)) {
    const earlier = opened.has(next) ? [] : (next.revision?.after ?? []).flatMap((id) => byId.get(id) ?? []);
    opened.add(next);
    for (const each of earlier) pending.push(each);
    if (earlier.length === 0) ordered.add(pending.pop() as MigrationFile);
  }
  return ordered;
}

const keyOf = (name: string) => name.toLowerCase();

const spaceOf = (namespace = '') => (/^(|dbo|main)$/i.test(namespace) ? 'public' : keyOf(namespace));

/** A table as it is being changed. No change searches it, since a file may hold very many. */
class Table {
  private readonly columns = new Set<Column>();
  private readonly byName = new Map<string, Column>();
  /** `from` is the column itself where there is one, so that the relationship follows it. */
  private readonly relations: { from: Column | string; to: Reference }[] = [];

  constructor(
    readonly origin: Omit<Schema, 'columns' | 'relationships'>,
    readonly space: string,
  ) {}

  relate(name: string, to: Reference): void {
    this.relations.push({ from: this.byName.get(keyOf(name)) ?? name, to });
  }

  add(given: Column): void {
    if (this.byName.has(keyOf(given.name))) return;
    const column = { ...given };
    this.columns.add(column);
    this.byName.set(keyOf(column.name), column);
  }

  /** Drops the column if `to` is left out. */
  change(name: string, to?: Partial<Column>): void {
    const column = this.byName.get(keyOf(name));
    if (!column) return;
    this.byName.delete(keyOf(name));
    if (!to) return void this.columns.delete(column);
    Object.assign(column, Object.fromEntries(Object.entries(to).filter(([, value]) => value !== undefined)));
    this.byName.set(keyOf(column.name), column);
  }

  get schema(): Schema {
    const all = this.relations.flatMap(({ from, to: { table: related_table } }) => {
      if (typeof from === 'string') return { name: from, related_table };
      return this.columns.has(from) ? { name: from.name, related_table } : [];
    });
    const relationships = uniqueBy(all, ({ name, related_table }) => keyOf(`${name}\0${related_table}`));
    return { ...this.origin, columns: [...this.columns], relationships };
  }
}

/** Gives each reference the name that its table ends up with. `history` is in the order of events. */
function followRenames(history: (Reference | Rename)[]): void {
  const lastNames = new Map<string, string>();
  const lastNameOf = (name: string) => lastNames.get(keyOf(name)) ?? name;
  for (const event of history.toReversed()) {
    if ('table' in event) event.table = lastNameOf(event.table);
    else lastNames.set(keyOf(event.from), lastNameOf(event.to));
  }
}

export function tablesAfter(migrations: MigrationFile[]): Schema[] {
  const tables = new Map<string, Table>();
  const history: (Reference | Rename)[] = [];

  function apply(table: Table, change: TableChange): void {
    const { origin } = table;
    if (change.op === 'add') table.add(change.column);
    else if (change.op === 'change') table.change(change.name, change.to);
    else if (change.op === 'drop column') table.change(change.name);
    else if (change.op === 'relate') {
      const reference = { table: change.relationship.related_table };
      history.push(reference);
      table.relate(change.relationship.name, reference);
    } else tables.delete(keyOf(origin.name));
    if (change.op !== 'rename') return;
    history.push({ from: origin.name, to: change.to });
    origin.name = change.to;
    tables.set(keyOf(change.to), table);
  }

  /** A table goes by its bare name, unless one of another namespace has taken that. */
  function nameFor({ table, namespace, creates }: MigrationStep): string {
    const qualified = `${spaceOf(namespace)}.${table}`;
    const holder = tables.get(keyOf(table));
    const isTaken = holder && (namespace || creates) && holder.space !== spaceOf(namespace);
    return isTaken || tables.has(keyOf(qualified)) ? qualified : table;
  }

  for (const { file, orm, steps } of inOrder(migrations)) {
    for (const step of steps) {
      const { line, creates, changes, namespace } = step;
      const name = nameFor(step);
      if (creates === 'if missing' && tables.has(keyOf(name))) continue;
      if (creates) tables.set(keyOf(name), new Table({ name, type: 'table', orm, file, line }, spaceOf(namespace)));
      const table = tables.get(keyOf(name));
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
