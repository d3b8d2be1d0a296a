// Command files and scripts, which nodes name rather than hold.
import path from 'node:path';
import { TarmacError } from '../../../../shared/errors.ts';
import { isValidCommandName } from '../../../../shared/run/kinds/value-schemas.ts';
import { MAX_FILE_BYTES } from '../../../../shared/run/limits.ts';
import { readText, readUtf8 } from '../../../platform/files/read.ts';
import { filesIn } from './search-paths.ts';

export type Runtime = 'bun' | 'uv';

export interface Script {
  name: string;
  file: string;
  runtime: Runtime;
}

const SCRIPT_EXTENSIONS = ['.ts', '.js', '.py'];

/** The files of that name in the highest place that has any. */
function named(name: string, places: readonly string[], extensions: string[]): string[] {
  for (const place of places.toReversed()) {
    const files = filesIn(place, extensions).filter((found) => found.name === name);
    if (files.length > 0) return files.map(({ file }) => file);
  }
  return [];
}

/** For a name that was written with its extension, or in other letter case. */
function nearMiss(name: string, places: readonly string[], extensions: string[]): string {
  const near = places
    .flatMap((place) => filesIn(place, extensions))
    .findLast((found) =>
      [found.name, path.basename(found.file)].some((one) => one.toLowerCase() === name.toLowerCase()),
    );
  return near ? `. For ${near.file}, write '${near.name}'` : '';
}

export function readCommand(name: string, places: readonly string[]): string {
  if (!isValidCommandName(name)) throw new TarmacError('invalid_input', `'${name}' is not a valid command name`);
  const [file] = named(name, places, ['.md']);
  if (!file)
    throw new TarmacError(
      'not_found',
      `the command '${name}' was not found: there is no ${name}.md in ${places.join(', ')}${nearMiss(name, places, ['.md'])}`,
    );
  const text = readUtf8(file, MAX_FILE_BYTES);
  if (!text?.trim()) throw new TarmacError('invalid_workflow', `the command file ${file} is empty`);
  return text.replaceAll('\r\n', '\n');
}

const runtimeOf = (file: string): Runtime => (path.extname(file).toLowerCase() === '.py' ? 'uv' : 'bun');

export function findScript(name: string, runtime: Runtime, places: readonly string[]): string {
  const [file, twin] = named(name, places, SCRIPT_EXTENSIONS);
  if (!file)
    throw new TarmacError(
      'not_found',
      `the script '${name}' was not found in ${places.join(', ')}${nearMiss(name, places, SCRIPT_EXTENSIONS)}`,
    );
  if (twin) throw new TarmacError('conflict', `the script name '${name}' fits both ${file} and ${twin}`);
  if (runtimeOf(file) !== runtime)
    throw new TarmacError('invalid_workflow', `${file} needs runtime ${runtimeOf(file)}, not ${runtime}`);
  if (!readText(file, Number.POSITIVE_INFINITY)?.trim())
    throw new TarmacError('invalid_workflow', `the script ${file} is empty`);
  return file;
}

export function listScripts(places: readonly string[]): Map<string, Script> {
  const files = places.flatMap((place) => filesIn(place, SCRIPT_EXTENSIONS));
  return new Map(files.map(({ name, file }) => [name, { name, file, runtime: runtimeOf(file) }]));
}
