import type { Node } from 'oxc-parser';
import { groupBy } from '../../../../shared/collections.ts';
import type { Source } from '../source.ts';
import { type Declared, unwrapped } from './declarations.ts';
import { bare, enclosing, type Fn, isFunction, type Maybe, nameOf, propertiesOf, type Syntax } from './syntax.ts';

/** Calls whose result is the JSX that they are given, or that their callback returns. */
const PASS_ON = new Set(['createPortal', 'map', 'flatMap', 'useMemo']);

const owner = (node: Node) => enclosing(node, isFunction);

export function componentsOf(syntax: Syntax, declared: Declared[]): Source['components'] {
  if (syntax.all('JSXElement', 'JSXFragment').length === 0) return [];
  const returns = groupBy(syntax.all('ReturnStatement'), owner);
  const variables = groupBy(syntax.all('VariableDeclarator'), owner);

  function isJsx(given: Maybe, inside?: Fn): boolean {
    const node = bare(given);
    switch (node?.type) {
      case 'JSXElement':
      case 'JSXFragment':
        return true;
      case 'ConditionalExpression':
        return isJsx(node.consequent, inside) || isJsx(node.alternate, inside);
      case 'LogicalExpression':
        return isJsx(node.left, inside) || isJsx(node.right, inside);
      case 'ArrayExpression':
        return node.elements.some((item) => isJsx(item, inside));
      case 'CallExpression': {
        const [first] = PASS_ON.has(nameOf(node.callee) ?? '') ? node.arguments : [];
        return isFunction(first) ? returnsJsx(first) : isJsx(first, inside);
      }
      case 'Identifier':
        return !!inside && !!variables.get(inside)?.some(({ id, init }) => nameOf(id) === node.name && isJsx(init));
      default:
        return false;
    }
  }

  const returnsJsx = (fn: Fn): boolean =>
    isJsx(fn.body) || (returns.get(fn)?.some(({ argument }) => isJsx(argument, fn)) ?? false);

  /** Taken apart in the parameter list, or from the parameter in the body. */
  function propsOf(fn: Fn): string[] {
    const [first] = fn.params;
    const parameter = first?.type === 'AssignmentPattern' ? first.left : first;
    const isParameter = (node: Maybe) => bare(node)?.type === 'Identifier' && nameOf(node) === nameOf(parameter);
    const patterns = (variables.get(fn) ?? []).filter(({ init }) => isParameter(init)).map(({ id }) => id);
    return [...new Set([parameter, ...patterns].flatMap((pattern) => [...propertiesOf(pattern).keys()]))];
  }

  return declared.flatMap(({ name, node, describe }) => {
    const fn = unwrapped(node);
    const isComponent = /^\p{Lu}/u.test(name) && isFunction(fn) && returnsJsx(fn);
    return isComponent ? [{ name, props: propsOf(fn), line: describe().line }] : [];
  });
}
