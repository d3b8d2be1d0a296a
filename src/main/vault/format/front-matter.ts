import { splitLines, withoutBom } from './lines.ts';
import { readPlain, readQuoted, type Scalar, unwrap, writeScalar } from './yaml-scalar.ts';

/** One top-level key, and the lines that it takes up. */
export interface Field extends Scalar {
  key: string;
  /** The key as it is written, with its colon. */
  label: string;
  start: number;
  count: number;
}

export interface FrontMatter {
  status: 'present' | 'absent' | 'unclosed';
  /** Of the block with both its rules, so also the index of the body's first line. */
  lineCount: number;
  fields: Field[];
  body: string;
}

export const isRule = (line: string): boolean => /^---[ \t]*$/.test(line);

const OPENING = /^---[ \t]*(?=[\r\n]|$)/;
const CLOSING = /[\r\n]---[ \t]*(?:\r\n|\n|\r|$)/;
const LABEL = /^(?:"([^"]*)"[ \t]*|'([^']*)'[ \t]*|(?![\s#]|- )([^:]+)):(?!\/\/)/;
// Nearly every line is of this form, and thousands are read before the first answer.
const SIMPLE_FIELD = /^((\w+):) (?!null$)(\w[^#]*[^\s#])$/i;
const MORE_TEXT = /^[ \t]+[^ \t]/;
const MORE_ITEMS = /^(\s+[^\s#]|- )/;
const BLOCK_SCALAR = /^[>|][-+\d]{0,2}$/;

export function readFrontMatter(source: string): FrontMatter {
  const text = withoutBom(source);
  const opens = OPENING.test(text);
  const closing = opens ? CLOSING.exec(text) : null;
  if (!closing) return { status: opens ? 'unclosed' : 'absent', lineCount: 0, fields: [], body: text };
  const end = closing.index + closing[0].length;
  const lines = splitLines(text.slice(0, end));
  const fields: Field[] = [];
  for (let start = 1; start < lines.length - 1; start++) {
    const field = readField(lines, start);
    if (field) fields.push(field);
  }
  return { status: 'present', lineCount: lines.length, fields, body: text.slice(end) };
}

function readField(lines: string[], start: number): Field | undefined {
  const line = lines[start] ?? '';
  const simple = SIMPLE_FIELD.exec(line);
  if (simple)
    return { key: simple[2] ?? '', label: simple[1] ?? '', start, count: 1, value: simple[3] ?? '', comment: '' };

  const match = LABEL.exec(line);
  if (!match) return undefined;
  const [label] = match;
  const key = match[1] ?? match[2] ?? match[3]?.trimEnd() ?? '';
  const source = line.slice(label.length).trim();
  const field = ({ value, comment }: Scalar, count = 1) => ({ key, label, start, count, value, comment });

  const quoted = readQuoted(source);
  if (quoted) return field(quoted);
  const plain = readPlain(source);
  const isBlock = BLOCK_SCALAR.test(plain.value);
  const isText = isBlock || /^["']/.test(source);
  const below = isText || plain.value === '' ? linesBelow(lines, start, isText ? MORE_TEXT : MORE_ITEMS) : [];
  if (below.length > 0) {
    const text = isBlock ? below.map((part) => part.trim()).join(' ') : '';
    const long = isBlock || !plain.value ? { ...plain, value: text } : readQuoted(unwrap([source, ...below]));
    if (long) return field(long, 1 + below.length);
  }
  // `execution-system-mcp` writes titles such as `Taxes: box #2` without quotes.
  return field(key.toLowerCase() === 'title' ? { value: source, comment: '' } : plain);
}

/** The lines over which a value goes on. */
function linesBelow(lines: string[], start: number, goesOn: RegExp): string[] {
  let end = start + 1;
  while (goesOn.test(lines[end] ?? '')) end++;
  return lines.slice(start + 1, end);
}

/** As in YAML, the last of a repeated key counts. `Due` serves where there is no `due`. */
export const fieldNamed = ({ fields }: FrontMatter, key: string): Field | undefined =>
  fields.findLast((field) => field.key === key) ?? fields.findLast((field) => field.key.toLowerCase() === key);

export const fieldValue = (frontMatter: FrontMatter, key: string): string | null =>
  fieldNamed(frontMatter, key)?.value || null;

export const fieldValues = ({ fields }: FrontMatter): Record<string, string> =>
  Object.fromEntries(fields.filter(({ value }) => value).map(({ key, value }) => [key, value]));

/** A whole block, ending in a line break. Fields that are null or undefined are left out. */
export function renderFrontMatter(fields: Record<string, string | null | undefined>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value == null ? [] : `${key}: ${writeScalar(value)}\n`,
  );
  return `---\n${lines.join('')}---\n`;
}
