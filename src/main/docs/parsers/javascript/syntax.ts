import { type Comment, type Node, type ParserOptions, type Program, parseSync, visitorKeys } from 'oxc-parser';
import { lineFinder } from '../lines.ts';
import { Unparsable } from '../unparsable.ts';

export type NodeOf<Type extends Node['type']> = Node & { type: Type };
export type Call = NodeOf<'CallExpression' | 'NewExpression'>;
export type Fn = NodeOf<'FunctionDeclaration' | 'FunctionExpression' | 'ArrowFunctionExpression'>;
export type Maybe = Node | null | undefined;

function languageOf(file: string): ParserOptions['lang'] {
  if (/\.d\.[cm]?ts$/i.test(file)) return 'dts';
  return /\.[cm]?ts$/i.test(file) ? 'ts' : /\.tsx$/i.test(file) ? 'tsx' : 'jsx';
}

/** A parsed file of JavaScript or TypeScript, whose nodes can be had by type and know their parents. */
export class Syntax {
  readonly text: string;
  readonly program: Program;
  readonly comments: Comment[];
  readonly lineAt: (offset: number) => number;
  private readonly byType = new Map<string, Node[]>();
  private commentsByNext?: Map<number, Comment>;

  constructor(text: string, file: string) {
    const parse = (sourceType: ParserOptions['sourceType']) =>
      parseSync(file, text, { lang: languageOf(file), sourceType, preserveParens: false });
    const first = parse('unambiguous');
    // Only CommonJS allows a `return` outside a function.
    const result = first.errors.length > 0 ? parse('commonjs') : first;
    this.text = text;
    this.lineAt = lineFinder(text);
    if (result.errors.length > 0) throw new Unparsable(this.lineAt(first.errors[0]?.labels[0]?.start ?? 0));
    this.program = result.program;
    this.comments = result.comments;
    this.index(this.program);
  }

  private index(node: Node): void {
    const kin = this.byType.get(node.type);
    if (kin) kin.push(node);
    else this.byType.set(node.type, [node]);
    for (const key of visitorKeys[node.type] ?? []) {
      const held = (node as unknown as Record<string, Maybe | Maybe[]>)[key];
      if (Array.isArray(held)) for (const child of held) this.adopt(node, child);
      else this.adopt(node, held);
    }
  }

  private adopt(parent: Node, child: Maybe): void {
    if (!child) return;
    child.parent = parent;
    // Half of all nodes are names, and nothing looks for them alone.
    if (child.type !== 'Identifier' || child.typeAnnotation) this.index(child);
  }

  /** For each type, in the order of the text. */
  all<Type extends Node['type']>(...types: Type[]): NodeOf<Type>[] {
    return ([] as Node[]).concat(...types.map((type) => this.byType.get(type) ?? [])) as NodeOf<Type>[];
  }

  source({ start, end }: { start: number; end: number }): string {
    return this.text.slice(start, end);
  }

  /** The comment that only white space parts from `offset`. */
  commentBefore(offset: number): Comment | undefined {
    const next = /\S|$/g;
    this.commentsByNext ??= new Map(
      this.comments.map((comment) => {
        next.lastIndex = comment.end;
        return [next.exec(this.text)?.index ?? 0, comment];
      }),
    );
    return this.commentsByNext.get(offset);
  }
}

export const isFunction = (node: Maybe): node is Fn =>
  node?.type === 'FunctionDeclaration' ||
  node?.type === 'FunctionExpression' ||
  node?.type === 'ArrowFunctionExpression';

export const isCall = (node: Maybe): node is Call => node?.type === 'CallExpression' || node?.type === 'NewExpression';

/** An expression without what only TypeScript or JSX put around it. */
export function bare(node: Maybe): Node | undefined {
  switch (node?.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'ChainExpression':
    case 'JSXExpressionContainer':
      return bare(node.expression);
    default:
      return node ?? undefined;
  }
}

export function stringOf(given: Maybe): string | undefined {
  const node = bare(given);
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  const isPlain = node?.type === 'TemplateLiteral' && node.expressions.length === 0;
  return (isPlain && node.quasis[0]?.value.cooked) || undefined;
}

/** The items of a list, or else the one value. */
export function itemsOf(given: Maybe): Node[] {
  const node = bare(given);
  return (node?.type === 'ArrayExpression' ? node.elements : [node]).flatMap((item) => item ?? []);
}

export function booleanOf(given: Maybe): boolean | undefined {
  const node = bare(given);
  return node?.type === 'Literal' && typeof node.value === 'boolean' ? node.value : undefined;
}

/** What an identifier is called; or the key of a property, a member or an attribute, if that is fixed. */
export function nameOf(given: Maybe): string | undefined {
  const node = bare(given);
  if (!node) return undefined;
  if (node.type === 'Identifier' || node.type === 'JSXIdentifier') return node.name;
  if (node.type === 'JSXAttribute') return nameOf(node.name);
  if (node.type === 'TSQualifiedName') return nameOf(node.right);
  if (node.type === 'MemberExpression') return node.computed ? stringOf(node.property) : nameOf(node.property);
  if ('key' in node) return 'computed' in node && node.computed ? stringOf(node.key) : nameOf(node.key);
  return stringOf(node);
}

/** `a.b.c` for a chain of fixed names. */
export function pathOf(given: Maybe): string | undefined {
  const node = bare(given);
  if (node?.type === 'Identifier') return node.name;
  if (node?.type === 'ThisExpression') return 'this';
  if (node?.type === 'MetaProperty') return `${node.meta.name}.${node.property.name}`;
  const [owner, name] = node?.type === 'MemberExpression' ? [pathOf(node.object), nameOf(node)] : [];
  return owner && name && `${owner}.${name}`;
}

/** The fixed keys of an object or a pattern, each with its value. */
export function propertiesOf(given: Maybe): Map<string, Node> {
  const node = bare(given);
  const properties: Node[] = node?.type === 'ObjectExpression' || node?.type === 'ObjectPattern' ? node.properties : [];
  return new Map(
    properties.flatMap((property) => {
      const name = nameOf(property);
      return name !== undefined && property.type === 'Property' ? [[name, property.value]] : [];
    }),
  );
}

/** `owner.method(…)` taken apart. */
export function methodCall(given: Maybe) {
  const call = bare(given);
  const callee = call?.type === 'CallExpression' ? bare(call.callee) : undefined;
  if (call?.type !== 'CallExpression' || callee?.type !== 'MemberExpression') return undefined;
  return { call, owner: callee.object, method: nameOf(callee) ?? '', at: callee.property.start, args: call.arguments };
}

export function enclosing<Found extends Node>(node: Node, fits: (outer: Node) => outer is Found): Found | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) if (fits(outer)) return outer;
  return undefined;
}

/** The variables that the file declares outside any function, with their values. */
export function topLevelValues({ program }: Syntax): Map<string, Node> {
  const statements = program.body.map((each) => (each.type === 'ExportNamedDeclaration' ? each.declaration : each));
  const declarators = statements.flatMap((each) => (each?.type === 'VariableDeclaration' ? each.declarations : []));
  return new Map(declarators.flatMap(({ id, init }) => (id.type === 'Identifier' && init ? [[id.name, init]] : [])));
}
