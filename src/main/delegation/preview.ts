// All that the hand-off sheet shows before anything starts.

import { TarmacError } from '../../shared/errors.ts';
import type { InputOf, OutputOf } from '../../shared/operations/index.ts';
import type { Caller } from '../registry/index.ts';
import { describeRepository, type Runs, startRequest } from '../runs/index.ts';
import type { Vault } from '../vault/index.ts';
import { folderFor, instructionsFor } from './subject.ts';

const RUNS_LOOKED_BACK = 200;

/** A refusal is something to show beside its field. A bad config is more than that. */
function asProblem(error: unknown): string {
  if (!(error instanceof TarmacError) || error.code === 'bad_config') throw error;
  return error.message;
}

async function lastWorkflow(runs: Runs, projectFilename: string): Promise<string | undefined> {
  const latest = await runs.summaries(await runs.engine.list({ limit: RUNS_LOOKED_BACK }));
  return latest.find(({ origin }) => origin.action?.project?.filename === projectFilename)?.workflow;
}

type Started = Awaited<ReturnType<typeof startRequest>>;

async function rehearse(runs: Runs, { catalogue, request }: Started, workflow: string) {
  const { record, warnings } = await runs.prepare(catalogue, workflow, { ...request, strict: true });
  const worktree = record.worktree && { base: record.worktree.base };
  const readsOnly = record.workflow.mutates_checkout === false;
  return { start: { worktree, readsOnly, permissions: record.permissions, warnings } };
}

export async function preview(
  vault: Vault,
  runs: Runs,
  { id, workflow, ...options }: InputOf<'preview_hand_off'>,
  caller: Caller,
): Promise<OutputOf<'preview_hand_off'>> {
  const subject = await vault.handOffs.describe(id);
  const { project } = subject;
  const cwd = await folderFor(runs.home, vault, subject, options);
  const asked = await startRequest(runs, cwd, options, caller).catch(asProblem);
  const [started, folderProblem] = typeof asked === 'string' ? [undefined, asked] : [asked, undefined];
  const catalogue = started?.catalogue ?? (await runs.catalogue(undefined));
  const { folder } = catalogue;
  const start =
    started && workflow !== undefined
      ? await rehearse(runs, started, workflow).catch((error) => ({ startProblem: asProblem(error) }))
      : {};
  return {
    ...catalogue.list(),
    instructions: instructionsFor(subject),
    projectNotes: project?.body ?? '',
    cwd: folder?.path ?? cwd ?? null,
    folderProblem,
    workers: runs.hasWorkers,
    untrusted: catalogue.hidesWorkflows,
    projectRepo: project?.repo ?? undefined,
    lastWorkflow: project ? await lastWorkflow(runs, project.filename) : undefined,
    repository: folder && (await describeRepository(runs.home, folder)),
    ...start,
  };
}
