// Sequelize and Mongoose models.
import type { Node } from 'oxc-parser';
import type { Column, Relationship } from '../../../../shared/docs/facts.ts';
import type { Model } from '../source.ts';
import type { Imports } from './imports.ts';
import {
  bare,
  booleanOf,
  enclosing,
  isCall,
  itemsOf,
  type Maybe,
  methodCall,
  type NodeOf,
  nameOf,
  pathOf,
  propertiesOf,
  type Syntax,
  stringOf,
} from './syntax.ts';

const ASSOCIATIONS = new Set(['belongsTo', 'belongsToMany', 'hasOne', 'hasMany']);

const isClass = (node: Node): node is NodeOf<'ClassDeclaration'> => node.type === 'ClassDeclaration';
const holderOf = ({ parent }: Node) => (parent?.type === 'VariableDeclarator' ? nameOf(parent.id) : undefined);

/** A field is its type alone, or options that hold a `type`. */
function fieldOf(value: Node) {
  const options = propertiesOf(value);
  return { options, type: bare(options.get('type') ?? value) };
}

function sequelizeModels(syntax: Syntax, imports: Imports): Model[] {
  const links = syntax.all('CallExpression').flatMap((call) => methodCall(call) ?? []);
  const ownerName = (owner: Node) =>
    owner.type === 'ThisExpression' ? nameOf(enclosing(owner, isClass)?.id) : nameOf(owner);
  // A model's file is often handed `DataTypes`, and imports nothing.
  const isDataType = (type: Maybe): boolean =>
    isCall(type)
      ? isDataType(type.callee)
      : /^(DataTypes|Sequelize)\./.test(pathOf(type) ?? '') || imports.originOf(type)?.from === 'sequelize';

  return links.flatMap(({ call, owner, method, args }) => {
    if (method !== 'define' && method !== 'init') return [];
    const [attributes, settings] = (method === 'define' ? args.slice(1) : args).map(propertiesOf);
    const fields = [...(attributes ?? [])].map(([name, value]) => ({ name, ...fieldOf(value) }));
    const variable = method === 'define' ? holderOf(call) : ownerName(owner);
    const model = stringOf(method === 'define' ? args[0] : settings?.get('modelName')) ?? variable;
    if (!model || !fields.some(({ type }) => isDataType(type))) return [];

    const columns = fields.map(({ name, options, type }): Column => {
      const primary_key = booleanOf(options.get('primaryKey')) ?? false;
      return {
        name: stringOf(options.get('field')) ?? name,
        type: type ? syntax.source(type).replace(/\b(DataTypes|Sequelize)\./g, '') : '',
        nullable: !primary_key && (booleanOf(options.get('allowNull')) ?? true),
        primary_key,
      };
    });
    const references = fields.flatMap(({ name, options }) => {
      const target = propertiesOf(options.get('references')).get('model');
      return target ? [{ name, related_table: nameOf(target) ?? '' }] : [];
    });
    const associations = links
      .filter((link) => ASSOCIATIONS.has(link.method) && ownerName(link.owner) === (variable ?? model))
      .map(({ args: [target, options] }) => {
        const related_table = nameOf(target) ?? '';
        return { name: stringOf(propertiesOf(options).get('as')) ?? related_table, related_table };
      });
    const relationships = [...references, ...associations].filter(({ related_table }) => related_table);
    const name = stringOf(settings?.get('tableName')) ?? model;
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

function mongooseField(name: string, value: Node): { column: Column; relationship?: Relationship } {
  const { options, type } = fieldOf(value);
  const isList = type?.type === 'ArrayExpression';
  const [item] = isList ? itemsOf(type).map(fieldOf) : [];
  const typeName = (node: Maybe) => (node?.type === 'ObjectExpression' ? 'Object' : (nameOf(node) ?? 'Mixed'));
  const target = nameOf(options.get('ref') ?? item?.options.get('ref'));
  return {
    column: {
      name,
      type: isList ? `[${typeName(item?.type)}]` : typeName(type),
      nullable: name !== '_id' && !booleanOf(itemsOf(options.get('required'))[0]),
      primary_key: name === '_id',
    },
    relationship: target ? { name, related_table: target } : undefined,
  };
}

function mongooseModels(syntax: Syntax, { originOf }: Imports): Model[] {
  const calls = syntax.all('CallExpression', 'NewExpression');
  const isSchema = (node: Maybe) =>
    isCall(node) && originOf(node.callee)?.from === 'mongoose' && nameOf(node.callee) === 'Schema';
  const schemas = new Map(calls.filter(isSchema).map((schema) => [holderOf(schema), schema]));

  return calls.flatMap(({ callee, arguments: [first, second] }) => {
    const name = nameOf(callee) === 'model' ? stringOf(first) : undefined;
    const schema = isSchema(second) ? second : schemas.get(nameOf(second) ?? '');
    if (!name || !isCall(schema)) return [];
    const fields = [...propertiesOf(schema.arguments[0])].map(([field, value]) => mongooseField(field, value));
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

export const modelsOf = (syntax: Syntax, imports: Imports): Model[] => [
  ...(/sequelize|DataTypes/i.test(syntax.text) ? sequelizeModels(syntax, imports) : []),
  ...(imports.specifiers.includes('mongoose') ? mongooseModels(syntax, imports) : []),
];
