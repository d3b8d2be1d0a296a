// The queue is the store's pending runs. Whichever process serves it also finishes what a crash left unsettled.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../shared/errors.ts';
import { withLock } from '../platform/lock.ts';
import { type Engine, type EngineDeps, FolderLocked, lockedFolder, type RunRecord } from '../workflows/index.ts';
import { maxConcurrentRuns } from './settings.ts';

const TICK_MS = 250;
const RETRY_MS = 3000;

/** Makes sure that a hand-off's line is waiting. Gives a reason if the run no longer has an action to work on. */
export type Admit = (record: RunRecord) => Promise<string | undefined>;

export class Queue {
  readonly #engine: Engine;
  readonly #deps: EngineDeps;
  readonly #admit: Admit;
  /** The pending runs that this process added. It starts these even if it does not serve the queue. */
  readonly #own = new Set<string>();
  /** What last went wrong with a run, so that it is said once and tried again at leisure. */
  readonly #troubles = new Map<string, { message: string; retryAt: number }>();
  readonly #stop = new AbortController();
  /** The pending runs at the last look. A record never changes, so it need not be read at each tick. */
  #waiting = new Map<string, RunRecord>();
  #serves: () => boolean = () => false;
  #ticking?: Promise<void>;

  constructor(engine: Engine, deps: EngineDeps, admit: Admit) {
    this.#engine = engine;
    this.#deps = deps;
    this.#admit = admit;
  }

  /** Records a run, and starts it at once if it need not wait. */
  async add(record: RunRecord, whileHeld?: () => Promise<void>): Promise<void> {
    maxConcurrentRuns(this.#deps.home);
    await this.#engine.enqueue(record, whileHeld);
    this.#own.add(record.id);
    await this.#guarded('the queue', () => this.#startWhatCan());
    this.#keepTicking();
  }

  async serve(mayClaim: () => boolean): Promise<void> {
    this.#serves = mayClaim;
    // A crash may have come between recording a hand-off and moving its line.
    for (const record of await this.#pending()) await this.#guarded(record.id, () => this.#admits(record));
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
    while (this.#own.size > 0 && !this.#stop.signal.aborted) await sleep(TICK_MS / 5);
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#ticking;
  }

  #keepTicking(): void {
    const { signal } = this.#stop;
    this.#ticking ??= (async () => {
      while (await sleep(TICK_MS, true, { signal }).catch(() => false)) await this.#tick();
    })();
  }

  #tick(): Promise<void> {
    return this.#guarded('the queue', async () => {
      await this.#startWhatCan();
      const unsettled = await this.#deps.store.list({ unsettled: true });
      if (unsettled.length === 0 || !this.#serves()) return;
      for (const { id } of unsettled) await this.#guarded(id, () => this.#engine.settle(id));
    });
  }

  async #pending(): Promise<RunRecord[]> {
    const records = await this.#recordsOf((await this.#deps.store.list({ statuses: ['pending'] })).reverse());
    this.#waiting = new Map(records.map((record) => [record.id, record]));
    return records.filter(({ queued }) => queued);
  }

  async #recordsOf(heads: { id: string }[]): Promise<RunRecord[]> {
    const records = await Promise.all(heads.map(({ id }) => this.#waiting.get(id) ?? this.#deps.store.readRecord(id)));
    return records.filter((record) => record !== undefined);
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
      let places = maxConcurrentRuns(this.#deps.home) - working.filter(({ queued }) => queued).length;
      for (const record of pending) {
        if (places <= 0 || this.#stop.signal.aborted) return;
        if (!(this.#own.has(record.id) || this.#serves()) || (await this.#holderFor(record))) continue;
        await this.#guarded(record.id, async () => {
          if (!(await this.#admits(record))) return;
          await this.#engine.start(record.id);
          places -= 1;
        });
      }
    });
  }

  async #admits(record: RunRecord): Promise<boolean> {
    const verdict = await this.#engine.whileIdle(record.id, async ({ state }) =>
      state.status === 'pending' ? { objection: await this.#admit(record) } : undefined,
    );
    if (verdict?.objection) await this.#engine.cancel(record.id, verdict.objection);
    return verdict !== undefined && !verdict.objection;
  }

  async #holderFor(record: RunRecord): Promise<string | undefined> {
    const folder = lockedFolder(record);
    return folder === null ? undefined : this.#deps.store.holderOf(folder);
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
