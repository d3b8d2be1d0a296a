// SQLAlchemy's models and Alembic's migrations, which describe columns alike.
import type { TableColumn, TableRelationship } from '../../../../shared/docs/facts.ts';
import { splitWords } from '../../text/split-words.ts';
import type { MigrationStep, OrmModel, SchemaMigration, TableChange } from '../model/parsed-source.ts';
import {
  findDescendants,
  getBoolean,
  getChild,
  getChildren,
  getLine,
  getName,
  getString,
  getStrings,
  listAssignments,
  listDefinitions,
  type MaybePythonNode,
  type Node,
  type PythonCall,
  parseCall,
} from './syntax.ts';

interface TableParts {
  columns: TableColumn[];
  relationships: TableRelationship[];
}

const mergeParts = (parts: TableParts[]): TableParts => ({
  columns: parts.flatMap(({ columns }) => columns),
  relationships: parts.flatMap(({ relationships }) => relationships),
});

const formatType = (type: MaybePythonNode) =>
  type?.text.replace(/\b[a-z_]\w*\.(?=[A-Za-z])|\(\)$/g, '').replace(/\s+/g, ' ');
const getReferencedTable = (key: MaybePythonNode) => (getString(key) ?? key?.text)?.split('.').at(-2);
const isForeignKey = (node: Node) => parseCall(node)?.name === 'ForeignKey';

/** `annotated` is the `int | None` of `Mapped[int | None]`. */
function parseColumn({ args, keywords }: PythonCall, attribute = '', annotated?: string): TableParts {
  const name = getString(args[0]) ?? attribute;
  const type = keywords.get('type_') ?? args.find((argument) => argument.type !== 'string' && !isForeignKey(argument));
  const primary_key = getBoolean(keywords.get('primary_key')) ?? false;
  const required = annotated?.replace(/^(?:\w+\.)?Optional\[(.*)\]$/s, '$1').replace(/ ?\| ?None\b|\bNone ?\| ?/, '');
  const nullable = getBoolean(keywords.get('nullable')) ?? (!primary_key && (!annotated || required !== annotated));
  const related_table = getReferencedTable(parseCall(args.find(isForeignKey))?.args[0]);
  return {
    columns: [{ name, type: formatType(type) ?? required ?? '', nullable, primary_key }],
    relationships: related_table ? [{ name, related_table }] : [],
  };
}

