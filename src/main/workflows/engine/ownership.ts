// The process that executes ("drives") a run holds its lease. Other processes can only add answers or ask for a
// cancel. The lease is freed when its process dies, so a run that is marked running but has no lease has crashed.

import { setMaxListeners } from 'node:events';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { listChildren } from '../../../shared/run/children.ts';
import { ENDED_STATUSES, LIVE_STATUSES, type NewEvent } from '../../../shared/run/events.ts';
import { isDriven } from '../../../shared/run/sharing.ts';
import type { RunState } from '../../../shared/run/state.ts';
import { FolderLocked, type Lease, type RunRecord } from '../store/contract/contract.ts';
import { driveRun } from './execution/driver.ts';
import type { EnginePorts } from './ports/deps.ts';
import type { RunControl } from './ports/sharing.ts';
import { retryWhileLeased } from './run/retry-while-leased.ts';
import type { Run } from './run/run.ts';
import { type Decide, RunLog } from './run/run-log.ts';
import { createCancelEvents, createStopEvent } from './scheduling/scheduler.ts';
import { killLeftoverProcesses } from './workspace/workspace.ts';

export const PARENT_CANCELLED = 'The run above it was cancelled';

export class Ownership implements RunControl {
  readonly #deps: EnginePorts;
  readonly #leases = new Map<Promise<void>, string>();
  readonly #interrupt = new AbortController();
  /** Fires `release` whenever this process releases a lease. */
  readonly changes = new EventTarget();

