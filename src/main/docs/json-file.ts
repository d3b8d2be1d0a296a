// The JSON files below coderef.
import { isUtf8 } from 'node:buffer';
import { TarmacError } from '../../shared/errors.ts';
import { MB } from '../../shared/limits.ts';
import { editedJson, type JsonEdit } from './json-edit.ts';
import { parseJson } from './parsers/json.ts';
import { Unparsable } from './parsers/unparsable.ts';
import { LARGEST_WRITTEN_FILE, type Project, quoted } from './project.ts';

const DEEPEST = 100;
const MOST_VALUES = 1_000_000;

export interface JsonFile<Value = unknown> {
  path: string;
  text: string;
  value: Value;
}

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Undefined if there is no such file. */
export function readJson(project: Project, path: string, limit?: number): JsonFile | undefined {
  const bytes = project.read(path, limit);
  if (!bytes) return undefined;
  if (!isUtf8(bytes)) throw new TarmacError('encoding_error', `${quoted(path)} is not UTF-8`);
  const text = new TextDecoder().decode(bytes);
  try {
    return { path, text, value: parseJson(text) };
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    throw new TarmacError('malformed_json', `${quoted(path)} ${error.message}`);
  }
}

/** Refuses a value that could not be written out again in reasonable time and space. */
export function checkExtent(name: string, whole: unknown, code: 'io_error' | 'invalid_input' = 'io_error'): void {
  const refusal = (limit: string) => new TarmacError(code, `${name} is over the limit of ${limit}`, 'Make it smaller.');
  let count = 0;
  function visit(value: unknown, depth: number): void {
    if (++count > MOST_VALUES) throw refusal(`${MOST_VALUES.toLocaleString('en')} values`);
    if (typeof value !== 'object' || value === null) return;
    if (depth > DEEPEST) throw refusal(`${DEEPEST} levels of nesting`);
    for (const inner of Object.values(value)) visit(inner, depth + 1);
  }
  visit(whole, 1);
}

/** For a file that tools show or edit whole. */
export function readRecord(project: Project, path: string): JsonFile | undefined {
  const file = readJson(project, path);
  checkExtent(path, file?.value);
  return file;
}

/** The file's next text. One that could not be read again is refused. */
export function editedRecord({ path, text }: JsonFile, edits: JsonEdit[]): string {
  const next = editedJson(text, edits);
  if (Buffer.byteLength(next) > LARGEST_WRITTEN_FILE) {
    const problem = `${path} would be over the limit of ${LARGEST_WRITTEN_FILE / MB} MB`;
    throw new TarmacError('io_error', problem, 'Move its older parts to another file.');
  }
  checkExtent(`With this change, ${path}`, JSON.parse(next));
  return next;
}
