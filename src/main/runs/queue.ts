// The queue is the store's pending runs. Whichever process serves it also finishes what a crash left unsettled.

import { setTimeout as sleep } from 'node:timers/promises';
import { coalesce } from '../../shared/coalesce.ts';
import { messageOf, TarmacError } from '../../shared/errors.ts';
import { withLock } from '../platform/files/lock.ts';
import {
  type Engine,
  type EngineOptions,
  FolderLocked,
  getLockedFolder,
  isThisMachine,
  type RunRecord,
  type SharedRuns,
} from '../workflows/index.ts';
import { maxConcurrentRuns } from './settings.ts';
import type { StoreWatcher } from './store-watcher.ts';

const DRAINED_POLL_MS = 50;
const RETRY_MS = 3000;
/** An agent that is stuck in a loop must not be able to queue work without end. */
const MOST_PENDING = 500;
const ITSELF = 'the queue';

/** Makes sure that a hand-off's line is waiting. Gives a reason if the run no longer has an action to work on. */
export type Admit = (record: RunRecord) => Promise<string | undefined>;

export class Queue {
  readonly #engine: Engine;
  readonly #shared?: SharedRuns;
  readonly #deps: EngineOptions;
  readonly #admit: Admit;
  readonly #watcher: StoreWatcher;
  /** The pending runs that this process added. It starts these even if it does not serve the queue. */
  readonly #own = new Set<string>();
  /** What last went wrong with a run, so that it is said once and tried again at leisure. */
  readonly #troubles = new Map<string, { message: string; retryAt: number }>();
  readonly #stop = new AbortController();
  /** The records that this tick and the one before it have needed. What the queue reads of one never changes. */
  #records = { now: new Map<string, RunRecord>(), before: new Map<string, RunRecord>() };
  #serves: () => boolean = () => false;
  #ticking?: Promise<void>;
  #unsubscribe?: () => void;
  #attending?: Promise<void>;

  constructor(
    engine: Engine,
    shared: SharedRuns | undefined,
    deps: EngineOptions,
    admit: Admit,
    watcher: StoreWatcher,
  ) {
    this.#engine = engine;
    this.#shared = shared;
    this.#deps = deps;
    this.#admit = admit;
    this.#watcher = watcher;
  }

