// Which expressions of a file are a web framework's app or router.
import type { Node } from 'oxc-parser';
import { groupBy } from '../../../../shared/collections.ts';
import type { FileImports } from './imports.ts';
import {
  findEnclosing,
  getDottedName,
  getName,
  isCall,
  isFunction,
  type MaybeNode,
  parseMethodCall,
  type SyntaxTree,
  unwrapExpression,
} from './syntax.ts';

interface Framework {
  name: string;
  modules: RegExp;
  /** The exports that make a router when called, or that are the type of one. */
  routers: string[];
}

const FRAMEWORKS: Framework[] = [
  {
    name: 'express',
    // Large apps wrap it in a module of their own, of the same name.
    modules: /^express(-serve-static-core|-promise-router)?$|^\..*\/express(\.js)?$/,
    routers: ['default', '*', 'Router', 'IRouter', 'Express', 'Application'],
  },
  { name: 'hono', modules: /^(hono(\/tiny|\/quick)?|@hono\/zod-openapi)$/, routers: ['Hono', 'OpenAPIHono'] },
  { name: 'fastify', modules: /^fastify$/, routers: ['default', 'fastify', 'FastifyInstance'] },
];

/** Methods that return a router. */
const CHAINING_METHODS =
  /^(get|post|put|patch|del|delete|head|options|all|on|use|route|basePath|openapi|register|withTypeProvider)$/;

const MAX_ALIAS_DEPTH = 10;

interface Binding {
  name: string;
  /** The function or class in which the name is bound. Undefined for the whole file. */
  scope?: Node;
  type?: MaybeNode;
  value?: MaybeNode;
  /** The function whose first parameter it is. */
  firstParameterOf?: Node;
}

const isClassBody = (node: Node): node is Node => node.type === 'ClassBody';
const getTypeAnnotation = (node: MaybeNode) =>
  node && 'typeAnnotation' in node ? (node.typeAnnotation as MaybeNode) : undefined;

function listBindings(syntax: SyntaxTree): Binding[] {
  const bindVariable = (id: Node, value: MaybeNode): Binding => {
    const name = getDottedName(id) ?? '';
    return {
      name,
      scope: findEnclosing(id, name.startsWith('this.') ? isClassBody : isFunction),
      type: getTypeAnnotation(id),
      value,
    };
  };
  const bindField = (node: Node, value?: MaybeNode): Binding => {
    return {
      name: `this.${getName(node)}`,
      scope: findEnclosing(node, isClassBody),
      type: getTypeAnnotation(node),
      value,
    };
  };
  const parameters = syntax
    .findAll('FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression')
    .flatMap((fn) =>
      fn.params.flatMap((parameter, index): Binding[] => {
        if (parameter.type === 'TSParameterProperty')
          return [bindVariable(parameter.parameter, null), bindField(parameter.parameter)];
        if (parameter.type === 'AssignmentPattern') return [bindVariable(parameter.left, parameter.right)];
        return [{ ...bindVariable(parameter, null), firstParameterOf: index === 0 ? fn : undefined }];
      }),
    );
  return [
    ...syntax.findAll('VariableDeclarator').map(({ id, init }) => bindVariable(id, init)),
    ...syntax.findAll('AssignmentExpression').map(({ left, right }) => bindVariable(left, right)),
    ...syntax.findAll('PropertyDefinition').map((property) => bindField(property, property.value)),
    ...parameters,
  ];
}

/** Returns a function that tells which framework a router belongs to. Undefined if the file imports no framework. */
export function createFrameworkFinder(
  syntax: SyntaxTree,
  imports: FileImports,
): ((node: MaybeNode) => string | undefined) | undefined {
  const used = FRAMEWORKS.filter(({ modules }) => imports.specifiers.some((from) => modules.test(from)));
  if (used.length === 0) return undefined;
  const bindings = groupBy(listBindings(syntax), ({ name }) => name);

  function findByImport(node: MaybeNode): string | undefined {
    const origin = imports.findOrigin(node);
    return (
      origin && used.find(({ modules, routers }) => modules.test(origin.from) && routers.includes(origin.name))?.name
    );
  }

  function getTypeName(annotation: MaybeNode): MaybeNode {
    const type = annotation?.type === 'TSTypeAnnotation' ? annotation.typeAnnotation : undefined;
    return type?.type === 'TSTypeReference' ? type.typeName : undefined;
  }

  /** Fastify hands a plugin an instance as its first argument. */
  function findByPlugin({ parent }: Node, depth: number): string | undefined {
    const registration = parseMethodCall(parent);
    if (registration?.method === 'register') return findFramework(registration.receiver, depth + 1);
    const origin =
      parent?.type === 'VariableDeclarator' && imports.findOrigin(getTypeName(getTypeAnnotation(parent.id)));
    return origin && origin.from === 'fastify' && origin.name.startsWith('FastifyPlugin') ? 'fastify' : undefined;
  }

  function findByVariable(node: Node, depth: number): string | undefined {
    const visible = (bindings.get(getDottedName(node) || ' ') ?? []).filter(
      ({ scope }) => !scope || (scope.start <= node.start && node.end <= scope.end),
    );
    const innermost = visible.reduce((start, { scope }) => Math.max(start, scope?.start ?? -1), -1);
    for (const { scope, type, value, firstParameterOf } of visible) {
      if ((scope?.start ?? -1) !== innermost) continue;
      // `app = app.use(…)` says nothing new.
      const other = value && !(value.start <= node.start && node.end <= value.end) ? value : undefined;
      const found =
        findByImport(getTypeName(type)) ??
        findFramework(other, depth + 1) ??
        (firstParameterOf && findByPlugin(firstParameterOf, depth));
      if (found) return found;
    }
    return undefined;
  }

  const cache = new Map<Node, string | undefined>();

  function findFramework(expression: MaybeNode, depth = 0): string | undefined {
    const node = unwrapExpression(expression);
    if (!node || depth > MAX_ALIAS_DEPTH) return undefined;
    if (cache.has(node)) return cache.get(node);
    const chained = parseMethodCall(node);
    let found: string | undefined;
    if (node.type === 'AssignmentExpression') found = findFramework(node.right, depth);
    else if (!isCall(node)) found = findByVariable(node, depth);
    else
      found =
        findByImport(node.callee) ??
        (chained && CHAINING_METHODS.test(chained.method) ? findFramework(chained.receiver, depth) : undefined);
    cache.set(node, found);
    return found;
  }
  return (node) => findFramework(node);
}
