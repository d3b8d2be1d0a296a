// Lists workflow files for the page, and duplicates them.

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
import type { WorkflowCatalog } from '../catalog/workflow-catalog.ts';
import type { RunsContext } from '../context/context.ts';
import { buildOutline } from './outline.ts';

const BUILT_IN = import.meta.glob<string>('./*.yaml', {
  base: '../../../../resources/workflows',
  query: '?raw',
  import: 'default',
  eager: true,
});

function readWorkflowText({ name, source, file }: FoundWorkflow): string {
  try {
    return (source === 'bundled' ? BUILT_IN[`./${name}.yaml`] : readText(file)) ?? '';
  } catch {
    // Its errors already say why it cannot be read.
    return '';
  }
}

function listWorkflowFiles(catalog: WorkflowCatalog): WorkflowFile[] {
  const { named, invalid } = discoverLinked(catalog.scope);
  const inputs = new Map(catalog.list().workflows.map(({ name, inputs }) => [name, inputs]));
  const byFile = new Map([...named, ...invalid].map((found) => [found.file, found]));
  return [...byFile.values()].map((found) => {
    const { name, source, file, errors, warnings } = found;
    const workflow = errors.length === 0 ? found.workflow : undefined;
    return {
      name,
      description: workflow?.description ?? '',
      source,
      file: source === 'bundled' ? undefined : file,
      folder: source === 'project' ? catalog.folder?.path : undefined,
      yaml: readWorkflowText(found),
      inputs: (workflow && inputs.get(name)) ?? [],
      steps: workflow ? buildOutline({ ...found, workflow }) : [],
      errors,
      errorLines: errors.flatMap((error) => Number(/\.ya?ml:(\d+)/i.exec(error)?.[1]) || []),
      warnings,
    };
  });
}

export async function browseWorkflows(runs: RunsContext): Promise<WorkflowFile[]> {
  const folders = trustedFolders(runs.home).map((written) => expandTilde(written, runs.home.user));
  const present = folders.filter((folder) => path.isAbsolute(folder) && isFolder(folder));
  const catalogs = await Promise.all([undefined, ...present].map((folder) => runs.openCatalog(folder)));
  const all = catalogs.flatMap((catalog) =>
    listWorkflowFiles(catalog).filter(({ folder }) => folder === catalog.folder?.path),
  );
  return [...new Map(all.map((listed) => [listed.file ?? listed.name, listed])).values()];
}

export async function duplicateWorkflow(runs: RunsContext, { name, cwd, new_name }: InputOf<'duplicate_workflow'>) {
  const catalog = await runs.openCatalog(cwd);
  const found = catalog.find(name);
  if (!found.workflow) throw new TarmacError('invalid_workflow', found.errors.join('\n'));
  const nameTaken = new TarmacError('conflict', `There is already a workflow called '${new_name}'`);
  if (catalog.select().some((other) => other.name?.toLowerCase() === new_name.toLowerCase())) throw nameTaken;

  const document = parseDocument(readWorkflowText(found));
  document.set('name', new_name);
  // Otherwise the same job would be done twice each time.
  document.delete('schedule');
  // A packaged workflow finds its commands and scripts only beside itself.
  const folder = runs.home.folder('workflows', ...(found.packageFolder ? ['copies', new_name] : []));
  const file = path.join(folder, `${new_name}.yaml`);
  try {
    fs.writeFileSync(file, document.toString({ lineWidth: 0 }), { flag: 'wx' });
  } catch (error) {
    throw errnoOf(error) === 'EEXIST' ? nameTaken : error;
  }
  if (found.packageFolder)
    fs.cpSync(found.packageFolder, folder, {
      recursive: true,
      force: false,
      filter: (source) => source !== found.file,
    });
  return { name: new_name, file };
}
