import type { Node } from 'oxc-parser';
import { groupBy } from '../../../../shared/collections.ts';
import type { MigrationStep, SchemaMigration, TableChange } from '../model/parsed-source.ts';
import {
  type FunctionNode,
  findEnclosing,
  getDottedName,
  getItems,
  getName,
  getString,
  isFunction,
  type MaybeNode,
  parseMethodCall,
  type SyntaxTree,
} from './syntax.ts';

type MethodCall = NonNullable<ReturnType<typeof parseMethodCall>>;

const COLUMN_TYPES =
  /^((big)?[iI]ncrements|(big)?[iI]nteger|(tiny|small|medium|big)int|text|string|float|double|decimal|boolean|date|date[tT]ime|time|timestamp|binary|enum?|jsonb?|uuid|geometry|geography|point|specificType)$/;

const getStrings = (node: MaybeNode) => getItems(node).flatMap((item) => getString(item) ?? []);

/** The calls that follow in a chain such as `table.string('name').notNullable()`, by method. */
function listChainedCalls(first: MethodCall): Map<string, MethodCall['args']> {
  const chain = new Map<string, MethodCall['args']>();
  for (let invocation: MethodCall | undefined = first; invocation; ) {
    const next = parseMethodCall(invocation.call.parent?.parent);
    invocation = next?.receiver === invocation.call ? next : undefined;
    if (invocation) chain.set(invocation.method, invocation.args);
  }
  return chain;
}

function toTableChanges(invocation: MethodCall): TableChange[] {
  const { method, args } = invocation;
  const chain = listChainedCalls(invocation);
  const names = getStrings(args[0]);
  const [name = 'id'] = names;
  const [table, column] = getString(chain.get('references')?.[0])?.split('.').slice(-2) ?? [];
  const related_table = getString((chain.get('inTable') ?? chain.get('on'))?.[0]) ?? (column && table);
  const relation: TableChange[] = related_table ? [{ op: 'relate', relationship: { name, related_table } }] : [];

  if (COLUMN_TYPES.test(method)) {
    const primary_key = /increments/i.test(method) || chain.has('primary');
    const type = method === 'specificType' ? (getString(args[1]) ?? '') : method;
    const nullable = !primary_key && !chain.has('notNullable');
    const change: TableChange = chain.has('alter')
      ? { op: 'change', name, to: { type, nullable } }
      : { op: 'add', column: { name, type, nullable, primary_key } };
    return [change, ...relation];
  }
  switch (method) {
    case 'timestamps':
      return ['created_at', 'updated_at'].map((columnName) => ({
        op: 'add',
        column: { name: columnName, type: 'timestamp', nullable: args.length < 2, primary_key: false },
      }));
    case 'primary':
      return names.map((columnName) => ({
        op: 'change',
        name: columnName,
        to: { primary_key: true, nullable: false },
      }));
    case 'dropColumn':
    case 'dropColumns':
      return args.flatMap(getStrings).map((columnName) => ({ op: 'drop column', name: columnName }));
    case 'renameColumn':
      return [{ op: 'change', name, to: { name: getString(args[1]) ?? name } }];
    default:
      return relation;
  }
}

function isOnSchema(receiver: MaybeNode): boolean {
  const invocation = parseMethodCall(receiver);
  return invocation ? isOnSchema(invocation.receiver) : getName(receiver) === 'schema';
}

function isRollback(node: Node): node is FunctionNode {
  const { parent } = node;
  if (!isFunction(node)) return false;
  const target =
    parent?.type === 'VariableDeclarator' ? parent.id : parent?.type === 'AssignmentExpression' ? parent.left : parent;
  return getName(node.id) === 'down' || getName(target) === 'down';
}

export function findKnexMigration(syntax: SyntaxTree): SchemaMigration | undefined {
  if (!/\.schema\b/.test(syntax.text)) return undefined;
  const invocations = syntax.findAll('CallExpression').flatMap((call) => parseMethodCall(call) ?? []);
  invocations.sort((a, b) => a.offset - b.offset);
  const byBuilder = groupBy(invocations, ({ call }) => findEnclosing(call, isFunction));

  const steps = invocations.flatMap(({ call, receiver, method, args: [first, second], offset }): MigrationStep[] => {
    const table = getString(first);
    if (!table || !isOnSchema(receiver) || findEnclosing(call, isRollback)) return [];
    const step = { table, line: syntax.lineAt(offset) };
    if (/^dropTable(IfExists)?$/.test(method)) return [{ ...step, changes: [{ op: 'drop' }] }];
    if (method === 'renameTable') return [{ ...step, changes: [{ op: 'rename', to: getString(second) ?? table }] }];
    if (!isFunction(second) || !/^(createTable(IfNotExists)?|alterTable|table)$/.test(method)) return [];
    const onBuilder = (byBuilder.get(second) ?? []).filter(
      (candidate) => getDottedName(candidate.receiver) === (getName(second.params[0]) ?? 'this'),
    );
    const creates = method === 'createTable' ? 'always' : method.startsWith('create') ? 'if missing' : undefined;
    return [{ ...step, creates, changes: onBuilder.flatMap(toTableChanges) }];
  });
  return steps.length > 0 ? { orm: 'knex', steps } : undefined;
}
