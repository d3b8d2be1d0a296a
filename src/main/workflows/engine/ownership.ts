// Who may drive a run. A running run belongs to the process that holds its lease, and others only add answers or
// ask for a cancel. A run at rest changes only under its lease, so a driven run with a free lease means a crash.

import { setMaxListeners } from 'node:events';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { childrenOf } from '../../../shared/run/children.ts';
import { isDriven } from '../../../shared/run/custody.ts';
import { ENDED_STATUSES, LIVE_STATUSES, type NewEvent, STATUS_AFTER } from '../../../shared/run/events.ts';
import type { RunState } from '../../../shared/run/state.ts';
import { FolderLocked, type Lease, type RunRecord } from '../store/contract.ts';
import { isOurs, release } from './custody.ts';
import { drive } from './driver.ts';
import { patiently } from './patience.ts';
import type { EngineDeps, Run } from './ports.ts';
import { type Decide, RunLog } from './run-log.ts';
import { cancellation, stoppedEarly } from './scheduler.ts';
import { endLeftoversOf } from './workspace.ts';

const NOT_SETTLED = 'has ended, but its report and action are not seen to yet. The app or tarmac mcp will try again';

export const PARENT_CANCELLED = 'The run above it was cancelled';

export class Ownership {
  readonly #deps: EngineDeps;
  readonly #held = new Map<Promise<void>, string>();
  readonly #interrupt = new AbortController();
  /** Fires `release` whenever this process lets go of a run. */
  readonly changes = new EventTarget();

