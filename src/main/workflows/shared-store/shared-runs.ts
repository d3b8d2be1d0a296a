import type { NewEvent } from '../../../shared/run/events.ts';
import type { Machine } from '../../../shared/run/sharing.ts';
import { isDriven } from '../../../shared/run/sharing.ts';
import type { Home } from '../../platform/system/home.ts';
import type { EngineDeps } from '../engine/ports/deps.ts';
import type { RunControl } from '../engine/ports/sharing.ts';
import type { Run } from '../engine/run/run.ts';
import { RunLog } from '../engine/run/run-log.ts';
import { killLeftoverProcesses } from '../engine/workspace/workspace.ts';
import type { RunRecord } from '../store/contract/contract.ts';
import { createReleaseEvent } from './machines.ts';

export interface SharedStoreDeps extends Pick<EngineDeps, 'store' | 'home' | 'clock'> {
  machine: Machine;
}

/** Another machine may have been the one to notice a crash, and could not kill what it left here. The caller holds the lease. */
export async function killLocalLeftovers(home: Home, run: Run, control: RunControl): Promise<void> {
  await killLeftoverProcesses(home, run.record.id);
  for (const id of await control.listUnendedChildren(run)) {
    const child = await control.readRun(id, false);
    if (!isDriven(child.state)) await killLocalLeftovers(home, child, control);
  }
}

/** What can be done to runs only in a shared store: leaving them to workers, and claiming those that were left. */
export class SharedRuns {
  readonly #control: RunControl;
  readonly #deps: SharedStoreDeps;

  constructor(control: RunControl, deps: SharedStoreDeps) {
    this.#control = control;
    this.#deps = deps;
  }

  /** Records a run and queues it for the workers. */
  createForWorker(record: RunRecord): Promise<void> {
    return this.#control.createAndDrive(record, [createReleaseEvent(new RunLog(this.#deps, record))]);
  }

  /** Queues a pending run for the workers, unless that is done. */
  async enqueueForWorker(runId: string): Promise<void> {
    const run = await this.#control.readRun(runId, false);
    await this.#control.updateAndDrive(runId, ({ status, awaitsDriver }) =>
      status === 'pending' && !awaitsDriver ? [createReleaseEvent(run)] : [],
    );
  }

  /** Fails a run that awaits a driver. */
  failUnclaimed(runId: string, error: string): Promise<void> {
    return this.#control.updateAndDrive(runId, ({ awaitsDriver }) =>
      awaitsDriver ? [{ type: 'workflow_failed', data: { error } }] : [],
    );
  }

  /**
   * Drives a run that awaits a driver, unless it has changed since it was read as `seen`. `relocated` is its record with
   * the paths of this machine. Returns whether the run was claimed.
   */
  async claim(seen: Run, relocated?: RunRecord): Promise<boolean> {
    const control = this.#control;
    const { store, home, machine } = this.#deps;
    const lease = !control.interrupted && (await store.lease(seen.record.id));
    if (!lease) return false;
    let claimed: RunLog | undefined;
    try {
      const log = await control.openLog(seen.record.id);
      await log.refresh();
      if (log.state.seq !== seen.state.seq || !log.state.awaitsDriver) return false;
      await killLocalLeftovers(home, log, control);
      await control.withFolderLock(async () => {
        if (relocated) await store.shared?.relocate(relocated);
        log.record = relocated ?? log.record;
        const start: NewEvent[] = log.state.status === 'pending' ? [{ type: 'workflow_started', data: {} }] : [];
        await control.forwardEvents(log).commit(() => [...start, { type: 'workflow_taken', data: { by: machine } }]);
      });
      claimed = log;
      return true;
    } finally {
      await (claimed ? control.driveAndRelease(claimed, lease) : lease.release());
    }
  }
}
