// Command files and scripts, which nodes name rather than hold.
import path from 'node:path';
import { TarmacError } from '../../../../shared/errors.ts';
import { isValidCommandName } from '../../../../shared/run/kinds/value-schemas.ts';
import { MAX_FILE_BYTES } from '../../../../shared/run/limits.ts';
import { readText, readUtf8 } from '../../../platform/files/read.ts';
import { listFiles } from './search-paths.ts';

export type Runtime = 'bun' | 'uv';

export interface Script {
  name: string;
  file: string;
  runtime: Runtime;
}

const SCRIPT_EXTENSIONS = ['.ts', '.js', '.py'];

/** The files of that name in the last folder that has any. Later folders take precedence. */
function findFilesByName(name: string, folders: readonly string[], extensions: string[]): string[] {
  for (const folder of folders.toReversed()) {
    const files = listFiles(folder, extensions).filter((found) => found.name === name);
    if (files.length > 0) return files.map(({ file }) => file);
  }
  return [];
}

/** For a name that was written with its extension, or in other letter case. */
function suggestName(name: string, folders: readonly string[], extensions: string[]): string {
  const near = folders
    .flatMap((folder) => listFiles(folder, extensions))
    .findLast((found) =>
      [found.name, path.basename(found.file)].some((spelling) => spelling.toLowerCase() === name.toLowerCase()),
    );
  return near ? `. For ${near.file}, write '${near.name}'` : '';
}

export function readCommand(name: string, folders: readonly string[]): string {
  if (!isValidCommandName(name)) throw new TarmacError('invalid_input', `'${name}' is not a valid command name`);
  const [file] = findFilesByName(name, folders, ['.md']);
  if (!file)
    throw new TarmacError(
      'not_found',
      `the command '${name}' was not found: there is no ${name}.md in ${folders.join(', ')}${suggestName(name, folders, ['.md'])}`,
    );
  const text = readUtf8(file, MAX_FILE_BYTES);
  if (!text?.trim()) throw new TarmacError('invalid_workflow', `the command file ${file} is empty`);
  return text.replaceAll('\r\n', '\n');
}

const getRuntime = (file: string): Runtime => (path.extname(file).toLowerCase() === '.py' ? 'uv' : 'bun');

export function findScript(name: string, runtime: Runtime, folders: readonly string[]): string {
  const [file, duplicate] = findFilesByName(name, folders, SCRIPT_EXTENSIONS);
  if (!file)
    throw new TarmacError(
      'not_found',
      `the script '${name}' was not found in ${folders.join(', ')}${suggestName(name, folders, SCRIPT_EXTENSIONS)}`,
    );
  if (duplicate) throw new TarmacError('conflict', `the script name '${name}' fits both ${file} and ${duplicate}`);
  if (getRuntime(file) !== runtime)
    throw new TarmacError('invalid_workflow', `${file} needs runtime ${getRuntime(file)}, not ${runtime}`);
  if (!readText(file, Number.POSITIVE_INFINITY)?.trim())
    throw new TarmacError('invalid_workflow', `the script ${file} is empty`);
  return file;
}

export function listScripts(folders: readonly string[]): Map<string, Script> {
  const files = folders.flatMap((folder) => listFiles(folder, SCRIPT_EXTENSIONS));
  return new Map(files.map(({ name, file }) => [name, { name, file, runtime: getRuntime(file) }]));
}
