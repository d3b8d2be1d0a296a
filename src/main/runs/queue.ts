// The queue is the store's pending runs. Whichever process serves it also finishes what a crash left unsettled.

import { setTimeout as sleep } from 'node:timers/promises';
import { coalesce } from '../../shared/coalesce.ts';
import { messageOf, TarmacError } from '../../shared/errors.ts';
import { withLock } from '../platform/files/lock.ts';
import {
  type Engine,
  FolderLocked,
  getLockedFolder,
  isThisMachine,
  type RunRecord,
  type SharedRuns,
} from '../workflows/index.ts';
import type { RunsDeps } from './context/context.ts';
import { readMaxConcurrentRuns } from './settings.ts';
import type { StoreWatcher } from './store-watcher.ts';

const DRAINED_POLL_MS = 50;
const RETRY_MS = 3000;
/** An agent that is stuck in a loop must not be able to queue work without end. */
const MAX_PENDING_RUNS = 500;
const QUEUE_SUBJECT = 'the queue';

export class RunQueue {
  readonly #engine: Engine;
  readonly #shared?: SharedRuns;
  readonly #deps: RunsDeps;
  readonly #watcher: StoreWatcher;
  /** The pending runs that this process added. It starts these even if it does not serve the queue. */
  readonly #ownRunIds = new Set<string>();
  /** What last went wrong with a run, so that it is reported once and retried after a delay. */
  readonly #errors = new Map<string, { message: string; retryAt: number }>();
  readonly #stop = new AbortController();
  /** A cache of the records that this tick and the previous one needed. The fields that the queue reads never change. */
  #records = { now: new Map<string, RunRecord>(), before: new Map<string, RunRecord>() };
  #mayClaim: () => boolean = () => false;
  #ticking?: Promise<void>;
  #unsubscribe?: () => void;
  #presence?: Promise<void>;

  constructor(engine: Engine, shared: SharedRuns | undefined, deps: RunsDeps, watcher: StoreWatcher) {
    this.#engine = engine;
    this.#shared = shared;
    this.#deps = deps;
    this.#watcher = watcher;
  }

