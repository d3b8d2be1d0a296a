// A disposable vault with a scripted agent, in a home of its own.
import { localDay } from '../../shared/days.ts';
import { isAppUp } from '../app.ts';
import type { Core } from '../core/index.ts';
import { systemClock } from '../platform/system/clock.ts';
import { type Home, openHome } from '../platform/system/home.ts';
import { furnish } from './furnish.ts';

const FIRST_HAND_OFF = { query: 'Fix the login redirect', workflow: 'plan-and-build' };

export function sampleHome(own: Home): Home {
  // That variable outranks a home's config, and names the user's real vault.
  const { EXECUTION_SYSTEM_MCP_CONFIG: _, ...env } = own.env;
  return openHome({ ...env, TARMAC_HOME: own.path('sample') });
}

/** A real run, taken as far as its gate, so that the sample opens with something to approve. */
export async function handOffFirstAction(core: Core): Promise<void> {
  const caller = { door: 'window' } as const;
  const { query, workflow } = FIRST_HAND_OFF;
  const { matches } = await core.call('search_actions', { query }, caller);
  for (const { id } of matches) {
    const { runId } = await core.call('delegate_action', { id, workflow }, caller);
    await core.call('get_run', { run_id: runId, wait_seconds: 30 }, caller);
  }
}

/** A sample that is in use stays as it is, and `startApp` says where to find it. */
export async function freshSample(home: Home): Promise<void> {
  if (!isAppUp(home)) await furnish(home, localDay(systemClock.now()));
}

export const sampleNotice = (own: Home): string =>
  `This is the sample: its agent is scripted, and it starts afresh each time.
To use the command line on it, set TARMAC_HOME=${sampleHome(own).root}`;
