import type * as Oxc from 'oxc-parser';
import type { Comment, Node, ParserOptions, Program } from 'oxc-parser';
import { ParseError } from '../../formats/parse-error.ts';
import { createLineFinder } from '../../text/line-finder.ts';

export type NodeOfType<Type extends Node['type']> = Node & { type: Type };
export type CallNode = NodeOfType<'CallExpression' | 'NewExpression'>;
export type FunctionNode = NodeOfType<'FunctionDeclaration' | 'FunctionExpression' | 'ArrowFunctionExpression'>;
export type MaybeNode = Node | null | undefined;

function getParserLanguage(file: string): ParserOptions['lang'] {
  if (/\.d\.[cm]?ts$/i.test(file)) return 'dts';
  return /\.[cm]?ts$/i.test(file) ? 'ts' : /\.tsx$/i.test(file) ? 'tsx' : 'jsx';
}

/** A parsed JavaScript or TypeScript file. Its nodes are indexed by type, and each has a `parent`. */
export class SyntaxTree {
  readonly text: string;
  readonly program: Program;
  readonly comments: Comment[];
  readonly lineAt: (offset: number) => number;
  private readonly visitorKeys: Record<string, string[]>;
  private readonly byType = new Map<string, Node[]>();
  private commentsByNext?: Map<number, Comment>;

  constructor({ parseSync, visitorKeys }: typeof Oxc, text: string, file: string) {
    this.visitorKeys = visitorKeys;
    const parse = (sourceType: ParserOptions['sourceType']) =>
      parseSync(file, text, { lang: getParserLanguage(file), sourceType, preserveParens: false });
    const first = parse('unambiguous');
    // Only CommonJS allows a `return` outside a function.
    const result = first.errors.length > 0 ? parse('commonjs') : first;
    this.text = text;
    this.lineAt = createLineFinder(text);
    if (result.errors.length > 0) throw new ParseError(this.lineAt(first.errors[0]?.labels[0]?.start ?? 0));
    this.program = result.program;
    this.comments = result.comments;
    this.index(this.program);
  }

  private index(node: Node): void {
    const sameType = this.byType.get(node.type);
    if (sameType) sameType.push(node);
    else this.byType.set(node.type, [node]);
    for (const key of this.visitorKeys[node.type] ?? []) {
      const children = (node as unknown as Record<string, MaybeNode | MaybeNode[]>)[key];
      if (Array.isArray(children)) for (const child of children) this.indexChild(node, child);
      else this.indexChild(node, children);
    }
  }

  private indexChild(parent: Node, child: MaybeNode): void {
    if (!child) return;
    child.parent = parent;
    // Half of all nodes are identifiers, and nothing looks them up by type.
    if (child.type !== 'Identifier' || child.typeAnnotation) this.index(child);
  }

  /** The nodes of these types, grouped by type and then in source order. */
  findAll<Type extends Node['type']>(...types: Type[]): NodeOfType<Type>[] {
    return ([] as Node[]).concat(...types.map((type) => this.byType.get(type) ?? [])) as NodeOfType<Type>[];
  }

  getText({ start, end }: { start: number; end: number }): string {
    return this.text.slice(start, end);
  }

  /** The comment just before `offset`, with only white space between them. */
  findCommentBefore(offset: number): Comment | undefined {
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

export const isFunction = (node: MaybeNode): node is FunctionNode =>
  node?.type === 'FunctionDeclaration' ||
  node?.type === 'FunctionExpression' ||
  node?.type === 'ArrowFunctionExpression';

export const isCall = (node: MaybeNode): node is CallNode =>
  node?.type === 'CallExpression' || node?.type === 'NewExpression';

/** Strips TypeScript's assertions, optional chaining and the braces of JSX from around an expression. */
export function unwrapExpression(node: MaybeNode): Node | undefined {
  switch (node?.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'ChainExpression':
    case 'JSXExpressionContainer':
      return unwrapExpression(node.expression);
    default:
      return node ?? undefined;
  }
}

export function getString(expression: MaybeNode): string | undefined {
  const node = unwrapExpression(expression);
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  const isPlain = node?.type === 'TemplateLiteral' && node.expressions.length === 0;
  return (isPlain && node.quasis[0]?.value.cooked) || undefined;
}

/** The items of a list, or else the one value. */
export function getItems(expression: MaybeNode): Node[] {
  const node = unwrapExpression(expression);
  return (node?.type === 'ArrayExpression' ? node.elements : [node]).flatMap((item) => item ?? []);
}

export function getBoolean(expression: MaybeNode): boolean | undefined {
  const node = unwrapExpression(expression);
  return node?.type === 'Literal' && typeof node.value === 'boolean' ? node.value : undefined;
}

/** The name of an identifier, or the key of a property, member or attribute unless that is computed at run time. */
export function getName(expression: MaybeNode): string | undefined {
  const node = unwrapExpression(expression);
  if (!node) return undefined;
  if (node.type === 'Identifier' || node.type === 'JSXIdentifier') return node.name;
  if (node.type === 'JSXAttribute') return getName(node.name);
  if (node.type === 'TSQualifiedName') return getName(node.right);
  if (node.type === 'MemberExpression') return node.computed ? getString(node.property) : getName(node.property);
  if ('key' in node) return 'computed' in node && node.computed ? getString(node.key) : getName(node.key);
  return getString(node);
}

/** `a.b.c` for a chain of fixed names. */
export function getDottedName(expression: MaybeNode): string | undefined {
  const node = unwrapExpression(expression);
  if (node?.type === 'Identifier') return node.name;
  if (node?.type === 'ThisExpression') return 'this';
  if (node?.type === 'MetaProperty') return `${node.meta.name}.${node.property.name}`;
  const [owner, name] = node?.type === 'MemberExpression' ? [getDottedName(node.object), getName(node)] : [];
  return owner && name && `${owner}.${name}`;
}

/** The fixed keys of an object or a pattern, each with its value. */
export function getProperties(expression: MaybeNode): Map<string, Node> {
  const node = unwrapExpression(expression);
  const properties: Node[] = node?.type === 'ObjectExpression' || node?.type === 'ObjectPattern' ? node.properties : [];
  return new Map(
    properties.flatMap((property) => {
      const name = getName(property);
      return name !== undefined && property.type === 'Property' ? [[name, property.value]] : [];
    }),
  );
}

/** The parts of `receiver.method(…)`. */
export function parseMethodCall(expression: MaybeNode) {
  const call = unwrapExpression(expression);
  const callee = call?.type === 'CallExpression' ? unwrapExpression(call.callee) : undefined;
  if (call?.type !== 'CallExpression' || callee?.type !== 'MemberExpression') return undefined;
  return {
    call,
    receiver: callee.object,
    method: getName(callee) ?? '',
    offset: callee.property.start,
    args: call.arguments,
  };
}

export function findEnclosing<Found extends Node>(
  node: Node,
  matches: (outer: Node) => outer is Found,
): Found | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) if (matches(outer)) return outer;
  return undefined;
}

/** The variables that the file declares outside any function, with their values. */
export function listTopLevelValues({ program }: SyntaxTree): Map<string, Node> {
  const statements = program.body.map((statement) =>
    statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement,
  );
  const declarators = statements.flatMap((statement) =>
    statement?.type === 'VariableDeclaration' ? statement.declarations : [],
  );
  return new Map(declarators.flatMap(({ id, init }) => (id.type === 'Identifier' && init ? [[id.name, init]] : [])));
}