  /** Records a run, and starts it at once if it need not wait. */
  async add(record: RunRecord, whileHeld?: () => Promise<void>): Promise<void> {
    maxConcurrentRuns(this.#deps.home);
    if ((await this.#pending()).length >= MOST_PENDING)
      throw new TarmacError('too_large', `The queue is at its limit of ${MOST_PENDING} runs. Wait, or cancel some.`);
    await this.#engine.enqueue(record, whileHeld);
    this.#own.add(record.id);
    await this.#guarded(ITSELF, () => this.#startWhatCan());
    this.#keepTicking();
  }

  async serve(mayClaim: () => boolean): Promise<void> {
    this.#serves = mayClaim;
    const { store, machine } = this.#deps;
    this.#attending ??=
      machine && store.shared?.announcePresence({ role: 'app', machine: machine.id }, this.#stop.signal);
    // A crash may have come between recording a hand-off and moving its line.
    await this.#guarded(ITSELF, async () => {
      for (const record of await this.#pending()) await this.#guarded(record.id, () => this.#admits(record));
    });
    await this.#tick();
    this.#keepTicking();
  }

  async waitingFor(record: RunRecord): Promise<string> {
    const holder = await this.#holderFor(record);
    if (holder) return `its folder, which run ${holder} holds`;
    return this.#troubles.get(record.id)?.message ?? 'a free place among the runs at work';
  }

  /** Resolves once every run that this process added has left the queue. */
  async drained(): Promise<void> {
    while (this.#own.size > 0 && !this.#stop.signal.aborted) await sleep(DRAINED_POLL_MS);
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    this.#unsubscribe?.();
    await Promise.all([this.#ticking, this.#attending]);
  }

  #keepTicking(): void {
    if (this.#unsubscribe) return;
    const tick = coalesce(async () => (this.#stop.signal.aborted ? undefined : this.#tick()));
    this.#unsubscribe = this.#watcher.subscribe(() => {
      this.#ticking = tick();
    });
  }

  #tick(): Promise<void> {
    return this.#guarded(ITSELF, async () => {
      this.#forgetThoseGone();
      await this.#startWhatCan();
      const unsettled = await this.#deps.store.list({ unsettled: true });
      if ((unsettled.length === 0 && !this.#deps.machine) || !this.#serves()) return;
      for (const { id } of await this.#recordsOf(unsettled)) await this.#guarded(id, () => this.#engine.runEndHook(id));
      if (this.#deps.machine) await this.#takeAnswered();
    });
  }

  #forgetThoseGone(): void {
    const before = this.#records.now;
    this.#records = { now: new Map(), before };
    for (const subject of this.#troubles.keys())
      if (subject !== ITSELF && !before.has(subject)) this.#troubles.delete(subject);
  }

  /** Goes on with this machine's own runs that were answered or resumed from another. */
  async #takeAnswered(): Promise<void> {
    const { store } = this.#deps;
    for (const { id, worker, parent } of await this.#recordsOf(await store.list({ statuses: ['running'] }))) {
      if (worker || parent || (await store.isLeased(id))) continue;
      await this.#guarded(id, async () => this.#shared?.claim(await this.#engine.readRun(id, false)));
    }
  }

  async #pending(): Promise<RunRecord[]> {
    const heads = (await this.#deps.store.list({ statuses: ['pending'] })).reverse();
    // A pending run that has an event is with the workers' queue.
    return (await this.#recordsOf(heads.filter(({ seq }) => seq === 0))).filter(({ queued }) => queued);
  }

  /** Of those that were recorded on this machine. */
  async #recordsOf(heads: { id: string }[]): Promise<RunRecord[]> {
    const { now, before } = this.#records;
    const read = async ({ id }: { id: string }) => {
      const record = now.get(id) ?? before.get(id) ?? (await this.#deps.store.readRecord(id));
      if (record) now.set(id, record);
      return record && isThisMachine(this.#deps, record.machine) ? [record] : [];
    };
    return (await Promise.all(heads.map(read))).flat();
  }

  async #startWhatCan(): Promise<void> {
    const added = [...this.#own];
    const pending = await this.#pending();
    const ids = new Set(pending.map(({ id }) => id));
    for (const id of added) if (!ids.has(id)) this.#own.delete(id);
    if (pending.length === 0 || (this.#own.size === 0 && !this.#serves())) return;

    // Under a lock, or two processes could each take the last free place.
    await withLock(this.#deps.home.path('locks', 'queue'), async () => {
      const working = await this.#recordsOf(await this.#engine.list({ statuses: ['running'] }));
      let places =
        maxConcurrentRuns(this.#deps.home) - working.filter(({ queued, worker }) => queued && !worker).length;
      for (const record of pending) {
        if (this.#stop.signal.aborted) return;
        if (!(this.#own.has(record.id) || this.#serves())) continue;
        if (!record.worker && (places <= 0 || (await this.#holderFor(record)))) continue;
        await this.#guarded(record.id, async () => {
          if (!(await this.#admits(record))) return;
          if (record.worker) return this.#shared?.enqueueForWorker(record.id);
          await this.#engine.start(record.id);
          places -= 1;
        });
      }
    });
  }

  async #admits(record: RunRecord): Promise<boolean> {
    const verdict = await this.#engine.withLease(record.id, async ({ state }) =>
      state.status === 'pending' ? { objection: await this.#admit(record) } : undefined,
    );
    if (verdict?.objection) await this.#engine.cancel(record.id, verdict.objection);
    return verdict !== undefined && !verdict.objection;
  }

  async #holderFor(record: RunRecord): Promise<string | undefined> {
    const folder = getLockedFolder(record);
    return folder === null ? undefined : this.#deps.store.findFolderHolder(folder);
  }

  /** One run's trouble must not hold up the others. */
  async #guarded(subject: string, work: () => Promise<unknown>): Promise<void> {
    const last = this.#troubles.get(subject);
    if (last && performance.now() < last.retryAt) return;
    try {
      await work();
      this.#troubles.delete(subject);
    } catch (error) {
      if (error instanceof FolderLocked) return;
      const message = messageOf(error);
      if (message !== last?.message)
        this.#deps.onError(`Trouble with ${subject}, which will be tried again: ${message}`);
      this.#troubles.set(subject, { message, retryAt: performance.now() + RETRY_MS });
    }
  }
}
