import { MAX_FRONT_MATTER_CHARS } from '../../../shared/vault/limits.ts';
import { splitLines, withoutBom } from './lines.ts';
import { type Field, readField } from './yaml-field.ts';
import { writeScalar } from './yaml-scalar.ts';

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

export function readFrontMatter(source: string): FrontMatter {
  const text = withoutBom(source);
  const opens = OPENING.test(text);
  const closing = opens ? CLOSING.exec(text) : null;
  if (!closing || closing.index > MAX_FRONT_MATTER_CHARS)
    return { status: opens ? 'unclosed' : 'absent', lineCount: 0, fields: [], body: text };
  const end = closing.index + closing[0].length;
  const lines = splitLines(text.slice(0, end));
  const fields: Field[] = [];
  for (let start = 1; start < lines.length - 1; ) {
    const field = readField(lines, start);
    if (field) fields.push(field);
    start += field?.count ?? 1;
  }
  return { status: 'present', lineCount: lines.length, fields, body: text.slice(end) };
}

/** As in YAML, the last of a repeated key counts. `Due` serves where there is no `due`. */
export function fieldNamed({ fields }: FrontMatter, key: string): Field | undefined {
  let alike: Field | undefined;
  for (let index = fields.length - 1; index >= 0; index--) {
    const field = fields[index];
    if (field?.key === key) return field;
    if (field?.key.length === key.length && field.key.toLowerCase() === key) alike ??= field;
  }
  return alike;
}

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
