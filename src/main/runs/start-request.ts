import type { z } from 'zod';
import { TarmacError } from '../../shared/errors.ts';
import type { startOptions } from '../../shared/operations/runs.ts';
import { ENDED_STATUSES } from '../../shared/run/events.ts';
import type { Caller } from '../registry/index.ts';
import type { WorktreeRecord } from '../workflows/index.ts';
import { unlanded } from './landing/worktrees.ts';
import { startedBy } from './origin.ts';
import type { Runs } from './runs.ts';

type StartOptions = z.output<z.ZodObject<typeof startOptions>>;

async function continuable(runs: Runs, runId: string): Promise<WorktreeRecord> {
  const { record, state } = unlanded(await runs.engine.readRun(runId, false));
  if (ENDED_STATUSES.includes(state.status)) return record;
  throw new TarmacError('wrong_status', `Run ${runId} is ${state.status}. Only a finished run can be continued.`);
}

/** What the options that `run_workflow` and `delegate_action` share ask of the engine. */
export async function startRequest(runs: Runs, cwd: string | undefined, options: StartOptions, caller: Caller) {
  const { inputs, worktree, base, permissions, continue_run, on_worker } = options;
  if (permissions && (caller.door === 'mcp' || runs.home.env.TARMAC_RUN_ID))
    throw new TarmacError('person_only', 'Only a person may set permissions, in the app or on the command line');
  if (on_worker && continue_run !== undefined)
    throw new TarmacError(
      'invalid_input',
      'A run that continues another works where that one did, so on_worker cannot go with continue_run',
    );
  const continues = continue_run === undefined ? undefined : await continuable(runs, continue_run);
  if (continues && cwd !== undefined && (await runs.catalogue(cwd)).folder?.project !== continues.project)
    throw new TarmacError(
      'invalid_input',
      `Run ${continue_run} worked on ${continues.worktree.checkout}, not on ${cwd}`,
    );
  return {
    // Workflows, commands and scripts come from the user's folder, never from what an agent left in the worktree.
    catalogue: await runs.catalogue(continues?.worktree.checkout ?? cwd),
    request: {
      origin: { startedBy: startedBy(caller) },
      inputs,
      worktree,
      baseBranch: base,
      permissions,
      continues,
      worker: on_worker ? {} : undefined,
    },
  };
}
