// Which expressions of a file are a web framework's app or router.
import type { Node } from 'oxc-parser';
import { groupBy } from '../../../../shared/collections.ts';
import type { Imports } from './imports.ts';
import { bare, enclosing, isCall, isFunction, type Maybe, methodCall, nameOf, pathOf, type Syntax } from './syntax.ts';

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

/** Methods that give the router back, or one like it. */
const CHAINING =
  /^(get|post|put|patch|del|delete|head|options|all|on|use|route|basePath|openapi|register|withTypeProvider)$/;

const LONGEST_ALIAS_CHAIN = 10;

interface Binding {
  name: string;
  /** The function or class in which the name means this; the whole file if there is none. */
  scope?: Node;
  type?: Maybe;
  value?: Maybe;
  /** The function whose first parameter it is. */
  firstOf?: Node;
}

const isClassBody = (node: Node): node is Node => node.type === 'ClassBody';
const annotationOf = (node: Maybe) => (node && 'typeAnnotation' in node ? (node.typeAnnotation as Maybe) : undefined);

function bindingsOf(syntax: Syntax): Binding[] {
  const variable = (id: Node, value: Maybe): Binding => {
    const name = pathOf(id) ?? '';
    return {
      name,
      scope: enclosing(id, name.startsWith('this.') ? isClassBody : isFunction),
      type: annotationOf(id),
      value,
    };
  };
  const field = (node: Node, value?: Maybe): Binding => {
    return { name: `this.${nameOf(node)}`, scope: enclosing(node, isClassBody), type: annotationOf(node), value };
  };
  const parameters = syntax.all('FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression').flatMap((fn) =>
    fn.params.flatMap((each, index): Binding[] => {
      if (each.type === 'TSParameterProperty') return [variable(each.parameter, null), field(each.parameter)];
      if (each.type === 'AssignmentPattern') return [variable(each.left, each.right)];
      return [{ ...variable(each, null), firstOf: index === 0 ? fn : undefined }];
    }),
  );
  return [
    ...syntax.all('VariableDeclarator').map(({ id, init }) => variable(id, init)),
    ...syntax.all('AssignmentExpression').map(({ left, right }) => variable(left, right)),
    ...syntax.all('PropertyDefinition').map((each) => field(each, each.value)),
    ...parameters,
  ];
}

/** Gives a function that names the framework of a router, or nothing if the file imports no framework. */
export function routerFinder(syntax: Syntax, imports: Imports): ((node: Maybe) => string | undefined) | undefined {
  const used = FRAMEWORKS.filter(({ modules }) => imports.specifiers.some((from) => modules.test(from)));
  if (used.length === 0) return undefined;
  const bindings = groupBy(bindingsOf(syntax), ({ name }) => name);

  function exportedBy(node: Maybe): string | undefined {
    const origin = imports.originOf(node);
    return (
      origin && used.find(({ modules, routers }) => modules.test(origin.from) && routers.includes(origin.name))?.name
    );
  }

  function typeName(annotation: Maybe): Maybe {
    const type = annotation?.type === 'TSTypeAnnotation' ? annotation.typeAnnotation : undefined;
    return type?.type === 'TSTypeReference' ? type.typeName : undefined;
  }

  /** Fastify hands a plugin an instance as its first argument. */
  function pluginOf({ parent }: Node, depth: number): string | undefined {
    const registration = methodCall(parent);
    if (registration?.method === 'register') return frameworkOf(registration.owner, depth + 1);
    const origin = parent?.type === 'VariableDeclarator' && imports.originOf(typeName(annotationOf(parent.id)));
    return origin && origin.from === 'fastify' && origin.name.startsWith('FastifyPlugin') ? 'fastify' : undefined;
  }

  function ofVariable(node: Node, depth: number): string | undefined {
    const visible = (bindings.get(pathOf(node) || ' ') ?? []).filter(
      ({ scope }) => !scope || (scope.start <= node.start && node.end <= scope.end),
    );
    const innermost = visible.reduce((start, { scope }) => Math.max(start, scope?.start ?? -1), -1);
    for (const { scope, type, value, firstOf } of visible) {
      if ((scope?.start ?? -1) !== innermost) continue;
      // `app = app.use(…)` says nothing new.
      const other = value && !(value.start <= node.start && node.end <= value.end) ? value : undefined;
      const found =
        exportedBy(typeName(type)) ?? frameworkOf(other, depth + 1) ?? (firstOf && pluginOf(firstOf, depth));
      if (found) return found;
    }
    return undefined;
  }

  const known = new Map<Node, string | undefined>();

  function frameworkOf(given: Maybe, depth = 0): string | undefined {
    const node = bare(given);
    if (!node || depth > LONGEST_ALIAS_CHAIN) return undefined;
    if (known.has(node)) return known.get(node);
    const chained = methodCall(node);
    let found: string | undefined;
    if (node.type === 'AssignmentExpression') found = frameworkOf(node.right, depth);
    else if (!isCall(node)) found = ofVariable(node, depth);
    else
      found =
        exportedBy(node.callee) ??
        (chained && CHAINING.test(chained.method) ? frameworkOf(chained.owner, depth) : undefined);
    known.set(node, found);
    return found;
  }
  return (node) => frameworkOf(node);
}
