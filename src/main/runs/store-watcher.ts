// Polls the store when it signals that a run has changed. It also polls unprompted, less often the longer nothing happens,
// since a crash, a lease that ends and a lost signal announce nothing.
import { setTimeout as sleep } from 'node:timers/promises';
import { UNENDED_STATUSES } from '../../shared/run/events.ts';
import { createSleeper } from '../platform/async/sleeper.ts';
import type { Engine, EngineOptions } from '../workflows/index.ts';

/** A burst of changes is reported no more often than this. */
const THROTTLE_MS = 100;
const FIRST_DELAY_MS = 150;
const MAX_DELAY_MS = { busy: 2000, idle: 30_000 };
/** Enough of the latest runs that none starts and ends unseen between two polls. */
const WATCHED_LATEST = 20;

type Listener = (changed: boolean) => void;

export class StoreWatcher {
  readonly #engine: Engine;
  readonly #store: EngineOptions['store'];
  readonly #listeners = new Set<Listener>();
  readonly #stop = new AbortController();
  #watching?: Promise<void>;

  constructor(engine: Engine, { store }: EngineOptions) {
    this.#engine = engine;
    this.#store = store;
  }

  /** Calls `listener` after each poll, with whether a run has changed. Returns a function that unsubscribes. */
  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    this.#watching ??= this.#watch(this.#stop.signal);
    return () => void this.#listeners.delete(listener);
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#watching;
  }

  async #watch(signal: AbortSignal): Promise<void> {
    const sleeper = createSleeper(signal);
    let listening: Promise<void> | undefined;
    let seen: string | undefined;
    for (let delay = FIRST_DELAY_MS; !signal.aborted; ) {
      // A watch that has ended, as when the database was away, starts again after the next poll.
      listening ??= this.#store
        .watch(sleeper.wake, signal)
        .catch(() => {})
        .finally(() => {
          listening = undefined;
        });
      const announced = await sleeper.sleep(delay);
      if (signal.aborted) break;
      const { heads, busy } = await this.#poll().catch((error) => ({ heads: String(error), busy: true }));
      const changed = announced || heads !== seen;
      seen = heads;
      for (const listener of this.#listeners) listener(changed);
      delay = changed ? FIRST_DELAY_MS : Math.min(2 * delay, MAX_DELAY_MS[busy || !listening ? 'busy' : 'idle']);
      if (changed) await sleep(THROTTLE_MS, undefined, { signal }).catch(() => {});
    }
    await listening;
  }

  async #poll(): Promise<{ heads: string; busy: boolean }> {
    const unended = await this.#engine.list({ statuses: UNENDED_STATUSES });
    const unsettled = await this.#store.list({ unsettled: true });
    const latest = await this.#store.list({ limit: WATCHED_LATEST });
    return {
      heads: JSON.stringify([unended, unsettled, latest]),
      busy: unsettled.length > 0 || unended.some(({ status }) => status === 'pending' || status === 'running'),
    };
  }
}
