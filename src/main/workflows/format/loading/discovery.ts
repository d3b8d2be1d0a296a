import path from 'node:path';
import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { MAX_FILE_BYTES } from '../../../../shared/run/limits.ts';
import { readText, readUtf8 } from '../../../platform/files/read.ts';
import { type ParsedWorkflow, parseWorkflow } from '../validation/parse.ts';
import { listWorkflowFiles, type WorkflowFolder, type WorkflowSource } from './search-paths.ts';

export interface FoundWorkflow extends ParsedWorkflow {
  name: string;
  file: string;
  source: WorkflowSource;
}

export interface DiscoveredFiles {
  /** The file that each name stands for, valid or not, sorted by name. */
  named: FoundWorkflow[];
  /** Every invalid file, hidden by another or not. */
  invalid: FoundWorkflow[];
}

const BUNDLED = import.meta.glob<string>('../../../../../resources/workflows/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const MAX_BROKEN_SHOWN = 5;

type FileFilter = (file: string, text: string) => boolean;

function loadFile(
  file: string,
  source: WorkflowSource,
  read: () => string | undefined,
  filter: FileFilter,
): FoundWorkflow[] {
  let parsed: ParsedWorkflow;
  try {
    const text = read();
    if (text === undefined) throw new Error('it is a link to nothing');
    if (!filter(file, text)) return [];
    parsed = parseWorkflow(text, file);
  } catch (error) {
    parsed = {
      errors: [error instanceof TarmacError ? error.message : `${file} cannot be read: ${messageOf(error)}`],
      warnings: [],
    };
    // It keeps its name, so that a lower workflow does not run in its place.
    if (error instanceof TarmacError && error.code === 'encoding_error')
      parsed.name = parseWorkflow(readText(file, MAX_FILE_BYTES) ?? '', file).name;
  }
  return [{ ...parsed, name: parsed.name ?? path.parse(file).name, file, source }];
}

function loadFolder({ folder, source }: WorkflowFolder, filter: FileFilter): FoundWorkflow[] {
  const unreadable: FoundWorkflow[] = [];
  const note = (file: string, error: unknown) =>
    unreadable.push({
      name: file,
      file,
      source,
      errors: [`${file} cannot be read: ${messageOf(error)}`],
      warnings: [],
    });
  try {
    const loaded = listWorkflowFiles(folder, note).flatMap(({ file, packageFolder }) =>
      loadFile(file, source, () => readUtf8(file, MAX_FILE_BYTES), filter).map((found) => ({
        ...found,
        packageFolder,
      })),
    );
    return [...loaded, ...unreadable];
  } catch (error) {
    note(folder, error);
    return unreadable;
  }
}

export function discoverWorkflowFiles(
  places: readonly WorkflowFolder[],
  filter: FileFilter = () => true,
): DiscoveredFiles {
  // A built-in workflow is named like its file.
  const bundled = Object.entries(BUNDLED).flatMap(([file, text]) =>
    loadFile(
      `built-in ${path.basename(file)}`,
      'bundled',
      () => text,
      (shown) => filter(shown, ''),
    ),
  );
  const byName = new Map<string, FoundWorkflow>();
  const invalid = new Map<string, FoundWorkflow>();
  for (const place of [bundled, ...places.map((folder) => loadFolder(folder, filter))]) {
    const here = new Map<string, FoundWorkflow>();
    for (const found of place) {
      const first = here.get(found.name);
      if (first) found.errors.push(`${found.file}: the name '${found.name}' is taken by ${first.file}`);
      else here.set(found.name, found);
      if (found.errors.length > 0) invalid.set(found.file, found);
    }
    for (const [name, found] of here) byName.set(name, found);
  }
  return { named: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), invalid: [...invalid.values()] };
}

/** The workflow that `name` means: exactly, else ignoring case, else as the ending `-name`. It may be invalid. */
export function lookUpWorkflow(name: string, places: readonly WorkflowFolder[]): FoundWorkflow | undefined {
  const lower = name.toLowerCase();
  // Parsing is the slow part, and a file that never spells the name, even by escapes, cannot have it.
  const mayMatch: FileFilter = (file, text) =>
    /\\[ux]/i.test(text) || `${path.basename(file)}\n${text}`.toLowerCase().includes(lower);
  const { named } = discoverWorkflowFiles(places, /^[\w-]+$/.test(name) ? mayMatch : undefined);
  const rules = [
    (other: string) => other === name,
    (other: string) => other.toLowerCase() === lower,
    (other: string) => other.toLowerCase().endsWith(`-${lower}`),
  ];
  for (const rule of rules) {
    const matches = named.filter((found) => rule(found.name));
    if (matches.length > 1)
      throw new TarmacError('conflict', `'${name}' could mean ${matches.map((found) => found.name).join(' or ')}`);
    if (matches.length === 1) return matches[0];
  }
  return undefined;
}

export function requireWorkflow(name: string, places: readonly WorkflowFolder[]): FoundWorkflow {
  const found = lookUpWorkflow(name, places);
  if (found) return found;
  const { named, invalid } = discoverWorkflowFiles(places);
  const known = named.filter(({ workflow }) => workflow).map((other) => other.name);
  // The one that is meant may be too broken to give its name.
  const broken = invalid.slice(0, MAX_BROKEN_SHOWN).map(({ errors }) => `\nNot loaded: ${errors[0]}`);
  throw new TarmacError(
    'not_found',
    `There is no workflow '${name}'. The workflows here are: ${known.join(', ')}.${broken.join('')}`,
  );
}
