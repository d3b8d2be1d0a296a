// Workflows as files: all that there are, and copies of them.
import fs from 'node:fs';
import path from 'node:path';
import { parseDocument } from 'yaml';
import { TarmacError } from '../../../shared/errors.ts';
import type { InputOf } from '../../../shared/operations/index.ts';
import type { WorkflowFile } from '../../../shared/operations/inspection.ts';
import { trustedFolders } from '../../platform/config/folder-settings.ts';
import { errnoOf, isFolder, readText } from '../../platform/files/read.ts';
import { expandTilde } from '../../platform/system/home.ts';
import { discoverLinked, type FoundWorkflow } from '../../workflows/index.ts';
import type { Catalogue } from '../catalogue.ts';
import type { Runs } from '../runs.ts';
import { outlineOf } from './outline.ts';

const BUILT_IN = import.meta.glob<string>('./*.yaml', {
  base: '../../../../resources/workflows',
  query: '?raw',
  import: 'default',
  eager: true,
});

function textOfFile({ name, source, file }: FoundWorkflow): string {
  try {
    return (source === 'bundled' ? BUILT_IN[`./${name}.yaml`] : readText(file)) ?? '';
  } catch {
    // Its errors already say why it cannot be read.
    return '';
  }
}

function filesIn(catalogue: Catalogue): WorkflowFile[] {
  const { named, invalid } = discoverLinked(catalogue.scope);
  const inputs = new Map(catalogue.list().workflows.map(({ name, inputs }) => [name, inputs]));
  const byFile = new Map([...named, ...invalid].map((found) => [found.file, found]));
  return [...byFile.values()].map((found) => {
    const { name, source, file, errors, warnings } = found;
    const workflow = errors.length === 0 ? found.workflow : undefined;
    return {
      name,
      description: workflow?.description ?? '',
      source,
      file: source === 'bundled' ? undefined : file,
      folder: source === 'project' ? catalogue.folder?.path : undefined,
      yaml: textOfFile(found),
      inputs: (workflow && inputs.get(name)) ?? [],
      steps: workflow ? outlineOf({ ...found, workflow }) : [],
      errors,
      warnings,
    };
  });
}

export async function browse(runs: Runs): Promise<WorkflowFile[]> {
  const folders = trustedFolders(runs.home).map((written) => expandTilde(written, runs.home.user));
  const present = folders.filter((folder) => path.isAbsolute(folder) && isFolder(folder));
  const catalogues = await Promise.all([undefined, ...present].map((folder) => runs.catalogue(folder)));
  const all = catalogues.flatMap((one) => filesIn(one).filter(({ folder }) => folder === one.folder?.path));
  return [...new Map(all.map((one) => [one.file ?? one.name, one])).values()];
}

export async function duplicate(runs: Runs, { name, cwd, new_name }: InputOf<'duplicate_workflow'>) {
  const catalogue = await runs.catalogue(cwd);
  const found = catalogue.find(name);
  if (!found.workflow) throw new TarmacError('invalid_workflow', found.errors.join('\n'));
  const taken = new TarmacError('conflict', `There is already a workflow called '${new_name}'`);
  if (catalogue.select().some((other) => other.name?.toLowerCase() === new_name.toLowerCase())) throw taken;

  const document = parseDocument(textOfFile(found));
  document.set('name', new_name);
  // Or the same job would be done twice each time.
  document.delete('schedule');
  // A packaged workflow finds its commands and scripts only beside itself.
  const folder = runs.home.folder('workflows', ...(found.packageFolder ? ['copies', new_name] : []));
  const file = path.join(folder, `${new_name}.yaml`);
  try {
    fs.writeFileSync(file, document.toString({ lineWidth: 0 }), { flag: 'wx' });
  } catch (error) {
    throw errnoOf(error) === 'EEXIST' ? taken : error;
  }
  if (found.packageFolder)
    fs.cpSync(found.packageFolder, folder, { recursive: true, force: false, filter: (one) => one !== found.file });
  return { name: new_name, file };
}