  /** Records a run, and starts it at once if it need not wait. */
  async add(record: RunRecord, beforeStart?: () => Promise<void>): Promise<void> {
    readMaxConcurrentRuns(this.#deps.home);
    if ((await this.#listPending()).length >= MAX_PENDING_RUNS)
      throw new TarmacError(
        'too_large',
        `The queue is at its limit of ${MAX_PENDING_RUNS} runs. Wait, or cancel some.`,
      );
    await this.#engine.enqueue(record, beforeStart);
    this.#ownRunIds.add(record.id);
    await this.#tryAndReport(QUEUE_SUBJECT, () => this.#startReadyRuns());
    this.#keepTicking();
  }

  async serve(mayClaim: () => boolean): Promise<void> {
    this.#mayClaim = mayClaim;
    const { store, machine } = this.#deps;
    this.#presence ??=
      machine && store.shared?.announcePresence({ role: 'app', machine: machine.id }, this.#stop.signal);
    // A crash may have come between recording a hand-off and moving its line.
    await this.#tryAndReport(QUEUE_SUBJECT, async () => {
      for (const record of await this.#listPending())
        await this.#tryAndReport(record.id, () => this.#prepareActionOrCancel(record));
    });
    await this.#tick();
    this.#keepTicking();
  }

  async describeWait(record: RunRecord): Promise<string> {
    const holder = await this.#findFolderHolder(record);
    if (holder) return `its folder, which run ${holder} holds`;
    return this.#errors.get(record.id)?.message ?? 'a free place among the runs at work';
  }

  /** Resolves once every run that this process added has left the queue. */
  async waitUntilDrained(): Promise<void> {
    while (this.#ownRunIds.size > 0 && !this.#stop.signal.aborted) await sleep(DRAINED_POLL_MS);
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    this.#unsubscribe?.();
    await Promise.all([this.#ticking, this.#presence]);
  }

  #keepTicking(): void {
    if (this.#unsubscribe) return;
    const tick = coalesce(async () => (this.#stop.signal.aborted ? undefined : this.#tick()));
    this.#unsubscribe = this.#watcher.subscribe(() => {
      this.#ticking = tick();
    });
  }

  #tick(): Promise<void> {
    return this.#tryAndReport(QUEUE_SUBJECT, async () => {
      this.#pruneCaches();
      await this.#startReadyRuns();
      const unsettled = await this.#deps.store.list({ unsettled: true });
      if ((unsettled.length === 0 && !this.#deps.machine) || !this.#mayClaim()) return;
      for (const { id } of await this.#readLocalRecords(unsettled))
        await this.#tryAndReport(id, () => this.#engine.runEndHook(id));
      if (this.#deps.machine) await this.#claimAnsweredRuns();
    });
  }

  #pruneCaches(): void {
    const before = this.#records.now;
    this.#records = { now: new Map(), before };
    for (const subject of this.#errors.keys())
      if (subject !== QUEUE_SUBJECT && !before.has(subject)) this.#errors.delete(subject);
  }

  /** Continues this machine's own runs that were answered or resumed from another machine. */
  async #claimAnsweredRuns(): Promise<void> {
    const { store } = this.#deps;
    for (const { id, worker, parent } of await this.#readLocalRecords(await store.list({ statuses: ['running'] }))) {
      if (worker || parent || (await store.isLeased(id))) continue;
      await this.#tryAndReport(id, async () => this.#shared?.claim(await this.#engine.readRun(id, false)));
    }
  }

  async #listPending(): Promise<RunRecord[]> {
    const heads = (await this.#deps.store.list({ statuses: ['pending'] })).reverse();
    // A pending run that has an event has already been passed to the workers' queue.
    return (await this.#readLocalRecords(heads.filter(({ seq }) => seq === 0))).filter(({ queued }) => queued);
  }

  /** Leaves out the runs that were recorded on another machine. */
  async #readLocalRecords(heads: { id: string }[]): Promise<RunRecord[]> {
    const { now, before } = this.#records;
    const read = async ({ id }: { id: string }) => {
      const record = now.get(id) ?? before.get(id) ?? (await this.#deps.store.readRecord(id));
      if (record) now.set(id, record);
      return record && isThisMachine(this.#deps, record.machine) ? [record] : [];
    };
    return (await Promise.all(heads.map(read))).flat();
  }

  async #startReadyRuns(): Promise<void> {
    const added = [...this.#ownRunIds];
    const pending = await this.#listPending();
    const ids = new Set(pending.map(({ id }) => id));
    for (const id of added) if (!ids.has(id)) this.#ownRunIds.delete(id);
    if (pending.length === 0 || (this.#ownRunIds.size === 0 && !this.#mayClaim())) return;

    // Under a lock, or two processes could each take the last free slot.
    await withLock(this.#deps.home.path('locks', 'queue'), async () => {
      const working = await this.#readLocalRecords(await this.#engine.list({ statuses: ['running'] }));
      let freeSlots =
        readMaxConcurrentRuns(this.#deps.home) - working.filter(({ queued, worker }) => queued && !worker).length;
      for (const record of pending) {
        if (this.#stop.signal.aborted) return;
        if (!(this.#ownRunIds.has(record.id) || this.#mayClaim())) continue;
        if (!record.worker && (freeSlots <= 0 || (await this.#findFolderHolder(record)))) continue;
        await this.#tryAndReport(record.id, async () => {
          if (!(await this.#prepareActionOrCancel(record))) return;
          if (record.worker) return this.#shared?.enqueueForWorker(record.id);
          await this.#engine.start(record.id);
          freeSlots -= 1;
        });
      }
    });
  }

  async #prepareActionOrCancel(record: RunRecord): Promise<boolean> {
    const verdict = await this.#engine.withLease(record.id, async ({ state }) =>
      state.status === 'pending' ? { cancelReason: await this.#deps.ensureActionInWaiting(record) } : undefined,
    );
    if (verdict?.cancelReason) await this.#engine.cancel(record.id, verdict.cancelReason);
    return verdict !== undefined && !verdict.cancelReason;
  }

  async #findFolderHolder(record: RunRecord): Promise<string | undefined> {
    const folder = getLockedFolder(record);
    return folder === null ? undefined : this.#deps.store.findFolderHolder(folder);
  }

  /** Reports a failure and retries later, since one run's error must not block the others. */
  async #tryAndReport(subject: string, work: () => Promise<unknown>): Promise<void> {
    const last = this.#errors.get(subject);
    if (last && performance.now() < last.retryAt) return;
    try {
      await work();
      this.#errors.delete(subject);
    } catch (error) {
      if (error instanceof FolderLocked) return;
      const message = messageOf(error);
      if (message !== last?.message)
        this.#deps.onError(`Trouble with ${subject}, which will be tried again: ${message}`);
      this.#errors.set(subject, { message, retryAt: performance.now() + RETRY_MS });
    }
  }
}
