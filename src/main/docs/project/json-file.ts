// Reads and edits the JSON files below coderef, within size limits.
import { isUtf8 } from 'node:buffer';
import { TarmacError } from '../../../shared/errors.ts';
import { MB } from '../../../shared/limits.ts';
import { parseJson } from '../formats/json.ts';
import { editJson, type JsonEdit } from '../formats/json-edit.ts';
import { ParseError } from '../formats/parse-error.ts';
import { MAX_WRITTEN_FILE_BYTES, type ProjectDirectory, shortenForMessage } from './project-directory.ts';

const MAX_DEPTH = 100;
const MAX_VALUES = 1_000_000;

export interface JsonFile<Value = unknown> {
  path: string;
  text: string;
  value: Value;
}

export const formatJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Undefined if there is no such file. */
export function readJson(project: ProjectDirectory, path: string, limit?: number): JsonFile | undefined {
  const bytes = project.read(path, limit);
  if (!bytes) return undefined;
  if (!isUtf8(bytes)) throw new TarmacError('encoding_error', `${shortenForMessage(path)} is not UTF-8`);
  const text = new TextDecoder().decode(bytes);
  try {
    return { path, text, value: parseJson(text) };
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new TarmacError('malformed_json', `${shortenForMessage(path)} ${error.message}`);
  }
}

/** Throws if a value is too large or too deep to serialize in reasonable time and memory. */
export function checkJsonSize(name: string, root: unknown, code: 'io_error' | 'invalid_input' = 'io_error'): void {
  const limitError = (limit: string) =>
    new TarmacError(code, `${name} is over the limit of ${limit}`, 'Make it smaller.');
  let count = 0;
  function visit(value: unknown, depth: number): void {
    if (++count > MAX_VALUES) throw limitError(`${MAX_VALUES.toLocaleString('en')} values`);
    if (typeof value !== 'object' || value === null) return;
    if (depth > MAX_DEPTH) throw limitError(`${MAX_DEPTH} levels of nesting`);
    for (const inner of Object.values(value)) visit(inner, depth + 1);
  }
  visit(root, 1);
}

/** Like `readJson`, but also checks the size, for a file that a tool shows or edits as a whole. */
export function readEditableJson(project: ProjectDirectory, path: string): JsonFile | undefined {
  const file = readJson(project, path);
  checkJsonSize(path, file?.value);
  return file;
}

/** Returns the edited text. Throws if that would be too large to read again. */
export function editJsonFile({ path, text }: JsonFile, edits: JsonEdit[]): string {
  const next = editJson(text, edits);
  if (Buffer.byteLength(next) > MAX_WRITTEN_FILE_BYTES) {
    const problem = `${path} would be over the limit of ${MAX_WRITTEN_FILE_BYTES / MB} MB`;
    throw new TarmacError('io_error', problem, 'Move its older parts to another file.');
  }
  checkJsonSize(`With this change, ${path}`, JSON.parse(next));
  return next;
}