  constructor(deps: EngineDeps) {
    this.#deps = deps;
    setMaxListeners(0, this.#interrupt.signal, this.changes);
  }

  get interrupted(): boolean {
    return this.#interrupt.signal.aborted;
  }

  holds(runId: string): boolean {
    return [...this.#held.values()].includes(runId);
  }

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
    for (const child of await this.#unendedChildren(log)) await this.look(child, false);
    await log.commit((state) => (orphaned(state) ? [stoppedEarly(log)] : []));
    await this.#cancelChildren(log);
  }

  /** Records a run. `whileHeld` happens before anyone else can touch it; if that fails, there is no run. */
  async create(record: RunRecord, events: NewEvent[], whileHeld?: () => Promise<void>): Promise<void> {
    const { store, machine } = this.#deps;
    const log = this.#listenedTo(new RunLog(this.#deps, machine ? { ...record, machine } : record));
    const lease = await store.lease(record.id);
    if (!lease) throw new TarmacError('conflict', `The run ${record.id} already exists`);
    try {
      await this.#takingFolder(() => log.create(events));
      await whileHeld?.();
    } catch (error) {
      await store.delete(record.id).finally(() => lease.release());
      throw error;
    }
    await this.#carryOn(log, lease);
  }

  /** Stores what `decide` gives, which may throw a refusal. If no process had the run, this one carries it on. */
  async change(runId: string, decide: Decide): Promise<void> {
    const log = this.#listenedTo(await this.look(runId));
    await patiently(runId, async () => {
      await this.catchUp(log);
      if (decide(log.state).length === 0) return true;
      const owned = isDriven(log.state);
      const lease = owned ? undefined : await this.#deps.store.lease(runId);
      if (!owned && !lease) return undefined;
      const unlessTaken: Decide = (state) => {
        if (isDriven(state) !== owned) return [];
        return owned ? decide(state) : this.#withCustody(log, decide(state));
      };
      let stored = false;
      try {
        if (lease && this.#deps.machine) await this.#clearUpAfter(log);
        stored = (await this.#takingFolder(() => log.commit(unlessTaken))).length > 0;
      } finally {
        if (lease) await (stored ? this.#carryOn(log, lease) : lease.release());
      }
      return stored || undefined;
    });
  }

  /** Whether this process may set a run going. A worker's run never is, but by `take`. */
  mayDrive(record: RunRecord): boolean {
    return !record.worker && isOurs(this.#deps, record.machine);
  }

  /**
   * Goes on with a run that awaits a driver, if nothing has happened to it since `seq`. `placed` is its record with the
   * paths of this machine. Gives whether it did.
   */
  async take(runId: string, seq: number, placed?: RunRecord): Promise<boolean> {
    const { store, machine } = this.#deps;
    const lease = machine && !this.interrupted && (await store.lease(runId));
    if (!lease) return false;
    let log: RunLog | undefined;
    try {
      const found = await RunLog.open(this.#deps, runId);
      await found.refresh();
      if (found.state.seq !== seq || !found.state.awaitsDriver) return false;
      await this.#clearUpAfter(found);
      await this.#takingFolder(async () => {
        if (placed) await store.shared?.relocate(placed);
        found.record = placed ?? found.record;
        const start: NewEvent[] = found.state.status === 'pending' ? [{ type: 'workflow_started', data: {} }] : [];
        await this.#listenedTo(found).commit(() => [...start, { type: 'workflow_taken', data: { by: machine } }]);
      });
      log = found;
      return true;
    } finally {
      await (log ? this.#carryOn(log, lease) : lease.release());
    }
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

  async settle(log: RunLog): Promise<void> {
    const { record, state } = log;
    if (!this.#deps.settle || !record.origin.action || !this.#isOursToSettle(log)) return;
    const data = await this.#deps.settle(log, record.origin.action).catch(async (cause) => {
      const error = messageOf(cause);
      // A full disk may refuse this too.
      await log
        .commit(() => (state.settlingProblem ? [] : [{ type: 'settling_failed', data: { error } }]))
        .catch(() => {});
      throw cause;
    });
    await log.commit(() => [{ type: 'settled', data }]);
  }

  /** Settles a run that was let go untried, as by a worker or a crash. Gives it as it then stands. */
  async settleLeftover(run: Run): Promise<Run> {
    const { id } = run.record;
    if (!this.#isOursToSettle(run) || run.state.settlingProblem) return run;
    await patiently(id, async () => {
      if (this.interrupted || !this.#isOursToSettle(await this.look(id, false))) return true;
      return this.whileIdle(id, (log) => this.settle(log).then(() => true));
    }).catch((error) => this.#deps.onError(`Run ${id} ${NOT_SETTLED}: ${messageOf(error)}`));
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

  #isOursToSettle({ record: { origin, machine }, state }: Run): boolean {
    const hasEnded = ENDED_STATUSES.includes(state.status);
    return Boolean(origin.action) && hasEnded && !state.settled && isOurs(this.#deps, machine);
  }

  /** What sets a run going here may, elsewhere, only leave it ready to be taken. */
  #withCustody(log: RunLog, events: NewEvent[]): NewEvent[] {
    const { machine } = this.#deps;
    if (!events.some(({ type }) => STATUS_AFTER[type] === 'running')) return events;
    if (!this.mayDrive(log.record)) return log.state.awaitsDriver ? events : [...events, release(log)];
    return machine && log.state.awaitsDriver ? [...events, { type: 'workflow_taken', data: { by: machine } }] : events;
  }

  /** Another machine may have been the one to notice a crash, and could not end what it left here. The caller holds the lease. */
  async #clearUpAfter(log: RunLog): Promise<void> {
    await endLeftoversOf(this.#deps.home, log.record.id);
    for (const id of await this.#unendedChildren(log)) {
      const child = await this.look(id, false);
      if (!isDriven(child.state)) await this.#clearUpAfter(child);
    }
  }

  async #unendedChildren({ state }: RunLog): Promise<string[]> {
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
    for (const child of await this.#unendedChildren(log))
      await this.change(child, (state) => cancellation(state, PARENT_CANCELLED));
  }

  #listenedTo(log: RunLog): RunLog {
    log.onEvent((event) => this.#deps.onEvent?.(log.record.id, event));
    return log;
  }

  /** A run that has crashed still holds its folder, until someone looks at it. */
  async #takingFolder<T>(write: () => Promise<T>): Promise<T> {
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

  /** Drives a running run in the background. For any other, resolves once it is settled and let go. */
  async #carryOn(log: RunLog, lease: Lease): Promise<void> {
    const report = (what: string) => (error: unknown) =>
      this.#deps.onError(`Run ${log.record.id} ${what}: ${messageOf(error)}`);
    const running = isDriven(log.state);
    const stop = lease.lost ? AbortSignal.any([this.#interrupt.signal, lease.lost]) : this.#interrupt.signal;
    const holding = (async () => {
      if (running) await drive(log, this.#deps, stop).catch(report('had to stop'));
      if (running && ENDED_STATUSES.includes(log.state.status)) await this.#deps.publish?.(log);
      await this.#cancelChildren(log).catch(report('was cancelled, but not all of its children were'));
      await this.settle(log).catch(report(NOT_SETTLED));
      await lease.release();
    })().finally(() => {
      this.#held.delete(holding);
      this.changes.dispatchEvent(new Event('release'));
    });
    this.#held.set(holding, log.record.id);
    if (!running) await holding;
  }
}
