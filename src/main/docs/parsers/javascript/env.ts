import type { FileImports } from './imports.ts';
import { getDottedName, getName, getProperties, type MaybeNode, type SyntaxTree, unwrapExpression } from './syntax.ts';

/** The environment variables that a file reads. */
export function findEnvVariables(syntax: SyntaxTree, { findOrigin }: FileImports): string[] {
  if (!syntax.text.includes('env')) return [];

  function isEnv(expression: MaybeNode): boolean {
    const node = unwrapExpression(expression);
    if (node?.type === 'MemberExpression' && getName(node) !== 'env') return false;
    const origin = findOrigin(node);
    if (origin) return origin.name === 'env' && /^(node:)?process$/.test(origin.from);
    return /^((globalThis\.)?process|import\.meta)\.env$/.test(getDottedName(node) ?? '');
  }

  const members = syntax.findAll('MemberExpression').filter((member) => {
    if (!isEnv(member.object)) return false;
    const { parent } = member;
    if (parent?.type === 'AssignmentExpression') return parent.left !== member || parent.operator !== '=';
    if (parent?.type === 'CallExpression') return parent.callee !== member;
    return !(parent?.type === 'UnaryExpression' && parent.operator === 'delete');
  });
  const patterns = syntax.findAll('ObjectPattern').filter(({ parent }) => {
    if (parent?.type === 'VariableDeclarator') return isEnv(parent.init);
    return (parent?.type === 'AssignmentExpression' || parent?.type === 'AssignmentPattern') && isEnv(parent.right);
  });
  return [
    ...members.flatMap((member) => getName(member) || []),
    ...patterns.flatMap((pattern) => [...getProperties(pattern).keys()]),
  ];
}
