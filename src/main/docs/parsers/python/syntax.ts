import { Language, type Node, Parser } from '@vscode/tree-sitter-wasm';
import runtime from '@vscode/tree-sitter-wasm/wasm/tree-sitter.wasm?url&inline';
import grammar from '@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm?url&inline';
import { lazy } from '../../../platform/async/lazy.ts';

export type { Node };
export type MaybePythonNode = Node | null | undefined;

// The build puts both WebAssembly files into this module as data URLs, so there is nothing else to ship.
const decodeDataUrl = (url: string) => Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');

export const loadPythonParser = lazy(async () => {
  const options = { locateFile: (file: string) => file, wasmBinary: decodeDataUrl(runtime) };
  await Parser.init(options);
  return new Parser().setLanguage(await Language.load(decodeDataUrl(grammar)));
});

export const getChild = (node: MaybePythonNode, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined;

export const getChildren = (node: MaybePythonNode): Node[] =>
  (node?.namedChildren ?? []).flatMap((child) => (child && child.type !== 'comment' ? [child] : []));

export const findDescendants = (node: MaybePythonNode, ...types: string[]): Node[] =>
  (node?.descendantsOfType(types) ?? []).flatMap((descendant) => descendant ?? []);

export const getLine = (node: Node): number => node.startPosition.row + 1;

/** A string's text as written, without its quotes. */
export function getString(node: MaybePythonNode): string | undefined {
  if (node?.type === 'concatenated_string') return getChildren(node).map(getString).join('');
  if (node?.type !== 'string') return undefined;
  return node.text.slice(node.firstChild?.text.length, -(node.lastChild?.text.length ?? 1));
}

/** The strings of a list, a tuple or a set, or the one string. */
export const getStrings = (node: MaybePythonNode): string[] =>
  (node && /string$/.test(node.type) ? [node] : getChildren(node)).flatMap((item) => getString(item) ?? []);

export const getBoolean = (node: MaybePythonNode): boolean | undefined =>
  node?.type === 'true' ? true : node?.type === 'false' ? false : undefined;

export interface PythonCall {
  node: Node;
  /** As written, such as `sa.Column`. */
  callee: string;
  /** The last part of `callee`. */
  name: string;
  args: Node[];
  keywords: Map<string, Node | undefined>;
}

export function parseCall(node: MaybePythonNode): PythonCall | undefined {
  if (node?.type !== 'call') return undefined;
  const target = getChild(node, 'function');
  const all = getChildren(getChild(node, 'arguments'));
  const named = all.filter(({ type }) => type === 'keyword_argument');
  return {
    node,
    callee: target?.text ?? '',
    name: (getChild(target, 'attribute') ?? target)?.text ?? '',
    args: all.filter(({ type }) => type !== 'keyword_argument'),
    keywords: new Map(named.map((argument) => [getChild(argument, 'name')?.text ?? '', getChild(argument, 'value')])),
  };
}

/** The assignments among the statements of a module or a block. */
export const listAssignments = (block: MaybePythonNode) =>
  getChildren(block)
    .flatMap((statement) => (statement.type === 'expression_statement' ? getChildren(statement) : []))
    .filter(({ type }) => type === 'assignment' || type === 'augmented_assignment')
    .map((node) => ({
      node,
      name: getChild(node, 'left')?.text ?? '',
      type: getChild(node, 'type'),
      value: getChild(node, 'right'),
    }));

/** The functions and classes that a module or a block defines. */
export const listDefinitions = (block: MaybePythonNode): Node[] =>
  getChildren(block)
    .map((statement) => (statement.type === 'decorated_definition' ? getChild(statement, 'definition') : statement))
    .flatMap((definition) =>
      definition?.type === 'function_definition' || definition?.type === 'class_definition' ? [definition] : [],
    );

export const getName = (definition: MaybePythonNode): string => getChild(definition, 'name')?.text ?? '';

export function getDocstring(definition: MaybePythonNode): string | undefined {
  const [first] = getChildren(getChild(definition, 'body'));
  return first?.type === 'expression_statement' ? getString(first.firstNamedChild) : undefined;
}
