// Settling a hand-off: once its run has ended, the report is filed and the action is updated.

import { messageOf } from '../../shared/errors.ts';
import { ENDED_STATUSES } from '../../shared/run/events.ts';
import type { EndHook } from '../workflows/index.ts';
import { isThisMachine } from '../workflows/index.ts';
import type { RunsDeps } from './context/context.ts';

/** A hand-off is settled on the machine that it was made on, since its vault is there. */
export const createSettlingHook = (deps: Pick<RunsDeps, 'settleHandOff' | 'machine'>): EndHook => ({
  failureNotice: 'has ended, but its report and action are not seen to yet. The app or tarmac mcp will try again',
  isDue: ({ record, state }) =>
    Boolean(record.origin.action) &&
    ENDED_STATUSES.includes(state.status) &&
    !state.settled &&
    isThisMachine(deps, record.machine),
  hasFailed: ({ state }) => Boolean(state.settlingProblem),

  async perform(run, append) {
    const { action } = run.record.origin;
    if (!action) return;
    const data = await deps.settleHandOff(run, action).catch(async (cause) => {
      // A full disk may refuse this too.
      if (!run.state.settlingProblem)
        await append({ type: 'settling_failed', data: { error: messageOf(cause) } }).catch(() => {});
      throw cause;
    });
    await append({ type: 'settled', data });
  },
});
