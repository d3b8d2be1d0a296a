import { Language, type Node, Parser } from '@vscode/tree-sitter-wasm';
import runtime from '@vscode/tree-sitter-wasm/wasm/tree-sitter.wasm?url&inline';
import grammar from '@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm?url&inline';
import { lazy } from '../../../platform/async/lazy.ts';

export type { Node };
export type Maybe = Node | null | undefined;

// The build puts both WebAssembly files into this module as data URLs, so there is nothing else to ship.
const bytesOf = (url: string) => Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');

export const pythonParser = lazy(async () => {
  const options = { locateFile: (file: string) => file, wasmBinary: bytesOf(runtime) };
  await Parser.init(options);
  return new Parser().setLanguage(await Language.load(bytesOf(grammar)));
});

export const field = (node: Maybe, name: string): Node | undefined => node?.childForFieldName(name) ?? undefined;

export const childrenOf = (node: Maybe): Node[] =>
  (node?.namedChildren ?? []).flatMap((child) => (child && child.type !== 'comment' ? [child] : []));

export const descendants = (node: Maybe, ...types: string[]): Node[] =>
  (node?.descendantsOfType(types) ?? []).flatMap((each) => each ?? []);

export const lineOf = (node: Node): number => node.startPosition.row + 1;

/** A string's text as written, without its quotes. */
export function stringOf(node: Maybe): string | undefined {
  if (node?.type === 'concatenated_string') return childrenOf(node).map(stringOf).join('');
  if (node?.type !== 'string') return undefined;
  return node.text.slice(node.firstChild?.text.length, -(node.lastChild?.text.length ?? 1));
}

/** The strings of a list, a tuple or a set, or the one string. */
export const stringsOf = (node: Maybe): string[] =>
  (node && /string$/.test(node.type) ? [node] : childrenOf(node)).flatMap((item) => stringOf(item) ?? []);

export const booleanOf = (node: Maybe): boolean | undefined =>
  node?.type === 'true' ? true : node?.type === 'false' ? false : undefined;

export interface Call {
  node: Node;
  /** As written, such as `sa.Column`. */
  callee: string;
  /** The last part of `callee`. */
  name: string;
  args: Node[];
  keywords: Map<string, Node | undefined>;
}

export function callOf(node: Maybe): Call | undefined {
  if (node?.type !== 'call') return undefined;
  const target = field(node, 'function');
  const all = childrenOf(field(node, 'arguments'));
  const named = all.filter(({ type }) => type === 'keyword_argument');
  return {
    node,
    callee: target?.text ?? '',
    name: (field(target, 'attribute') ?? target)?.text ?? '',
    args: all.filter(({ type }) => type !== 'keyword_argument'),
    keywords: new Map(named.map((each) => [field(each, 'name')?.text ?? '', field(each, 'value')])),
  };
}

/** The assignments among the statements of a module or a block. */
export const assignmentsIn = (block: Maybe) =>
  childrenOf(block)
    .flatMap((statement) => (statement.type === 'expression_statement' ? childrenOf(statement) : []))
    .filter(({ type }) => type === 'assignment' || type === 'augmented_assignment')
    .map((node) => ({
      node,
      name: field(node, 'left')?.text ?? '',
      type: field(node, 'type'),
      value: field(node, 'right'),
    }));

/** The functions and classes among them. */
export const definitionsIn = (block: Maybe): Node[] =>
  childrenOf(block)
    .map((statement) => (statement.type === 'decorated_definition' ? field(statement, 'definition') : statement))
    .flatMap((each) => (each?.type === 'function_definition' || each?.type === 'class_definition' ? [each] : []));

export const nameOf = (definition: Maybe): string => field(definition, 'name')?.text ?? '';

export function docstringOf(definition: Maybe): string | undefined {
  const [first] = childrenOf(field(definition, 'body'));
  return first?.type === 'expression_statement' ? stringOf(first.firstNamedChild) : undefined;
}
