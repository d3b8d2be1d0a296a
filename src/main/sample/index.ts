// A disposable vault with a scripted agent, in a home of its own.
import { localDay } from '../../shared/days.ts';
import type { Core } from '../core/index.ts';
import { systemClock } from '../platform/system/clock.ts';
import { type Home, openHome } from '../platform/system/home.ts';
import { writeSampleHome } from './sample-home.ts';

const FIRST_HAND_OFF = { query: 'Fix the login redirect', workflow: 'plan-and-build' };

export function openSampleHome(ownHome: Home): Home {
  // That variable outranks a home's config, and names the user's real vault.
  const { EXECUTION_SYSTEM_MCP_CONFIG: _, ...env } = ownHome.env;
  return openHome({ ...env, TARMAC_HOME: ownHome.path('sample') });
}

/** Starts a real run and waits until it reaches its gate, so that the sample opens with something to approve. */
export async function handOffFirstAction(core: Core): Promise<void> {
  const caller = { door: 'window' } as const;
  const { query, workflow } = FIRST_HAND_OFF;
  const { matches } = await core.call('search_actions', { query }, caller);
  for (const { id } of matches) {
    const { runId } = await core.call('delegate_action', { id, workflow }, caller);
    await core.call('get_run', { run_id: runId, wait_seconds: 30 }, caller);
  }
}

export const resetSample = (home: Home): Promise<void> => writeSampleHome(home, localDay(systemClock.now()));

export const formatSampleNotice = (ownHome: Home): string =>
  `This is the sample: its agent is scripted, and it starts afresh each time.
To use the command line on it, set TARMAC_HOME=${openSampleHome(ownHome).root}`;
