// One top-level key of front matter. Each is read by itself, so that invalid YAML elsewhere in the block hides nothing.
import { readPlain, readQuoted, unwrap, type YamlScalar } from './yaml-scalar.ts';

/** A key, and the lines that it takes up. */
export interface YamlField extends YamlScalar {
  key: string;
  /** The key as it is written, with its colon. */
  label: string;
  start: number;
  count: number;
}

const LABEL = /^(?:"([^"]*)"[ \t]*|'([^']*)'[ \t]*|(?![\s#]|- )([^:]+)):(?!\/\/)/;
// Nearly every line is of this form, and thousands are read before the first answer.
const SIMPLE_FIELD = /^((\w+):) (?!null$)(\w[^#]*[^\s#])$/i;
const BLOCK_SCALAR = /^[>|][-+\d]{0,2}$/;

const MIN_WRAP_COLUMNS = 70;

const INDENTED = /^([ \t]|$)/;
const IN_COLLECTION = /^([ \t#\]}]|-(\s|$)|$)/;
const COMMENT = /^[ \t]*#/;
const HOLDS_KEY = /:([ \t]|$)/;

const isEmpty = (line: string) => /^[ \t]*$/.test(line);

/** The lines below `start` that pass `continues`, as far as the last that is no filler. */
function linesBelow(
  lines: string[],
  start: number,
  continues: (line: string) => boolean,
  isFiller = isEmpty,
): string[] {
  let end = start + 1;
  for (let next = end; next < lines.length && continues(lines[next] ?? ''); next++)
    if (!isFiller(lines[next] ?? '')) end = next + 1;
  return lines.slice(start + 1, end);
}

const isIndented = (line: string) => INDENTED.test(line);
const isMoreText = (line: string) => isIndented(line) && !isEmpty(line) && !COMMENT.test(line) && !HOLDS_KEY.test(line);
const isInCollection = (line: string) => IN_COLLECTION.test(line);
const isBlankOrComment = (line: string) => isEmpty(line) || COMMENT.test(line);

export const indentedBelow = (lines: string[], start: number): string[] => linesBelow(lines, start, isIndented);

/** Of an indented line that is no part of a value. */
export const isRemark = (line: string): boolean => !isBlankOrComment(line);

export const opensBlock = (line: string): boolean => /[ \t][>|][-+\d]{0,2}[ \t]*(#|$)/.test(line);

/** YAML writers wrap a bare value at about 80 columns. Below a shorter line stands a remark, which must outlast it. */
const looksWrapped = (line = '', next = '') =>
  line.length > MIN_WRAP_COLUMNS / 2 && `${line} ${next.trim().split(' ', 1)}`.length > MIN_WRAP_COLUMNS;

const joinLines = (lines: string[]) => lines.flatMap((line) => line.trim() || []).join(' ');

/** The value that begins with `rest`, on line `start`, and how many more lines it takes. */
function readValue(lines: string[], start: number, rest: string): YamlScalar & { more: number } {
  const source = rest.trim();
  const quoted = readQuoted(source);
  if (quoted) return { ...quoted, more: 0 };
  const plain = readPlain(source);

  if (/^["']/.test(source)) {
    const below = indentedBelow(lines, start);
    const wrapped = readQuoted(unwrap([rest.trimStart(), ...below]));
    return wrapped ? { ...wrapped, more: below.length } : { ...plain, more: 0 };
  }
  if (BLOCK_SCALAR.test(plain.value)) {
    const below = indentedBelow(lines, start);
    return { value: joinLines(below), comment: plain.comment, more: below.length };
  }
  if (/^([[{#]|$)/.test(source)) {
    const below = linesBelow(lines, start, isInCollection, isBlankOrComment);
    const text = plain.value ? '' : joinLines(below.filter((line) => !COMMENT.test(line)));
    const isCollection = /^(-(\s|$)|[[{])/.test(text) || HOLDS_KEY.test(text);
    const value = plain.value || (readQuoted(text)?.value ?? (isCollection ? '' : readPlain(text).value));
    return { value, comment: plain.comment, more: below.length };
  }
  const below =
    plain.comment || !looksWrapped(lines[start], lines[start + 1]) ? [] : linesBelow(lines, start, isMoreText);
  return { ...readPlain(joinLines([source, ...below])), more: below.length };
}

/** The field that opens on line `start`, if one does. */
export function readField(lines: string[], start: number): YamlField | undefined {
  const line = lines[start] ?? '';
  const simple = SIMPLE_FIELD.exec(line);
  if (simple && !isIndented(lines[start + 1] ?? ''))
    return { key: simple[2] ?? '', label: simple[1] ?? '', start, count: 1, value: simple[3] ?? '', comment: '' };

  const match = LABEL.exec(line);
  if (!match) return undefined;
  const [label] = match;
  const key = match[1] ?? match[2] ?? match[3]?.trimEnd() ?? '';
  const source = line.slice(label.length).trim();
  const { more, ...scalar } = readValue(lines, start, line.slice(label.length));
  // `execution-system-mcp` writes titles such as `Taxes: box #2` without quotes.
  const isBareTitle = key.toLowerCase() === 'title' && more === 0 && !readQuoted(source);
  return { key, label, start, count: 1 + more, ...(isBareTitle ? { value: source, comment: '' } : scalar) };
}
