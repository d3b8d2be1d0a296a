// Gives a queued run its place on this machine: its folder, its worktree, and where its commands are looked for.

import { messageOf, TarmacError } from '../../../shared/errors.ts';
import type { Machine } from '../../../shared/run/sharing.ts';
import { folderOfRepo } from '../../platform/config/repo-paths.ts';
import { isFolder } from '../../platform/files/read.ts';
import {
  getWorkflowFolders,
  lookUpWorkflow,
  prepareRun,
  type Run,
  type RunRecord,
  type WorkflowBlock,
} from '../../workflows/index.ts';
import { WorkflowCatalog } from '../catalog/workflow-catalog.ts';
import type { RunsDeps } from '../context/context.ts';

function findFolder({ home }: RunsDeps, spellings: string[], { host }: Machine): string | undefined {
  const tried = [...new Set(spellings.map((written) => folderOfRepo(home, home.root, written)))];
  const found = tried.find((folder) => isFolder(folder));
  if (found || tried.length === 0) return found;
  throw new TarmacError(
    'not_found',
    `The folder ${tried.join(' or ')} does not exist on ${host}. Make it there, or map it under repo_paths in that worker's config.`,
  );
}

export async function resolveLocalPaths(deps: RunsDeps, { record, state }: Run, machine: Machine): Promise<RunRecord> {
  const { id, createdAt, origin, variables, worker: order = { folder: [] } } = record;
  const { scope, folder } = await WorkflowCatalog.forApp(deps.home, undefined, findFolder(deps, order.folder, machine));

  /** The definition travels with the run. A package's commands and scripts have to be found here. */
  function withOwnPackage<Given extends WorkflowBlock>(block: Given): Given {
    if (!block.packageFolder) return block;
    const { packageFolder } = lookUpWorkflow(block.workflow.name, getWorkflowFolders(scope)) ?? {};
    if (!packageFolder) throw new TarmacError('not_found', `The package of '${block.workflow.name}' is not there`);
    return { ...block, packageFolder };
  }

  try {
    const { workflow, packageFolder } = withOwnPackage(record);
    const blocks = record.blocks?.map(([name, block]): [string, WorkflowBlock] => [name, withOwnPackage(block)]);
    const parsed = {
      workflow,
      packageFolder,
      blocks,
      errors: [],
      warnings: order.placedOn ? [] : (record.warnings ?? []),
    };
    const { record: placed } = await prepareRun(deps, parsed, scope, {
      ...order,
      // A run that has begun without a worktree stays without one.
      ...(state.takenBy && { worktree: false }),
      id,
      origin,
      folder,
      inputs: record.inputs,
      conversationId: record.conversationId,
      permissions: record.permissions,
      allowUnenforced: record.allowUnenforced,
      strict: true,
    });
    const { DOCS_DIR, BASE_BRANCH } = placed.variables;
    return {
      ...placed,
      createdAt,
      machine: record.machine,
      queued: record.queued,
      arguments: record.arguments,
      variables: { ...variables, DOCS_DIR, BASE_BRANCH },
      worker: { ...order, placedOn: machine.id },
    };
  } catch (error) {
    const distrust =
      folder && !scope.project
        ? `\n${folder.path} is not trusted there, so its own commands and scripts do not count. To allow them, run on ${machine.host}: tarmac trust ${folder.path}`
        : '';
    const isMissingFile = /not found|not there/.test(messageOf(error));
    throw new TarmacError(
      'invalid_workflow',
      `On the worker ${machine.host}: ${messageOf(error)}${isMissingFile ? distrust : ''}`,
    );
  }
}
