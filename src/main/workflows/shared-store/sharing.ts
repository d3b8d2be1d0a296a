import { STATUS_AFTER } from '../../../shared/run/events.ts';
import type { Sharing } from '../engine/ports/sharing.ts';
import { retryWhileLeased } from '../engine/run/retry-while-leased.ts';
import { getRunMachine } from '../engine/run/run.ts';
import type { RunRecord } from '../store/contract/contract.ts';
import { readNote } from '../store/contract/contract.ts';
import { createReleaseEvent, isThisMachine, listFilesKeptEvents } from './machines.ts';
import type { SharedStoreDeps } from './shared-runs.ts';
import { killLocalLeftovers, SharedRuns } from './shared-runs.ts';

/** The engine's decisions for a store that several machines share. */
export function createSharing(deps: SharedStoreDeps, publish: Sharing['publish'] = async () => {}): Sharing {
  const { store, home, machine } = deps;
  // A worker's run goes on only by being claimed.
  const mayDrive = (record: RunRecord) => !record.worker && isThisMachine(deps, record.machine);

  return {
    publish,
    mayDrive,
    addMachineToRecord: (record) => ({ ...record, machine }),
    beforeChange: (run, control) => killLocalLeftovers(home, run, control),
    listEventsBeforeWrite: (run) => listFilesKeptEvents(home, run),
    createHandBackEvent: (run) => (run.record.worker ? createReleaseEvent(run) : undefined),

    findRemoteMachine(run) {
      const holder = getRunMachine(run);
      if (!holder || isThisMachine(deps, holder)) return undefined;
      return { ...holder, note: (name) => readNote(store, run.record.id, name) };
    },

    assignDriver(run, events) {
      const { awaitsDriver } = run.state;
      if (!events.some(({ type }) => STATUS_AFTER[type] === 'running')) return events;
      if (!mayDrive(run.record)) return awaitsDriver ? events : [...events, createReleaseEvent(run)];
      return awaitsDriver ? [...events, { type: 'workflow_taken', data: { by: machine } }] : events;
    },

    async resumeIfWaiting(record, control) {
      if (!(await control.readRun(record.id, false)).state.awaitsDriver) return false;
      if (!mayDrive(record)) return true;
      return retryWhileLeased(record.id, async () => {
        const run = await control.readRun(record.id, false);
        if (control.interrupted || !run.state.awaitsDriver) return true;
        return (await new SharedRuns(control, deps).claim(run)) || undefined;
      });
    },
  };
}
