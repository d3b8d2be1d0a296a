import { MAX_FRONT_MATTER_CHARS } from '../../../shared/vault/limits.ts';
import { splitFileLines, stripBom } from './lines.ts';
import { readField, type YamlField } from './yaml-field.ts';
import { writeScalar } from './yaml-scalar.ts';

export interface FrontMatter {
  status: 'present' | 'absent' | 'unclosed';
  /** Of the block with both its rules, so also the index of the body's first line. */
  lineCount: number;
  fields: YamlField[];
  body: string;
}

export const isHorizontalRule = (line: string): boolean => /^---[ \t]*$/.test(line);

const OPENING = /^---[ \t]*(?=[\r\n]|$)/;
const CLOSING = /[\r\n]---[ \t]*(?:\r\n|\n|\r|$)/;

export function readFrontMatter(source: string): FrontMatter {
  const text = stripBom(source);
  const opens = OPENING.test(text);
  const closing = opens ? CLOSING.exec(text) : null;
  if (!closing || closing.index > MAX_FRONT_MATTER_CHARS)
    return { status: opens ? 'unclosed' : 'absent', lineCount: 0, fields: [], body: text };
  const end = closing.index + closing[0].length;
  const lines = splitFileLines(text.slice(0, end));
  const fields: YamlField[] = [];
  for (let start = 1; start < lines.length - 1; ) {
    const field = readField(lines, start);
    if (field) fields.push(field);
    start += field?.count ?? 1;
  }
  return { status: 'present', lineCount: lines.length, fields, body: text.slice(end) };
}

/** As in YAML, the last of a repeated key counts. `Due` serves where there is no `due`. */
export function findField({ fields }: FrontMatter, key: string): YamlField | undefined {
  let inOtherCase: YamlField | undefined;
  for (let index = fields.length - 1; index >= 0; index--) {
    const field = fields[index];
    if (field?.key === key) return field;
    if (field?.key.length === key.length && field.key.toLowerCase() === key) inOtherCase ??= field;
  }
  return inOtherCase;
}

export const fieldValue = (frontMatter: FrontMatter, key: string): string | null =>
  findField(frontMatter, key)?.value || null;

export const fieldValues = ({ fields }: FrontMatter): Record<string, string> =>
  Object.fromEntries(fields.filter(({ value }) => value).map(({ key, value }) => [key, value]));

/** A whole block, ending in a line break. Fields that are null or undefined are left out. */
export function renderFrontMatter(fields: Record<string, string | null | undefined>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value == null ? [] : `${key}: ${writeScalar(value)}\n`,
  );
  return `---\n${lines.join('')}---\n`;
}