function parseAttributes(definition: Node): TableParts[] {
  return listAssignments(getChild(definition, 'body')).flatMap(({ node, name, type, value }) => {
    const annotated = /^(?:\w+\.)?Mapped\[(.*)\]$/s.exec(type?.text ?? '')?.[1]?.replace(/^(["'])([^"']*)\1$/, '$2');
    const call = value
      ? parseCall(value)
      : { node, callee: '', name: annotated ? 'Column' : '', args: [], keywords: new Map() };
    if (call?.name === 'Column' || call?.name === 'mapped_column') return [parseColumn(call, name, annotated)];
    if (call?.name !== 'relationship') return [];
    const annotatedTable = annotated?.match(/\w+/g)?.findLast((word) => word !== 'None');
    const related_table = getString(call.args[0]) ?? call.args[0]?.text ?? annotatedTable;
    return related_table ? [{ columns: [], relationships: [{ name, related_table }] }] : [];
  });
}

/** The arguments of `Table` and of `create_table`. */
function parseTableArguments(args: Node[]): TableParts {
  const calls = args.flatMap((argument) => parseCall(argument) ?? []);
  const findCalls = (name: string) => calls.filter((call) => call.name === name);
  const keys = new Set(findCalls('PrimaryKeyConstraint').flatMap((call) => call.args.map(getString)));
  const { columns, relationships } = mergeParts(findCalls('Column').map((call) => parseColumn(call)));
  const constraints = findCalls('ForeignKeyConstraint').map(({ args: [ownColumns, other] }) => ({
    name: getStrings(ownColumns).join(', '),
    related_table: getReferencedTable(getChildren(other)[0]) ?? '',
  }));
  return {
    columns: columns.map((column) =>
      keys.has(column.name) ? { ...column, primary_key: true, nullable: false } : column,
    ),
    relationships: [...relationships, ...constraints],
  };
}

export function findModels(root: Node, text: string): OrmModel[] {
  if (!/Column\(|mapped_column\(/.test(text)) return [];
  const common = { type: 'table', orm: 'sqlalchemy' } as const;
  const mixins = new Map<string, TableParts>();
  const classes = findDescendants(root, 'class_definition').flatMap((definition) => {
    const model = getName(definition);
    const bases = getChildren(getChild(definition, 'superclasses')).map((base) => base.text);
    const own = mergeParts(parseAttributes(definition));
    const inherited = mergeParts(bases.flatMap((base) => mixins.get(base) ?? []));
    inherited.columns = inherited.columns.filter(({ name }) => !own.columns.some((column) => column.name === name));
    const parts = mergeParts([inherited, own]);
    const settings = new Map(listAssignments(getChild(definition, 'body')).map(({ name, value }) => [name, value]));
    // Flask-SQLAlchemy names a table after its class.
    const isNamedForClass = bases.includes('db.Model') && !settings.has('__abstract__') && parts.columns.length > 0;
    const name =
      getString(settings.get('__tablename__')) ?? (isNamedForClass ? splitWords(model).join('_') : undefined);
    if (!name) mixins.set(model, parts);
    return name ? [{ ...common, name, model, line: getLine(definition), ...parts }] : [];
  });
  const tables = listAssignments(root).flatMap(({ node, name: model, value }) => {
    const call = parseCall(value);
    const name = call?.name === 'Table' && getString(call.args[0]);
    return name ? [{ ...common, name, model, line: getLine(node), ...parseTableArguments(call.args) }] : [];
  });
  return [...classes, ...tables];
}

const toAdditions = ({ columns, relationships }: TableParts): TableChange[] => [
  ...columns.map((column) => ({ op: 'add' as const, column })),
  ...relationships.map((relationship) => ({ op: 'relate' as const, relationship })),
];

/** `args` are those after the table's name. */
function toTableChanges({ name: operation, keywords }: PythonCall, args: Node[]): TableChange[] {
  const name = getString(args[0]) ?? '';
  switch (operation) {
    case 'create_table':
    case 'add_column':
      return toAdditions(parseTableArguments(args));
    case 'drop_table':
      return [{ op: 'drop' }];
    case 'rename_table':
      return [{ op: 'rename', to: name }];
    case 'drop_column':
      return [{ op: 'drop column', name }];
    case 'alter_column': {
      const [renamed, nullable] = [getString(keywords.get('new_column_name')), getBoolean(keywords.get('nullable'))];
      return [{ op: 'change', name, to: { name: renamed, nullable, type: formatType(keywords.get('type_')) } }];
    }
    default:
      return [];
  }
}

export function findAlembicMigration(root: Node): SchemaMigration | undefined {
  const upgrade = listDefinitions(root).find((definition) => getName(definition) === 'upgrade');
  let batchTable: string | undefined;
  const steps = findDescendants(upgrade, 'call').flatMap((node): MigrationStep[] => {
    const call = parseCall(node);
    if (!call) return [];
    // `with op.batch_alter_table("loans") as batch` names the table for the calls that follow.
    if (call.callee === 'op.batch_alter_table') batchTable = getString(call.args[0]);
    const isDirect = call.callee.startsWith('op.');
    const table = isDirect ? getString(call.args[0]) : batchTable;
    const changes = toTableChanges(call, call.args.slice(isDirect ? 1 : 0));
    const creates = call.name === 'create_table' ? 'always' : undefined;
    return table && changes.length > 0 ? [{ table, line: getLine(node), creates, changes }] : [];
  });
  const settings = new Map(listAssignments(root).map(({ name, value }) => [name, getStrings(value)]));
  const [id] = settings.get('revision') ?? [];
  return { orm: 'alembic', steps, revision: id ? { id, after: settings.get('down_revision') ?? [] } : undefined };
}
