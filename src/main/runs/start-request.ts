import type { z } from 'zod';
import { TarmacError } from '../../shared/errors.ts';
import type { startOptions } from '../../shared/operations/runs.ts';
import type { Caller } from '../registry/index.ts';
import { startedBy } from './origin.ts';
import type { Runs } from './runs.ts';

type StartOptions = z.output<z.ZodObject<typeof startOptions>>;

/** What the options that `run_workflow` and `delegate_action` share ask of the engine. */
export async function startRequest(runs: Runs, cwd: string | undefined, options: StartOptions, caller: Caller) {
  const { inputs, worktree, base, permissions } = options;
  if (permissions && (caller.door === 'mcp' || runs.home.env.TARMAC_RUN_ID))
    throw new TarmacError('person_only', 'Only a person may set permissions, in the app or on the command line');
  return {
    catalogue: await runs.catalogue(cwd),
    request: { origin: { startedBy: startedBy(caller) }, inputs, worktree, baseBranch: base, permissions },
  };
}
