import type { Node } from 'oxc-parser';
import { HTTP_METHODS, type Source } from '../source.ts';
import type { Imports } from './imports.ts';
import { routerFinder } from './routers.ts';
import {
  bare,
  enclosing,
  isFunction,
  itemsOf,
  type Maybe,
  methodCall,
  nameOf,
  pathOf,
  propertiesOf,
  type Syntax,
  stringOf,
  topLevelValues,
} from './syntax.ts';

interface Route {
  framework: string;
  methods: (string | undefined)[];
  paths: Maybe;
  handler?: Maybe;
  /** Where it stands in a chain of calls, if it is not the first. */
  at?: number;
}

const isRouting = (method: string) => HTTP_METHODS.has(method) || method === 'all' || method === 'del';
const isStatement = (node: Node): node is Node =>
  /(Statement|Declaration)$/.test(node.type) && node.parent?.type !== 'ExportNamedDeclaration';

/** The path of `router.route(path).get(…).post(…)`. */
function sharedPath(owner: Maybe): Maybe {
  const link = methodCall(owner);
  if (link?.method === 'route' && link.args.length === 1) return link.args[0];
  return link && isRouting(link.method) ? sharedPath(link.owner) : undefined;
}

function fromOptions(framework: string, options: Maybe): Route {
  const fields = propertiesOf(options);
  const methods = itemsOf(fields.get('method')).map(stringOf);
  return { framework, methods, paths: fields.get('path') ?? fields.get('url'), handler: fields.get('handler') };
}

function routeOf(call: Node, frameworkOf: (node: Maybe) => string | undefined): Route | undefined {
  const link = methodCall(call);
  if (!link || !(isRouting(link.method) || link.method === 'on' || link.method === 'route')) return undefined;
  const { owner, method, args, at } = link;
  const framework = frameworkOf(owner);
  if (!framework) return undefined;
  // Up to version 4, Express has `del` for `delete`.
  const route = { framework, methods: [method === 'del' ? 'delete' : method], handler: args.at(-1), at };
  if (method === 'route') return framework === 'fastify' ? fromOptions(framework, args[0]) : undefined;
  if (method === 'on')
    return framework === 'hono' ? { ...route, methods: itemsOf(args[0]).map(stringOf), paths: args[1] } : undefined;
  // With one argument, Express's `get` reads a setting.
  return { ...route, paths: sharedPath(owner) ?? (args.length > 1 ? args[0] : undefined) };
}

function handlerName(given: Maybe): string | null {
  const handler = bare(given);
  if (handler?.type === 'ObjectExpression') return handlerName(propertiesOf(handler).get('handler'));
  return (isFunction(handler) ? nameOf(handler.id) : pathOf(handler)) ?? null;
}

export function endpointsOf(syntax: Syntax, imports: Imports): Source['endpoints'] {
  const frameworkOf = routerFinder(syntax, imports);
  if (!frameworkOf) return [];
  const constants = topLevelValues(syntax);

  function pathText(node: Node): string[] {
    if (node.type === 'TemplateLiteral') return [syntax.source(node).slice(1, -1)];
    if (node.type === 'Literal' && 'regex' in node) return [syntax.source(node)];
    const text = stringOf(node.type === 'Identifier' ? constants.get(node.name) : node);
    const isComputed = ['Identifier', 'MemberExpression', 'BinaryExpression'].includes(node.type);
    return text !== undefined ? [text] : isComputed ? [syntax.source(node)] : [];
  }

  /** A comment that has the line above to itself. */
  function hasCommentAbove(offset: number): boolean {
    const comment = syntax.commentBefore(offset);
    if (!comment || syntax.lineAt(comment.end) !== syntax.lineAt(offset) - 1) return false;
    return !syntax.text.slice(syntax.text.lastIndexOf('\n', comment.start) + 1, comment.start).trim();
  }

  return syntax.all('CallExpression').flatMap((call) => {
    const origin = imports.originOf(call.callee);
    const isDeclared = origin?.name === 'createRoute' && origin.from === '@hono/zod-openapi';
    const route = isDeclared ? fromOptions('hono', call.arguments[0]) : routeOf(call, frameworkOf);
    if (!route) return [];
    const { framework, methods, paths, handler, at = call.start } = route;
    const line = syntax.lineAt(at);
    const statement = enclosing(call, isStatement) ?? call;
    const documented = hasCommentAbove(syntax.lineAt(statement.start) === line ? statement.start : at - '.'.length);
    return itemsOf(paths)
      .flatMap(pathText)
      .flatMap((path) =>
        methods.flatMap((method) =>
          method
            ? [{ method: method.toUpperCase(), path, framework, line, function: handlerName(handler), documented }]
            : [],
        ),
      );
  });
}
