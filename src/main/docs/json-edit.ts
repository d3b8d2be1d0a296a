// Changing JSON that people edit too. Parsing it and writing it anew would round their long numbers, reorder their keys
// and undo their layout. jsonc-parser's own `modify` lays out the lines around an edit, in quadratic time.
import { type Edit, format, type Node, parseTree, type Segment } from 'jsonc-parser';

export interface JsonEdit {
  /** The object or list to change. */
  within: Segment[];
  /** The key to set, or the index to insert at. */
  at: Segment;
  value: unknown;
}

/** Of two equal keys the last counts, as it does for `JSON.parse`. */
const childAt = (node: Node | undefined, at: Segment) =>
  typeof at === 'number'
    ? node?.children?.[at]
    : node?.children?.findLast(({ children }) => children?.[0]?.value === at)?.children?.[1];

function spliced(text: string, edits: Edit[]): string {
  let done = 0;
  const pieces = edits.map(({ offset, length, content }) => {
    const piece = text.slice(done, offset) + content;
    done = offset + length;
    return piece;
  });
  return pieces.join('') + text.slice(done);
}

const endingOf = (text: string) => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

function editFor(text: string, { within, at, value }: JsonEdit): Edit {
  const holder = within.reduce(childAt, parseTree(text)) as Node;
  const { offset, children = [] } = holder;
  const [ending, step = '  '] = [endingOf(text), /[\r\n]([ \t]{1,8})"/.exec(text)?.[1]];
  const holderLine = text.slice(text.lastIndexOf(ending.slice(-1), offset) + 1, offset);
  const closingBreak = ending + (/^[ \t]{0,80}/.exec(holderLine)?.[0] ?? '');
  const lineBreak = closingBreak + step;
  const written = JSON.stringify(value, null, step).replaceAll('\n', lineBreak);

  const isKey = typeof at === 'string';
  const old = isKey && childAt(holder, at);
  if (old) return { offset: old.offset, length: old.length, content: written };
  const member = lineBreak + (isKey ? `${JSON.stringify(at)}: ${written}` : written);
  const before = isKey ? children.at(-1) : children[at - 1];
  if (before) return { offset: before.offset + before.length, length: 0, content: `,${member}` };
  const after = children.length > 0 ? ',' : holder.length === '[]'.length ? closingBreak : '';
  return { offset: offset + 1, length: 0, content: member + after };
}

/** Keeps every other character, but lays out a text that is one line, and ends the last line. */
export function editedJson(given: string, edits: JsonEdit[]): string {
  const isOneLine = !/[\r\n]/.test(given.trim());
  const start = isOneLine ? spliced(given, format(given, undefined, { insertSpaces: true, tabSize: 2 })) : given;
  const text = edits.reduce((old, edit) => spliced(old, [editFor(old, edit)]), start);
  return /[\r\n]/.test(text.slice(-1)) ? text : text + endingOf(text);
}
