// SQLAlchemy's models and Alembic's migrations, which describe columns alike.
import type { Column, Relationship } from '../../../../shared/docs/facts.ts';
import { wordsOf } from '../../name-words.ts';
import type { Migration, MigrationStep, Model, TableChange } from '../source.ts';
import {
  assignmentsIn,
  booleanOf,
  type Call,
  callOf,
  childrenOf,
  definitionsIn,
  descendants,
  field,
  lineOf,
  type Maybe,
  type Node,
  nameOf,
  stringOf,
  stringsOf,
} from './syntax.ts';

interface Parts {
  columns: Column[];
  relationships: Relationship[];
}

const joined = (parts: Parts[]): Parts => ({
  columns: parts.flatMap(({ columns }) => columns),
  relationships: parts.flatMap(({ relationships }) => relationships),
});

const withoutModules = (type: Maybe) => type?.text.replace(/\b[a-z_]\w*\.(?=[A-Za-z])|\(\)$/g, '').replace(/\s+/g, ' ');
const tableOf = (key: Maybe) => (stringOf(key) ?? key?.text)?.split('.').at(-2);
const isKey = (node: Node) => callOf(node)?.name === 'ForeignKey';

/** `annotated` is the `int | None` of `Mapped[int | None]`. */
function columnOf({ args, keywords }: Call, attribute = '', annotated?: string): Parts {
  const name = stringOf(args[0]) ?? attribute;
  const type = keywords.get('type_') ?? args.find((each) => each.type !== 'string' && !isKey(each));
  const primary_key = booleanOf(keywords.get('primary_key')) ?? false;
  const required = annotated?.replace(/^(?:\w+\.)?Optional\[(.*)\]$/s, '$1').replace(/ ?\| ?None\b|\bNone ?\| ?/, '');
  const nullable = booleanOf(keywords.get('nullable')) ?? (!primary_key && (!annotated || required !== annotated));
  const related_table = tableOf(callOf(args.find(isKey))?.args[0]);
  return {
    columns: [{ name, type: withoutModules(type) ?? required ?? '', nullable, primary_key }],
    relationships: related_table ? [{ name, related_table }] : [],
  };
}

function attributesOf(definition: Node): Parts[] {
  return assignmentsIn(field(definition, 'body')).flatMap(({ node, name, type, value }) => {
    const annotated = /^(?:\w+\.)?Mapped\[(.*)\]$/s.exec(type?.text ?? '')?.[1]?.replace(/^(["'])([^"']*)\1$/, '$2');
    const call = value
      ? callOf(value)
      : { node, callee: '', name: annotated ? 'Column' : '', args: [], keywords: new Map() };
    if (call?.name === 'Column' || call?.name === 'mapped_column') return [columnOf(call, name, annotated)];
    if (call?.name !== 'relationship') return [];
    const named = annotated?.match(/\w+/g)?.findLast((word) => word !== 'None');
    const related_table = stringOf(call.args[0]) ?? call.args[0]?.text ?? named;
    return related_table ? [{ columns: [], relationships: [{ name, related_table }] }] : [];
  });
}

/** The arguments of `Table` and of `create_table`. */
function tableArguments(args: Node[]): Parts {
  const calls = args.flatMap((each) => callOf(each) ?? []);
  const named = (name: string) => calls.filter((call) => call.name === name);
  const keys = new Set(named('PrimaryKeyConstraint').flatMap((call) => call.args.map(stringOf)));
  const { columns, relationships } = joined(named('Column').map((call) => columnOf(call)));
  const constraints = named('ForeignKeyConstraint').map(({ args: [own, other] }) => ({
    name: stringsOf(own).join(', '),
    related_table: tableOf(childrenOf(other)[0]) ?? '',
  }));
  return {
    columns: columns.map((each) => (keys.has(each.name) ? { ...each, primary_key: true, nullable: false } : each)),
    relationships: [...relationships, ...constraints],
  };
}

export function modelsOf(root: Node, text: string): Model[] {
  if (!/Column\(|mapped_column\(/.test(text)) return [];
  const common = { type: 'table', orm: 'sqlalchemy' } as const;
  const mixins = new Map<string, Parts>();
  const classes = descendants(root, 'class_definition').flatMap((definition) => {
    const model = nameOf(definition);
    const bases = childrenOf(field(definition, 'superclasses')).map((base) => base.text);
    const own = joined(attributesOf(definition));
    const inherited = joined(bases.flatMap((base) => mixins.get(base) ?? []));
    inherited.columns = inherited.columns.filter(({ name }) => !own.columns.some((column) => column.name === name));
    const parts = joined([inherited, own]);
    const settings = new Map(assignmentsIn(field(definition, 'body')).map(({ name, value }) => [name, value]));
    // Flask-SQLAlchemy names a table after its class.
    const isNamedForClass = bases.includes('db.Model') && !settings.has('__abstract__') && parts.columns.length > 0;
    const name = stringOf(settings.get('__tablename__')) ?? (isNamedForClass ? wordsOf(model).join('_') : undefined);
    if (!name) mixins.set(model, parts);
    return name ? [{ ...common, name, model, line: lineOf(definition), ...parts }] : [];
  });
  const tables = assignmentsIn(root).flatMap(({ node, name: model, value }) => {
    const call = callOf(value);
    const name = call?.name === 'Table' && stringOf(call.args[0]);
    return name ? [{ ...common, name, model, line: lineOf(node), ...tableArguments(call.args) }] : [];
  });
  return [...classes, ...tables];
}

const additions = ({ columns, relationships }: Parts): TableChange[] => [
  ...columns.map((column) => ({ op: 'add' as const, column })),
  ...relationships.map((relationship) => ({ op: 'relate' as const, relationship })),
];

/** `args` are those after the table's name. */
function changesOf({ name: operation, keywords }: Call, args: Node[]): TableChange[] {
  const name = stringOf(args[0]) ?? '';
  switch (operation) {
    case 'create_table':
    case 'add_column':
      return additions(tableArguments(args));
    case 'drop_table':
      return [{ op: 'drop' }];
    case 'rename_table':
      return [{ op: 'rename', to: name }];
    case 'drop_column':
      return [{ op: 'drop column', name }];
    case 'alter_column': {
      const [renamed, nullable] = [stringOf(keywords.get('new_column_name')), booleanOf(keywords.get('nullable'))];
      return [{ op: 'change', name, to: { name: renamed, nullable, type: withoutModules(keywords.get('type_')) } }];
    }
    default:
      return [];
  }
}

export function alembicMigrationOf(root: Node): Migration | undefined {
  const upgrade = definitionsIn(root).find((each) => nameOf(each) === 'upgrade');
  let batched: string | undefined;
  const steps = descendants(upgrade, 'call').flatMap((node): MigrationStep[] => {
    const call = callOf(node);
    if (!call) return [];
    // `with op.batch_alter_table("loans") as batch` names the table for the calls that follow.
    if (call.callee === 'op.batch_alter_table') batched = stringOf(call.args[0]);
    const isDirect = call.callee.startsWith('op.');
    const table = isDirect ? stringOf(call.args[0]) : batched;
    const changes = changesOf(call, call.args.slice(isDirect ? 1 : 0));
    const creates = call.name === 'create_table' ? 'always' : undefined;
    return table && changes.length > 0 ? [{ table, line: lineOf(node), creates, changes }] : [];
  });
  const settings = new Map(assignmentsIn(root).map(({ name, value }) => [name, stringsOf(value)]));
  const [id] = settings.get('revision') ?? [];
  return { orm: 'alembic', steps, revision: id ? { id, after: settings.get('down_revision') ?? [] } : undefined };
}
