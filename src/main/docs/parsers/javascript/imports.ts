import type { ImportOrigin } from '../model/parsed-source.ts';
import { getName, getProperties, getString, type MaybeNode, type SyntaxTree, unwrapExpression } from './syntax.ts';

export interface FileImports {
  specifiers: string[];
  /** Where an expression comes from: `Router`, `express.Router` and `require('express').Router` give the same. */
  findOrigin(node: MaybeNode): ImportOrigin | undefined;
}

export function getRequiredModule(expression: MaybeNode): string | undefined {
  const node = unwrapExpression(expression);
  const isRequire =
    node?.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'require';
  return isRequire ? getString(node.arguments[0]) : undefined;
}

export function findImports(syntax: SyntaxTree): FileImports {
  const bindings = new Map<string, ImportOrigin>();

  function findOrigin(expression: MaybeNode): ImportOrigin | undefined {
    const node = unwrapExpression(expression);
    if (node?.type === 'Identifier') return bindings.get(node.name);
    if (node?.type === 'MemberExpression' || node?.type === 'TSQualifiedName') {
      const [owner, name] = [findOrigin(node.type === 'MemberExpression' ? node.object : node.left), getName(node)];
      return owner && name && ['default', '*'].includes(owner.name) ? { from: owner.from, name } : undefined;
    }
    const from = getRequiredModule(node);
    return from === undefined ? undefined : { from, name: 'default' };
  }

  for (const { source, specifiers } of syntax.findAll('ImportDeclaration')) {
    for (const specifier of specifiers) {
      const moduleName = specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*';
      const name = specifier.type === 'ImportSpecifier' ? getName(specifier.imported) : undefined;
      bindings.set(specifier.local.name, { from: source.value, name: name ?? moduleName });
    }
  }
  const references = syntax.findAll('TSExternalModuleReference');
  for (const { parent, expression } of references)
    if (parent?.type === 'TSImportEqualsDeclaration')
      bindings.set(parent.id.name, { from: expression.value, name: 'default' });
  for (const { id, init } of syntax.findAll('VariableDeclarator')) {
    const origin = findOrigin(init);
    if (!origin) continue;
    if (id.type === 'Identifier') bindings.set(id.name, origin);
    else if (['default', '*'].includes(origin.name))
      for (const [name, local] of getProperties(id))
        if (local.type === 'Identifier') bindings.set(local.name, { from: origin.from, name });
  }

  const statements = syntax.findAll(
    'ImportDeclaration',
    'ExportNamedDeclaration',
    'ExportAllDeclaration',
    'ImportExpression',
  );
  const specifiers = [
    ...statements.map(({ source }) => getString(source)),
    ...references.map(({ expression }) => expression.value),
    ...syntax.findAll('CallExpression').map(getRequiredModule),
  ];
  return { specifiers: [...new Set(specifiers.flatMap((specifier) => specifier || []))], findOrigin };
}
