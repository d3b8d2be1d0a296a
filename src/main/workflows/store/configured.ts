// Opens the store that the config names, for a process that must keep working if it is broken. Reports what is
// wrong with it, and repairs what can be repaired.
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import type { StoreProblem } from '../../../shared/operations/recovery.ts';
import { isPostgresUrl } from '../../platform/config/schema.ts';
import { withLock } from '../../platform/files/lock.ts';
import type { Home } from '../../platform/system/home.ts';
import type { RunStore } from './contract/contract.ts';
import { findDamageInUnreadPages, readEverything, StoreDamaged } from './damage.ts';
import { getLocalStorePath } from './local/paths.ts';
import { findLostRuns, forgetMissing, type LostRuns } from './missing-store.ts';
import { readStoreSetting } from './open.ts';
import { openPostgresStore } from './postgres/store.ts';
import { NoStoreConfigured, ReopeningStore } from './reopening.ts';
import { assertNoActiveRuns, moveDamagedAside } from './set-aside.ts';

export class ConfiguredStore {
  readonly store: RunStore;
  readonly #home: Home;
  /** Never opened if the store is Postgres. */
  readonly #local: ReopeningStore;

  /** `requested` is the value of `--store`. Unlike the config's store, it fails at once if it cannot be opened. */
  static async open(home: Home, requested?: string): Promise<ConfiguredStore> {
    let name = requested;
    try {
      name ??= readStoreSetting(home);
    } catch {
      // Each use reads the config again, and fails with the cause until it is mended.
    }
    if (name !== undefined && isPostgresUrl(name))
      return new ConfiguredStore(home, name, await openPostgresStore(name));
    const configured = new ConfiguredStore(home, requested);
    if (requested !== undefined) await configured.#local.open();
    return configured;
  }

  private constructor(home: Home, inUse?: string, postgres?: RunStore) {
    this.#home = home;
    this.#local = new ReopeningStore(home, inUse);
    this.store = postgres ?? this.#local.store;
  }

  canUse(name: string): boolean {
    return this.#local.canUse(name);
  }

  onStateChange(listener: () => void): () => void {
    return this.#local.onStateChange(listener);
  }

  async findProblem(readsAllRuns = false): Promise<StoreProblem | undefined> {
    const failure = await this.#findFailure(readsAllRuns);
    if (failure === undefined) return undefined;
    const kind =
      failure instanceof StoreDamaged ? 'damaged' : failure instanceof NoStoreConfigured ? 'config' : 'unavailable';
    return { kind, message: messageOf(failure) };
  }

  /** What is left of the runs of a store that went missing. Call it only when `findProblem` finds none. */
  async findLeftovers(): Promise<(LostRuns & { path: string }) | undefined> {
    if (this.store.shared) return undefined;
    const kind = this.#local.kind();
    const leftovers = await findLostRuns(this.#home, kind, this.store);
    return leftovers && { ...leftovers, path: getLocalStorePath(this.#home, kind) };
  }

  forgetLeftovers(): void {
    if (!this.store.shared) forgetMissing(this.#home, this.#local.kind());
  }

  /** Returns the name under which the damaged part is kept. */
  setAside(): Promise<string> {
    return withLock(this.#home.path('locks', 'set-aside'), async () => {
      const failure = (await this.#findFailure(true)) ?? this.#checkUnreadPages();
      if (!(failure instanceof StoreDamaged)) {
        const cause = failure === undefined ? '' : ` ${messageOf(failure)}`;
        throw new TarmacError('wrong_status', `The run store is not damaged, so nothing was set aside.${cause}`);
      }
      const kind = this.#local.kind();
      const path = getLocalStorePath(this.#home, kind);
      assertNoActiveRuns(kind, path);
      return this.#local.whileClosed(() => moveDamagedAside(kind, path, failure));
    });
  }

  async #findFailure(readsAllRuns: boolean): Promise<unknown> {
    try {
      await this.store.list({ limit: 1 });
      await this.#local.recheckDamage();
      if (readsAllRuns && !this.store.shared) await readEverything(this.store);
      return undefined;
    } catch (error) {
      return error;
    }
  }

  #checkUnreadPages(): StoreDamaged | undefined {
    if (this.store.shared || this.#local.kind() !== 'sqlite') return undefined;
    return findDamageInUnreadPages(getLocalStorePath(this.#home, 'sqlite'));
  }
}
