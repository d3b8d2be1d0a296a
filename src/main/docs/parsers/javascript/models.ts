// Sequelize and Mongoose models.
import type { Node } from 'oxc-parser';
import type { TableColumn, TableRelationship } from '../../../../shared/docs/facts.ts';
import type { OrmModel } from '../model/parsed-source.ts';
import type { FileImports } from './imports.ts';
import {
  findEnclosing,
  getBoolean,
  getDottedName,
  getItems,
  getName,
  getProperties,
  getString,
  isCall,
  type MaybeNode,
  type NodeOfType,
  parseMethodCall,
  type SyntaxTree,
  unwrapExpression,
} from './syntax.ts';

const ASSOCIATIONS = new Set(['belongsTo', 'belongsToMany', 'hasOne', 'hasMany']);

const isClass = (node: Node): node is NodeOfType<'ClassDeclaration'> => node.type === 'ClassDeclaration';
const getVariableName = ({ parent }: Node) => (parent?.type === 'VariableDeclarator' ? getName(parent.id) : undefined);

/** A field is its type alone, or options that hold a `type`. */
function parseField(value: Node) {
  const options = getProperties(value);
  return { options, type: unwrapExpression(options.get('type') ?? value) };
}

function findSequelizeModels(syntax: SyntaxTree, imports: FileImports): OrmModel[] {
  const invocations = syntax.findAll('CallExpression').flatMap((call) => parseMethodCall(call) ?? []);
  const getReceiverName = (receiver: Node) =>
    receiver.type === 'ThisExpression' ? getName(findEnclosing(receiver, isClass)?.id) : getName(receiver);
  // A model's file often gets `DataTypes` as a parameter, and imports nothing.
  const isDataType = (type: MaybeNode): boolean =>
    isCall(type)
      ? isDataType(type.callee)
      : /^(DataTypes|Sequelize)\./.test(getDottedName(type) ?? '') || imports.findOrigin(type)?.from === 'sequelize';

  return invocations.flatMap(({ call, receiver, method, args }) => {
    if (method !== 'define' && method !== 'init') return [];
    const [attributes, settings] = (method === 'define' ? args.slice(1) : args).map(getProperties);
    const fields = [...(attributes ?? [])].map(([name, value]) => ({ name, ...parseField(value) }));
    const variable = method === 'define' ? getVariableName(call) : getReceiverName(receiver);
    const model = getString(method === 'define' ? args[0] : settings?.get('modelName')) ?? variable;
    if (!model || !fields.some(({ type }) => isDataType(type))) return [];

    const columns = fields.map(({ name, options, type }): TableColumn => {
      const primary_key = getBoolean(options.get('primaryKey')) ?? false;
      return {
        name: getString(options.get('field')) ?? name,
        type: type ? syntax.getText(type).replace(/\b(DataTypes|Sequelize)\./g, '') : '',
        nullable: !primary_key && (getBoolean(options.get('allowNull')) ?? true),
        primary_key,
      };
    });
    const references = fields.flatMap(({ name, options }) => {
      const target = getProperties(options.get('references')).get('model');
      return target ? [{ name, related_table: getName(target) ?? '' }] : [];
    });
    const associations = invocations
      .filter(
        (invocation) =>
          ASSOCIATIONS.has(invocation.method) && getReceiverName(invocation.receiver) === (variable ?? model),
      )
      .map(({ args: [target, options] }) => {
        const related_table = getName(target) ?? '';
        return { name: getString(getProperties(options).get('as')) ?? related_table, related_table };
      });
    const relationships = [...references, ...associations].filter(({ related_table }) => related_table);
    const name = getString(settings?.get('tableName')) ?? model;
    return [
      {
        name,
        model,
        type: 'table' as const,
        orm: 'sequelize',
        line: syntax.lineAt(call.start),
        columns,
        relationships,
      },
    ];
  });
}

function parseMongooseField(name: string, value: Node): { column: TableColumn; relationship?: TableRelationship } {
  const { options, type } = parseField(value);
  const isList = type?.type === 'ArrayExpression';
  const [item] = isList ? getItems(type).map(parseField) : [];
  const getTypeName = (node: MaybeNode) => (node?.type === 'ObjectExpression' ? 'Object' : (getName(node) ?? 'Mixed'));
  const target = getName(options.get('ref') ?? item?.options.get('ref'));
  return {
    column: {
      name,
      type: isList ? `[${getTypeName(item?.type)}]` : getTypeName(type),
      nullable: name !== '_id' && !getBoolean(getItems(options.get('required'))[0]),
      primary_key: name === '_id',
    },
    relationship: target ? { name, related_table: target } : undefined,
  };
}

function findMongooseModels(syntax: SyntaxTree, { findOrigin }: FileImports): OrmModel[] {
  const calls = syntax.findAll('CallExpression', 'NewExpression');
  const isSchema = (node: MaybeNode) =>
    isCall(node) && findOrigin(node.callee)?.from === 'mongoose' && getName(node.callee) === 'Schema';
  const schemas = new Map(calls.filter(isSchema).map((schema) => [getVariableName(schema), schema]));

  return calls.flatMap(({ callee, arguments: [first, second] }) => {
    const name = getName(callee) === 'model' ? getString(first) : undefined;
    const schema = isSchema(second) ? second : schemas.get(getName(second) ?? '');
    if (!name || !isCall(schema)) return [];
    const fields = [...getProperties(schema.arguments[0])].map(([field, value]) => parseMongooseField(field, value));
    return {
      name,
      model: name,
      type: 'collection' as const,
      orm: 'mongoose',
      line: syntax.lineAt(schema.start),
      columns: fields.map(({ column }) => column),
      relationships: fields.flatMap(({ relationship }) => relationship ?? []),
    };
  });
}

export const findModels = (syntax: SyntaxTree, imports: FileImports): OrmModel[] => [
  ...(/sequelize|DataTypes/i.test(syntax.text) ? findSequelizeModels(syntax, imports) : []),
  ...(imports.specifiers.includes('mongoose') ? findMongooseModels(syntax, imports) : []),
];
