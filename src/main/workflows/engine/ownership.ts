// Who may drive a run. A running run belongs to the process that holds its lease, and others only add answers or
// ask for a cancel. A run at rest changes only under its lease, so a driven run with a free lease means a crash.

import { setMaxListeners } from 'node:events';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { childrenOf } from '../../../shared/run/children.ts';
import { isDriven } from '../../../shared/run/custody.ts';
import { ENDED_STATUSES, LIVE_STATUSES, type NewEvent } from '../../../shared/run/events.ts';
import type { RunState } from '../../../shared/run/state.ts';
import { FolderLocked, type Lease, type RunRecord } from '../store/contract/contract.ts';
import { drive } from './execution/driver.ts';
import type { EnginePorts } from './ports/deps.ts';
import type { RunControl } from './ports/sharing.ts';
import { patiently } from './run/retry-while-busy.ts';
import type { Run } from './run/run.ts';
import { type Decide, RunLog } from './run/run-log.ts';
import { cancellation, stoppedEarly } from './scheduling/scheduler.ts';
import { endLeftoversOf } from './workspace/workspace.ts';

export const PARENT_CANCELLED = 'The run above it was cancelled';

export class Ownership implements RunControl {
  readonly #deps: EnginePorts;
  readonly #held = new Map<Promise<void>, string>();
  readonly #interrupt = new AbortController();
  /** Fires `release` whenever this process lets go of a run. */
  readonly changes = new EventTarget();

