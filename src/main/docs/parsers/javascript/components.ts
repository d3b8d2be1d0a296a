import type { Node } from 'oxc-parser';
import { groupBy } from '../../../../shared/collections.ts';
import type { ParsedSource } from '../model/parsed-source.ts';
import { type DeclaredName, unwrapComponent } from './declarations.ts';
import {
  type FunctionNode,
  findEnclosing,
  getName,
  getProperties,
  isFunction,
  type MaybeNode,
  type SyntaxTree,
  unwrapExpression,
} from './syntax.ts';

/** Calls whose result is the JSX that they are given, or that their callback returns. */
const JSX_PASSING_CALLS = new Set(['createPortal', 'map', 'flatMap', 'useMemo']);

const findEnclosingFunction = (node: Node) => findEnclosing(node, isFunction);

export function findComponents(syntax: SyntaxTree, declared: DeclaredName[]): ParsedSource['components'] {
  if (syntax.findAll('JSXElement', 'JSXFragment').length === 0) return [];
  const returns = groupBy(syntax.findAll('ReturnStatement'), findEnclosingFunction);
  const variables = groupBy(syntax.findAll('VariableDeclarator'), findEnclosingFunction);

  function isJsx(expression: MaybeNode, scope?: FunctionNode): boolean {
    const node = unwrapExpression(expression);
    switch (node?.type) {
      case 'JSXElement':
      case 'JSXFragment':
        return true;
      case 'ConditionalExpression':
        return isJsx(node.consequent, scope) || isJsx(node.alternate, scope);
      case 'LogicalExpression':
        return isJsx(node.left, scope) || isJsx(node.right, scope);
      case 'ArrayExpression':
        return node.elements.some((item) => isJsx(item, scope));
      case 'CallExpression': {
        const [first] = JSX_PASSING_CALLS.has(getName(node.callee) ?? '') ? node.arguments : [];
        return isFunction(first) ? returnsJsx(first) : isJsx(first, scope);
      }
      case 'Identifier':
        return !!scope && !!variables.get(scope)?.some(({ id, init }) => getName(id) === node.name && isJsx(init));
      default:
        return false;
    }
  }

  const returnsJsx = (fn: FunctionNode): boolean =>
    isJsx(fn.body) || (returns.get(fn)?.some(({ argument }) => isJsx(argument, fn)) ?? false);

  /** The props that are destructured, either in the parameter list or in the body. */
  function listProps(fn: FunctionNode): string[] {
    const [first] = fn.params;
    const parameter = first?.type === 'AssignmentPattern' ? first.left : first;
    const isParameter = (node: MaybeNode) =>
      unwrapExpression(node)?.type === 'Identifier' && getName(node) === getName(parameter);
    const patterns = (variables.get(fn) ?? []).filter(({ init }) => isParameter(init)).map(({ id }) => id);
    return [...new Set([parameter, ...patterns].flatMap((pattern) => [...getProperties(pattern).keys()]))];
  }

  return declared.flatMap(({ name, node, describe }) => {
    const fn = unwrapComponent(node);
    const isComponent = /^\p{Lu}/u.test(name) && isFunction(fn) && returnsJsx(fn);
    return isComponent ? [{ name, props: listProps(fn), line: describe().line }] : [];
  });
}
