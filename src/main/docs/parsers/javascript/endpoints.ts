import type { Node } from 'oxc-parser';
import { HTTP_METHODS, type ParsedSource } from '../model/parsed-source.ts';
import type { FileImports } from './imports.ts';
import { createFrameworkFinder } from './routers.ts';
import {
  findEnclosing,
  getDottedName,
  getItems,
  getName,
  getProperties,
  getString,
  isFunction,
  listTopLevelValues,
  type MaybeNode,
  parseMethodCall,
  type SyntaxTree,
  unwrapExpression,
} from './syntax.ts';

interface Route {
  framework: string;
  methods: (string | undefined)[];
  paths: MaybeNode;
  handler?: MaybeNode;
  /** The offset of the method's name, which in a chain of calls is not where the expression starts. */
  offset?: number;
}

const isRoutingMethod = (method: string) => HTTP_METHODS.has(method) || method === 'all' || method === 'del';
const isStatement = (node: Node): node is Node =>
  /(Statement|Declaration)$/.test(node.type) && node.parent?.type !== 'ExportNamedDeclaration';

/** The path of `router.route(path).get(…).post(…)`. */
function findChainedPath(receiver: MaybeNode): MaybeNode {
  const chained = parseMethodCall(receiver);
  if (chained?.method === 'route' && chained.args.length === 1) return chained.args[0];
  return chained && isRoutingMethod(chained.method) ? findChainedPath(chained.receiver) : undefined;
}

function parseRouteOptions(framework: string, options: MaybeNode): Route {
  const fields = getProperties(options);
  const methods = getItems(fields.get('method')).map(getString);
  return { framework, methods, paths: fields.get('path') ?? fields.get('url'), handler: fields.get('handler') };
}

function parseRoute(call: Node, findFramework: (node: MaybeNode) => string | undefined): Route | undefined {
  const chained = parseMethodCall(call);
  if (!chained || !(isRoutingMethod(chained.method) || chained.method === 'on' || chained.method === 'route'))
    return undefined;
  const { receiver, method, args, offset } = chained;
  const framework = findFramework(receiver);
  if (!framework) return undefined;
  // Up to version 4, Express has `del` for `delete`.
  const route = { framework, methods: [method === 'del' ? 'delete' : method], handler: args.at(-1), offset };
  if (method === 'route') return framework === 'fastify' ? parseRouteOptions(framework, args[0]) : undefined;
  if (method === 'on')
    return framework === 'hono' ? { ...route, methods: getItems(args[0]).map(getString), paths: args[1] } : undefined;
  // With one argument, Express's `get` reads a setting.
  return { ...route, paths: findChainedPath(receiver) ?? (args.length > 1 ? args[0] : undefined) };
}

function getHandlerName(expression: MaybeNode): string | null {
  const handler = unwrapExpression(expression);
  if (handler?.type === 'ObjectExpression') return getHandlerName(getProperties(handler).get('handler'));
  return (isFunction(handler) ? getName(handler.id) : getDottedName(handler)) ?? null;
}

export function findEndpoints(syntax: SyntaxTree, imports: FileImports): ParsedSource['endpoints'] {
  const findFramework = createFrameworkFinder(syntax, imports);
  if (!findFramework) return [];
  const constants = listTopLevelValues(syntax);

  function readPaths(node: Node): string[] {
    if (node.type === 'TemplateLiteral') return [syntax.getText(node).slice(1, -1)];
    if (node.type === 'Literal' && 'regex' in node) return [syntax.getText(node)];
    const text = getString(node.type === 'Identifier' ? constants.get(node.name) : node);
    const isComputed = ['Identifier', 'MemberExpression', 'BinaryExpression'].includes(node.type);
    return text !== undefined ? [text] : isComputed ? [syntax.getText(node)] : [];
  }

  /** Whether the line above holds a comment and no code. */
  function hasCommentAbove(offset: number): boolean {
    const comment = syntax.findCommentBefore(offset);
    if (!comment || syntax.lineAt(comment.end) !== syntax.lineAt(offset) - 1) return false;
    return !syntax.text.slice(syntax.text.lastIndexOf('\n', comment.start) + 1, comment.start).trim();
  }

  return syntax.findAll('CallExpression').flatMap((call) => {
    const origin = imports.findOrigin(call.callee);
    const isDeclared = origin?.name === 'createRoute' && origin.from === '@hono/zod-openapi';
    const route = isDeclared ? parseRouteOptions('hono', call.arguments[0]) : parseRoute(call, findFramework);
    if (!route) return [];
    const { framework, methods, paths, handler, offset = call.start } = route;
    const line = syntax.lineAt(offset);
    const statement = findEnclosing(call, isStatement) ?? call;
    const documented = hasCommentAbove(syntax.lineAt(statement.start) === line ? statement.start : offset - '.'.length);
    return getItems(paths)
      .flatMap(readPaths)
      .flatMap((path) =>
        methods.flatMap((method) =>
          method
            ? [{ method: method.toUpperCase(), path, framework, line, function: getHandlerName(handler), documented }]
            : [],
        ),
      );
  });
}
