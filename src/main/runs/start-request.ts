import type { z } from 'zod';
import { TarmacError } from '../../shared/errors.ts';
import type { startOptions } from '../../shared/operations/runs.ts';
import { ENDED_STATUSES } from '../../shared/run/events.ts';
import type { Caller } from '../registry/index.ts';
import type { RunRequest, WorktreeRecord } from '../workflows/index.ts';
import type { WorkflowCatalog } from './catalog/workflow-catalog.ts';
import type { RunsContext } from './context/context.ts';
import { toUnlandedRun } from './landing/worktrees.ts';
import { getStarterName } from './starter-name.ts';

export type StartOptions = z.output<z.ZodObject<typeof startOptions>>;

export interface StartRequest {
  catalog: WorkflowCatalog;
  request: Omit<RunRequest, 'folder'>;
}

async function requireContinuable(runs: RunsContext, runId: string): Promise<WorktreeRecord> {
  const { record, state } = toUnlandedRun(await runs.engine.readRun(runId, false));
  if (ENDED_STATUSES.includes(state.status)) return record;
  throw new TarmacError('wrong_status', `Run ${runId} is ${state.status}. Only a finished run can be continued.`);
}

/** Turns the options that `run_workflow` and `delegate_action` share into a request for the engine. */
export async function buildStartRequest(
  runs: RunsContext,
  cwd: string | undefined,
  options: StartOptions,
  caller: Caller,
): Promise<StartRequest> {
  const { inputs, worktree, base, permissions, continue_run, on_worker } = options;
  if (on_worker && continue_run !== undefined)
    throw new TarmacError(
      'invalid_input',
      'A run that continues another works where that one did, so on_worker cannot go with continue_run',
    );
  const continues = continue_run === undefined ? undefined : await requireContinuable(runs, continue_run);
  if (continues && cwd !== undefined && (await runs.openCatalog(cwd)).folder?.project !== continues.project)
    throw new TarmacError(
      'invalid_input',
      `Run ${continue_run} worked on ${continues.worktree.checkout}, not on ${cwd}`,
    );
  return {
    // Workflows, commands and scripts come from the user's folder, never from what an agent left in the worktree.
    catalog: await runs.openCatalog(continues?.worktree.checkout ?? cwd),
    request: {
      origin: { startedBy: getStarterName(caller) },
      inputs,
      worktree,
      baseBranch: base,
      permissions,
      continues,
      worker: on_worker ? {} : undefined,
    },
  };
}