  constructor(deps: EnginePorts) {
    this.#deps = deps;
    setMaxListeners(0, this.#interrupt.signal, this.changes);
  }

  get interrupted(): boolean {
    return this.#interrupt.signal.aborted;
  }

  holds(runId: string): boolean {
    return [...this.#held.values()].includes(runId);
  }

  /** A log that has read no event yet. */
  openLog(runId: string): Promise<RunLog> {
    return RunLog.open(this.#deps, runId);
  }

  /** Reads a run, and records its stop if its process has died. */
  async look(runId: string, outputs = true): Promise<RunLog> {
    const log = await RunLog.open(this.#deps, runId, outputs);
    await this.catchUp(log);
    return log;
  }

  /** Reads what is new. If the run's process has died, ends what that left running and records the stop. */
  async catchUp(log: RunLog): Promise<void> {
    await log.refresh();
    const seen = log.state.drive;
    const orphaned = (state: RunState) => isDriven(state) && state.drive === seen;
    if (!orphaned(log.state) || this.holds(log.record.id) || (await this.#deps.store.isLeased(log.record.id))) return;
    // The owner may have finished between our two looks.
    await log.refresh();
    if (!orphaned(log.state)) return;
    await endLeftoversOf(this.#deps.home, log.record.id, seen);
    // The same process drove its children, and what they left running is in the same folder.
    for (const child of await this.unendedChildren(log)) await this.look(child, false);
    await log.commit((state) => (orphaned(state) ? [stoppedEarly(log, this.#deps.sharing?.handBack(log))] : []));
    await this.#cancelChildren(log);
  }

  /** Records a run. `whileHeld` happens before anyone else can touch it; if that fails, there is no run. */
  async create(record: RunRecord, events: NewEvent[], whileHeld?: () => Promise<void>): Promise<void> {
    const { store, sharing } = this.#deps;
    const log = this.listenedTo(new RunLog(this.#deps, sharing?.stampRecord(record) ?? record));
    const lease = await store.lease(record.id);
    if (!lease) throw new TarmacError('conflict', `The run ${record.id} already exists`);
    try {
      await this.takingFolder(() => log.create(events));
      await whileHeld?.();
    } catch (error) {
      await store.delete(record.id).finally(() => lease.release());
      throw error;
    }
    await this.carryOn(log, lease);
  }

  /** Stores what `decide` gives, which may throw a refusal. If no process had the run, this one carries it on. */
  async change(runId: string, decide: Decide): Promise<void> {
    const { sharing } = this.#deps;
    const log = this.listenedTo(await this.look(runId));
    await patiently(runId, async () => {
      await this.catchUp(log);
      if (decide(log.state).length === 0) return true;
      const owned = isDriven(log.state);
      const lease = owned ? undefined : await this.#deps.store.lease(runId);
      if (!owned && !lease) return undefined;
      const unlessTaken: Decide = (state) => {
        if (isDriven(state) !== owned) return [];
        const events = decide(state);
        return owned || !sharing ? events : sharing.assignDriver(log, events);
      };
      let stored = false;
      try {
        if (lease) await sharing?.beforeChange(log, this);
        stored = (await this.takingFolder(() => log.commit(unlessTaken))).length > 0;
      } finally {
        if (lease) await (stored ? this.carryOn(log, lease) : lease.release());
      }
      return stored || undefined;
    });
  }

  /** Does `work` on a run at rest, under its lease. Gives undefined if another has the run. */
  async whileIdle<T>(runId: string, work: (log: RunLog) => Promise<T>): Promise<T | undefined> {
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
    await patiently(id, async () => {
      if (this.interrupted || !endHook.isDue(await this.look(id, false))) return true;
      return this.whileIdle(id, (log) => this.runEndHook(log).then(() => true));
    }).catch((error) => onError(`Run ${id} ${endHook.failureNotice}: ${messageOf(error)}`));
    return this.look(id);
  }

  /** Resolves once this process has let go of a run, if it holds it. */
  async letGo(runId: string): Promise<void> {
    await Promise.all([...this.#held].filter(([, id]) => id === runId).map(([holding]) => holding));
  }

  /** Resolves once this process holds no run. */
  async idle(): Promise<void> {
    while (this.#held.size > 0) await Promise.all(this.#held.keys());
  }

  /** Stops the nodes of every run that this process drives, now or later, and leaves those runs interrupted. */
  interrupt(): Promise<void> {
    this.#interrupt.abort();
    return this.idle();
  }

  /** The ids of the recorded children that are at work, or could be resumed. */
  async unendedChildren({ state }: Run): Promise<string[]> {
    // One that failed can be resumed.
    const ids = childrenOf(state).flatMap(({ runId, standing, ending }) =>
      standing === 'ended' && ending !== 'failed' ? [] : runId,
    );
    // A crash may have come between naming a child and recording it.
    const records = await Promise.all(ids.map((id) => this.#deps.store.readRecord(id)));
    return ids.filter((_, index) => records[index]);
  }

  async #cancelChildren(log: RunLog): Promise<void> {
    if (log.state.status !== 'cancelled') return;
    for (const child of await this.unendedChildren(log))
      await this.change(child, (state) => cancellation(state, PARENT_CANCELLED));
  }

  /** Passes the events of `log` on to `onEvent`. */
  listenedTo(log: RunLog): RunLog {
    log.onEvent((event) => this.#deps.onEvent?.(log.record.id, event));
    return log;
  }

  /** Does a write that locks the folder. If the holder has crashed, reading it frees the folder, and the write is repeated. */
  async takingFolder<T>(write: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await write();
      } catch (error) {
        if (
          !(error instanceof FolderLocked) ||
          LIVE_STATUSES.includes((await this.look(error.holder, false)).state.status)
        )
          throw error;
      }
    }
  }

  /** Drives a running run in the background. For any other, resolves once its end hook has run and its lease is free. */
  async carryOn(log: RunLog, lease: Lease): Promise<void> {
    const report = (what: string) => (error: unknown) =>
      this.#deps.onError(`Run ${log.record.id} ${what}: ${messageOf(error)}`);
    const running = isDriven(log.state);
    const stop = lease.lost ? AbortSignal.any([this.#interrupt.signal, lease.lost]) : this.#interrupt.signal;
    const holding = (async () => {
      if (running) await drive(log, this.#deps, stop).catch(report('had to stop'));
      if (running && ENDED_STATUSES.includes(log.state.status)) await this.#deps.sharing?.publish(log);
      await this.#cancelChildren(log).catch(report('was cancelled, but not all of its children were'));
      const { endHook } = this.#deps;
      if (endHook) await this.runEndHook(log).catch(report(endHook.failureNotice));
      await lease.release();
    })().finally(() => {
      this.#held.delete(holding);
      this.changes.dispatchEvent(new Event('release'));
    });
    this.#held.set(holding, log.record.id);
    if (!running) await holding;
  }
}