  constructor(deps: EnginePorts) {
    this.#deps = deps;
    setMaxListeners(0, this.#interrupt.signal, this.changes);
  }

  get interrupted(): boolean {
    return this.#interrupt.signal.aborted;
  }

  hasLease(runId: string): boolean {
    return [...this.#leases.values()].includes(runId);
  }

  /** A log that has read no event yet. */
  openLog(runId: string): Promise<RunLog> {
    return RunLog.open(this.#deps, runId);
  }

  /** Reads a run, and records its stop if its process has died. */
  async readRun(runId: string, outputs = true): Promise<RunLog> {
    const log = await RunLog.open(this.#deps, runId, outputs);
    await this.catchUp(log);
    return log;
  }

  /** Reads new events. If the run's process has died, kills what it left running and records the stop. */
  async catchUp(log: RunLog): Promise<void> {
    await log.refresh();
    const seenDrive = log.state.drive;
    const isOrphaned = (state: RunState) => isDriven(state) && state.drive === seenDrive;
    if (!isOrphaned(log.state) || this.hasLease(log.record.id) || (await this.#deps.store.isLeased(log.record.id)))
      return;
    // The owner may have finished between the read and the check of the lease.
    await log.refresh();
    if (!isOrphaned(log.state)) return;
    await killLeftoverProcesses(this.#deps.home, log.record.id, seenDrive);
    // The same process drove its children, and what they left running is in the same folder.
    for (const child of await this.listUnendedChildren(log)) await this.readRun(child, false);
    await log.commit((state) =>
      isOrphaned(state) ? [createStopEvent(log, this.#deps.sharing?.createHandBackEvent(log))] : [],
    );
    await this.#cancelChildren(log);
  }

  /** Records a run. `beforeStart` happens before anyone else can touch it; if that fails, there is no run. */
  async createAndDrive(record: RunRecord, events: NewEvent[], beforeStart?: () => Promise<void>): Promise<void> {
    const { store, sharing } = this.#deps;
    const log = this.forwardEvents(new RunLog(this.#deps, sharing?.addMachineToRecord(record) ?? record));
    const lease = await store.lease(record.id);
    if (!lease) throw new TarmacError('conflict', `The run ${record.id} already exists`);
    try {
      await this.withFolderLock(() => log.create(events));
      await beforeStart?.();
    } catch (error) {
      await store.delete(record.id).finally(() => lease.release());
      throw error;
    }
    await this.driveAndRelease(log, lease);
  }

  /**
   * Stores the events that `decide` returns; it may throw to refuse. If no process was driving the run, this one
   * does.
   */
  async updateAndDrive(runId: string, decide: Decide): Promise<void> {
    const { sharing } = this.#deps;
    const log = this.forwardEvents(await this.readRun(runId));
    await retryWhileLeased(runId, async () => {
      await this.catchUp(log);
      if (decide(log.state).length === 0) return true;
      const hasDriver = isDriven(log.state);
      const lease = hasDriver ? undefined : await this.#deps.store.lease(runId);
      if (!hasDriver && !lease) return undefined;
      const decideUnlessTaken: Decide = (state) => {
        if (isDriven(state) !== hasDriver) return [];
        const events = decide(state);
        return hasDriver || !sharing ? events : sharing.assignDriver(log, events);
      };
      let stored = false;
      try {
        if (lease) await sharing?.beforeChange(log, this);
        stored = (await this.withFolderLock(() => log.commit(decideUnlessTaken))).length > 0;
      } finally {
        if (lease) await (stored ? this.driveAndRelease(log, lease) : lease.release());
      }
      return stored || undefined;
    });
  }

  /**
   * Does `work` under the lease of a run that is not being driven. Returns undefined if another process has the
   * lease.
   */
  async withLease<T>(runId: string, work: (log: RunLog) => Promise<T>): Promise<T | undefined> {
    const lease = await this.#deps.store.lease(runId);
    if (!lease) return undefined;
    try {
      const log = await RunLog.open(this.#deps, runId);
      await log.refresh();
      return isDriven(log.state) ? undefined : await work(log);
    } finally {
      await lease.release();
    }
  }

  /** Performs the end hook if it is due. The caller holds the lease. */
  async runEndHook(log: RunLog): Promise<void> {
    const { endHook } = this.#deps;
    if (endHook?.isDue(log)) await endHook.perform(log, (event) => log.commit(() => [event]));
  }

  /** Performs an end hook that nobody has tried, as after a crash. Returns the run as it then stands. */
  async runMissedEndHook(run: Run): Promise<Run> {
    const { endHook, onError } = this.#deps;
    const { id } = run.record;
    if (!endHook?.isDue(run) || endHook.hasFailed(run)) return run;
    await retryWhileLeased(id, async () => {
      if (this.interrupted || !endHook.isDue(await this.readRun(id, false))) return true;
      return this.withLease(id, (log) => this.runEndHook(log).then(() => true));
    }).catch((error) => onError(`Run ${id} ${endHook.failureNotice}: ${messageOf(error)}`));
    return this.readRun(id);
  }

  /** Resolves once this process has released the run's lease, if it holds it. */
  async waitForRelease(runId: string): Promise<void> {
    await Promise.all([...this.#leases].filter(([, id]) => id === runId).map(([holding]) => holding));
  }

  /** Resolves once this process holds no run. */
  async idle(): Promise<void> {
    while (this.#leases.size > 0) await Promise.all(this.#leases.keys());
  }

  /** Stops the nodes of every run that this process drives, now or later, and leaves those runs interrupted. */
  interrupt(): Promise<void> {
    this.#interrupt.abort();
    return this.idle();
  }

  /** The ids of the recorded children that are at work, or could be resumed. */
  async listUnendedChildren({ state }: Run): Promise<string[]> {
    // A failed child can be resumed.
    const ids = listChildren(state).flatMap(({ runId, phase, ending }) =>
      phase === 'ended' && ending !== 'failed' ? [] : runId,
    );
    // A crash may have come between naming a child and recording it.
    const records = await Promise.all(ids.map((id) => this.#deps.store.readRecord(id)));
    return ids.filter((_, index) => records[index]);
  }

  async #cancelChildren(log: RunLog): Promise<void> {
    if (log.state.status !== 'cancelled') return;
    for (const child of await this.listUnendedChildren(log))
      await this.updateAndDrive(child, (state) => createCancelEvents(state, PARENT_CANCELLED));
  }

  /** Passes the events of `log` on to `onEvent`. */
  forwardEvents(log: RunLog): RunLog {
    log.onEvent((event) => this.#deps.onEvent?.(log.record.id, event));
    return log;
  }

  /** Does a write that locks the folder. If the holder has crashed, reading it frees the folder, and the write is repeated. */
  async withFolderLock<T>(write: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await write();
      } catch (error) {
        if (
          !(error instanceof FolderLocked) ||
          LIVE_STATUSES.includes((await this.readRun(error.holder, false)).state.status)
        )
          throw error;
      }
    }
  }

  /** Drives a running run in the background. For any other, resolves once its end hook has run and its lease is free. */
  async driveAndRelease(log: RunLog, lease: Lease): Promise<void> {
    const report = (what: string) => (error: unknown) =>
      this.#deps.onError(`Run ${log.record.id} ${what}: ${messageOf(error)}`);
    const running = isDriven(log.state);
    const stop = lease.lost ? AbortSignal.any([this.#interrupt.signal, lease.lost]) : this.#interrupt.signal;
    const driving = (async () => {
      if (running) await driveRun(log, this.#deps, stop).catch(report('had to stop'));
      if (running && ENDED_STATUSES.includes(log.state.status)) await this.#deps.sharing?.publish(log);
      await this.#cancelChildren(log).catch(report('was cancelled, but not all of its children were'));
      const { endHook } = this.#deps;
      if (endHook) await this.runEndHook(log).catch(report(endHook.failureNotice));
      await lease.release();
    })().finally(() => {
      this.#leases.delete(driving);
      this.changes.dispatchEvent(new Event('release'));
    });
    this.#leases.set(driving, log.record.id);
    if (!running) await driving;
  }
}
