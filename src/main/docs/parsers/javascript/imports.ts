import type { Origin } from '../source.ts';
import { bare, type Maybe, nameOf, propertiesOf, type Syntax, stringOf } from './syntax.ts';

export interface Imports {
  specifiers: string[];
  /** Where an expression comes from: `Router`, `express.Router` and `require('express').Router` give the same. */
  originOf(node: Maybe): Origin | undefined;
}

export function requiredBy(given: Maybe): string | undefined {
  const node = bare(given);
  const isRequire =
    node?.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'require';
  return isRequire ? stringOf(node.arguments[0]) : undefined;
}

export function importsOf(syntax: Syntax): Imports {
  const bindings = new Map<string, Origin>();

  function originOf(given: Maybe): Origin | undefined {
    const node = bare(given);
    if (node?.type === 'Identifier') return bindings.get(node.name);
    if (node?.type === 'MemberExpression' || node?.type === 'TSQualifiedName') {
      const [owner, name] = [originOf(node.type === 'MemberExpression' ? node.object : node.left), nameOf(node)];
      return owner && name && ['default', '*'].includes(owner.name) ? { from: owner.from, name } : undefined;
    }
    const from = requiredBy(node);
    return from === undefined ? undefined : { from, name: 'default' };
  }

  for (const { source, specifiers } of syntax.all('ImportDeclaration')) {
    for (const each of specifiers) {
      const whole = each.type === 'ImportDefaultSpecifier' ? 'default' : '*';
      const name = each.type === 'ImportSpecifier' ? nameOf(each.imported) : undefined;
      bindings.set(each.local.name, { from: source.value, name: name ?? whole });
    }
  }
  const references = syntax.all('TSExternalModuleReference');
  for (const { parent, expression } of references)
    if (parent?.type === 'TSImportEqualsDeclaration')
      bindings.set(parent.id.name, { from: expression.value, name: 'default' });
  for (const { id, init } of syntax.all('VariableDeclarator')) {
    const origin = originOf(init);
    if (!origin) continue;
    if (id.type === 'Identifier') bindings.set(id.name, origin);
    else if (['default', '*'].includes(origin.name))
      for (const [name, local] of propertiesOf(id))
        if (local.type === 'Identifier') bindings.set(local.name, { from: origin.from, name });
  }

  const statements = syntax.all(
    'ImportDeclaration',
    'ExportNamedDeclaration',
    'ExportAllDeclaration',
    'ImportExpression',
  );
  const specifiers = [
    ...statements.map(({ source }) => stringOf(source)),
    ...references.map(({ expression }) => expression.value),
    ...syntax.all('CallExpression').map(requiredBy),
  ];
  return { specifiers: [...new Set(specifiers.flatMap((each) => each || []))], originOf };
}
