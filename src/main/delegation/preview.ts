// All that the hand-off sheet shows before anything starts.

import { TarmacError } from '../../shared/errors.ts';
import type { InputOf, OutputOf } from '../../shared/operations/index.ts';
import type { Caller } from '../registry/index.ts';
import { describeRepository, type Runs, type StartRequest } from '../runs/index.ts';
import type { Vault } from '../vault/index.ts';
import { getDefaultInstructions, resolveFolder } from './defaults.ts';

const MAX_RUNS_SEARCHED = 200;

/** A refusal becomes a message to show beside its field. A bad config still fails the whole call. */
export function toProblem(error: unknown): string {
  if (!(error instanceof TarmacError) || error.code === 'bad_config') throw error;
  return error.message;
}

async function findLastWorkflow(runs: Runs, projectFilename: string): Promise<string | undefined> {
  const latest = await runs.listSummaries({ limit: MAX_RUNS_SEARCHED });
  return latest.find(({ origin }) => origin.action?.project?.filename === projectFilename)?.workflow;
}

async function dryRun(runs: Runs, { catalog, request }: StartRequest, workflow: string) {
  const { record, warnings } = await runs.prepare(catalog, workflow, { ...request, strict: true });
  const worktree = record.worktree && { base: record.worktree.base };
  const readsOnly = record.workflow.mutates_checkout === false;
  return { start: { worktree, readsOnly, permissions: record.permissions, warnings } };
}

export async function previewHandOff(
  vault: Vault,
  runs: Runs,
  { id, workflow, ...options }: InputOf<'preview_hand_off'>,
  caller: Caller,
): Promise<OutputOf<'preview_hand_off'>> {
  const subject = await vault.handOffs.readSubject(id);
  const { project } = subject;
  const cwd = await resolveFolder(runs.home, vault, subject, options);
  const requestOrProblem = await runs.buildStartRequest(cwd, options, caller).catch(toProblem);
  const [startRequest, folderProblem] =
    typeof requestOrProblem === 'string' ? [undefined, requestOrProblem] : [requestOrProblem, undefined];
  const catalog = startRequest?.catalog ?? (await runs.openCatalog(undefined));
  const { folder } = catalog;
  const start =
    startRequest && workflow !== undefined
      ? await dryRun(runs, startRequest, workflow).catch((error) => ({ startProblem: toProblem(error) }))
      : {};
  return {
    ...catalog.list(),
    instructions: getDefaultInstructions(subject),
    projectNotes: project?.body ?? '',
    cwd: folder?.path ?? cwd ?? null,
    folderProblem,
    workers: runs.hasWorkers,
    untrusted: catalog.hasUntrustedWorkflows,
    lastWorkflow: project ? await findLastWorkflow(runs, project.filename) : undefined,
    repository: folder && (await describeRepository(runs.home, folder)),
    ...start,
  };
}
