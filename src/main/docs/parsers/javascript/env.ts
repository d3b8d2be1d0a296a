import type { Imports } from './imports.ts';
import { bare, type Maybe, nameOf, pathOf, propertiesOf, type Syntax } from './syntax.ts';

/** The environment variables that a file reads. */
export function envOf(syntax: Syntax, { originOf }: Imports): string[] {
  if (!syntax.text.includes('env')) return [];

  function isEnv(given: Maybe): boolean {
    const node = bare(given);
    if (node?.type === 'MemberExpression' && nameOf(node) !== 'env') return false;
    const origin = originOf(node);
    if (origin) return origin.name === 'env' && /^(node:)?process$/.test(origin.from);
    return /^((globalThis\.)?process|import\.meta)\.env$/.test(pathOf(node) ?? '');
  }

  const members = syntax.all('MemberExpression').filter((member) => {
    if (!isEnv(member.object)) return false;
    const { parent } = member;
    if (parent?.type === 'AssignmentExpression') return parent.left !== member || parent.operator !== '=';
    if (parent?.type === 'CallExpression') return parent.callee !== member;
    return !(parent?.type === 'UnaryExpression' && parent.operator === 'delete');
  });
  const patterns = syntax.all('ObjectPattern').filter(({ parent }) => {
    if (parent?.type === 'VariableDeclarator') return isEnv(parent.init);
    return (parent?.type === 'AssignmentExpression' || parent?.type === 'AssignmentPattern') && isEnv(parent.right);
  });
  return [
    ...members.flatMap((member) => nameOf(member) || []),
    ...patterns.flatMap((pattern) => [...propertiesOf(pattern).keys()]),
  ];
}
