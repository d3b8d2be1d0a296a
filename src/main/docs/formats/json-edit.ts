// Edits JSON text in place. Parsing and serializing it would round long numbers, reorder keys and lose the layout.
// jsonc-parser's `modify` reformats the lines around an edit, and takes quadratic time.
import { type Edit, format, type Node, parseTree, type Segment } from 'jsonc-parser';

export interface JsonEdit {
  /** The object or list to change. */
  parentPath: Segment[];
  /** The key to set, or the index to insert at. */
  key: Segment;
  value: unknown;
}

/** Of two equal keys the last counts, as it does for `JSON.parse`. */
const getChild = (node: Node | undefined, key: Segment) =>
  typeof key === 'number'
    ? node?.children?.[key]
    : node?.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];

function applyEdits(text: string, edits: Edit[]): string {
  let copiedUpTo = 0;
  const pieces = edits.map(({ offset, length, content }) => {
    const piece = text.slice(copiedUpTo, offset) + content;
    copiedUpTo = offset + length;
    return piece;
  });
  return pieces.join('') + text.slice(copiedUpTo);
}

const detectLineEnding = (text: string) => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

function toTextEdit(text: string, { parentPath, key, value }: JsonEdit): Edit {
  const parent = parentPath.reduce(getChild, parseTree(text)) as Node;
  const { offset, children = [] } = parent;
  const [ending, step = '  '] = [detectLineEnding(text), /[\r\n]([ \t]{1,8})"/.exec(text)?.[1]];
  const parentLine = text.slice(text.lastIndexOf(ending.slice(-1), offset) + 1, offset);
  const closingBreak = ending + (/^[ \t]{0,80}/.exec(parentLine)?.[0] ?? '');
  const lineBreak = closingBreak + step;
  const serialized = JSON.stringify(value, null, step).replaceAll('\n', lineBreak);

  const isKey = typeof key === 'string';
  const old = isKey && getChild(parent, key);
  if (old) return { offset: old.offset, length: old.length, content: serialized };
  const member = lineBreak + (isKey ? `${JSON.stringify(key)}: ${serialized}` : serialized);
  const before = isKey ? children.at(-1) : children[key - 1];
  if (before) return { offset: before.offset + before.length, length: 0, content: `,${member}` };
  const after = children.length > 0 ? ',' : parent.length === '[]'.length ? closingBreak : '';
  return { offset: offset + 1, length: 0, content: member + after };
}

/** Leaves the rest of the text as it is, except that one-line JSON is indented and a final newline is added. */
export function editJson(original: string, edits: JsonEdit[]): string {
  const isOneLine = !/[\r\n]/.test(original.trim());
  const start = isOneLine
    ? applyEdits(original, format(original, undefined, { insertSpaces: true, tabSize: 2 }))
    : original;
  const text = edits.reduce((old, edit) => applyEdits(old, [toTextEdit(old, edit)]), start);
  return /[\r\n]/.test(text.slice(-1)) ? text : text + detectLineEnding(text);
}
