import type { Node } from 'oxc-parser';
import { groupBy } from '../../../../shared/collections.ts';
import type { Migration, MigrationStep, TableChange } from '../source.ts';
import {
  enclosing,
  type Fn,
  isFunction,
  itemsOf,
  type Maybe,
  methodCall,
  nameOf,
  pathOf,
  type Syntax,
  stringOf,
} from './syntax.ts';

type Link = NonNullable<ReturnType<typeof methodCall>>;

const COLUMN_TYPES =
  /^((big)?[iI]ncrements|(big)?[iI]nteger|(tiny|small|medium|big)int|text|string|float|double|decimal|boolean|date|date[tT]ime|time|timestamp|binary|enum?|jsonb?|uuid|geometry|geography|point|specificType)$/;

const textsOf = (node: Maybe) => itemsOf(node).flatMap((item) => stringOf(item) ?? []);

/** The calls that follow in a chain such as `table.string('name').notNullable()`, by method. */
function followers(first: Link): Map<string, Link['args']> {
  const chain = new Map<string, Link['args']>();
  for (let link: Link | undefined = first; link; ) {
    const next = methodCall(link.call.parent?.parent);
    link = next?.owner === link.call ? next : undefined;
    if (link) chain.set(link.method, link.args);
  }
  return chain;
}

function changesOf(link: Link): TableChange[] {
  const { method, args } = link;
  const chain = followers(link);
  const names = textsOf(args[0]);
  const [name = 'id'] = names;
  const [table, column] = stringOf(chain.get('references')?.[0])?.split('.').slice(-2) ?? [];
  const related_table = stringOf((chain.get('inTable') ?? chain.get('on'))?.[0]) ?? (column && table);
  const relation: TableChange[] = related_table ? [{ op: 'relate', relationship: { name, related_table } }] : [];

  if (COLUMN_TYPES.test(method)) {
    const primary_key = /increments/i.test(method) || chain.has('primary');
    const type = method === 'specificType' ? (stringOf(args[1]) ?? '') : method;
    const nullable = !primary_key && !chain.has('notNullable');
    const change: TableChange = chain.has('alter')
      ? { op: 'change', name, to: { type, nullable } }
      : { op: 'add', column: { name, type, nullable, primary_key } };
    return [change, ...relation];
  }
  switch (method) {
    case 'timestamps':
      return ['created_at', 'updated_at'].map((each) => ({
        op: 'add',
        column: { name: each, type: 'timestamp', nullable: args.length < 2, primary_key: false },
      }));
    case 'primary':
      return names.map((each) => ({ op: 'change', name: each, to: { primary_key: true, nullable: false } }));
    case 'dropColumn':
    case 'dropColumns':
      return args.flatMap(textsOf).map((each) => ({ op: 'drop column', name: each }));
    case 'renameColumn':
      return [{ op: 'change', name, to: { name: stringOf(args[1]) ?? name } }];
    default:
      return relation;
  }
}

function isOnSchema(owner: Maybe): boolean {
  const link = methodCall(owner);
  return link ? isOnSchema(link.owner) : nameOf(owner) === 'schema';
}

function isRollback(node: Node): node is Fn {
  const { parent } = node;
  if (!isFunction(node)) return false;
  const holder =
    parent?.type === 'VariableDeclarator' ? parent.id : parent?.type === 'AssignmentExpression' ? parent.left : parent;
  return nameOf(node.id) === 'down' || nameOf(holder) === 'down';
}

export function knexMigrationOf(syntax: Syntax): Migration | undefined {
  if (!/\.schema\b/.test(syntax.text)) return undefined;
  const links = syntax.all('CallExpression').flatMap((call) => methodCall(call) ?? []);
  links.sort((a, b) => a.at - b.at);
  const byBuilder = groupBy(links, ({ call }) => enclosing(call, isFunction));

  const steps = links.flatMap(({ call, owner, method, args: [first, second], at }): MigrationStep[] => {
    const table = stringOf(first);
    if (!table || !isOnSchema(owner) || enclosing(call, isRollback)) return [];
    const step = { table, line: syntax.lineAt(at) };
    if (/^dropTable(IfExists)?$/.test(method)) return [{ ...step, changes: [{ op: 'drop' }] }];
    if (method === 'renameTable') return [{ ...step, changes: [{ op: 'rename', to: stringOf(second) ?? table }] }];
    if (!isFunction(second) || !/^(createTable(IfNotExists)?|alterTable|table)$/.test(method)) return [];
    const onBuilder = (byBuilder.get(second) ?? []).filter(
      (each) => pathOf(each.owner) === (nameOf(second.params[0]) ?? 'this'),
    );
    const creates = method === 'createTable' ? 'always' : method.startsWith('create') ? 'if missing' : undefined;
    return [{ ...step, creates, changes: onBuilder.flatMap(changesOf) }];
  });
  return steps.length > 0 ? { orm: 'knex', steps } : undefined;
}
