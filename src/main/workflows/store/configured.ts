// The store that the config names, for a process that must go on without it: what is wrong with it, and the ways out.
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import type { StoreProblem } from '../../../shared/operations/recovery.ts';
import { isPostgresUrl } from '../../platform/config/schema.ts';
import { withLock } from '../../platform/files/lock.ts';
import type { Home } from '../../platform/system/home.ts';
import type { RunStore } from './contract/contract.ts';
import { damageInUnreadPages, readEverything, StoreDamaged } from './damage.ts';
import { localPath } from './local/paths.ts';
import { forgetMissing, type Leftovers, leftoversOfMissing } from './missing-store.ts';
import { configuredStore } from './open.ts';
import { openPostgresStore } from './postgres/store.ts';
import { NoStoreConfigured, ReopeningStore } from './reopening.ts';
import { moveDamagedAside, refuseWhileRunsWork } from './set-aside.ts';

export class ConfiguredStore {
  readonly store: RunStore;
  readonly #home: Home;
  /** Never opened if the store is Postgres. */
  readonly #local: ReopeningStore;

  /** `given` is a `--store` value, which fails at once if it cannot be opened. */
  static async open(home: Home, given?: string): Promise<ConfiguredStore> {
    let name = given;
    try {
      name ??= configuredStore(home);
    } catch {
      // Each use reads the config again, and fails with the cause until it is mended.
    }
    if (name !== undefined && isPostgresUrl(name))
      return new ConfiguredStore(home, name, await openPostgresStore(name));
    const configured = new ConfiguredStore(home, given);
    if (given !== undefined) await configured.#local.open();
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

  async problem(readsAllRuns = false): Promise<StoreProblem | undefined> {
    const failure = await this.#failure(readsAllRuns);
    if (failure === undefined) return undefined;
    const kind =
      failure instanceof StoreDamaged ? 'damaged' : failure instanceof NoStoreConfigured ? 'config' : 'unavailable';
    return { kind, message: messageOf(failure) };
  }

  /** What the runs of a store that went missing have left. Only for a store that has no `problem`. */
  async leftovers(): Promise<(Leftovers & { path: string }) | undefined> {
    if (this.store.shared) return undefined;
    const kind = this.#local.kind();
    const leftovers = await leftoversOfMissing(this.#home, kind, this.store);
    return leftovers && { ...leftovers, path: localPath(this.#home, kind) };
  }

  forgetLeftovers(): void {
    if (!this.store.shared) forgetMissing(this.#home, this.#local.kind());
  }

  /** Gives the name under which the damaged part is kept. */
  setAside(): Promise<string> {
    return withLock(this.#home.path('locks', 'set-aside'), async () => {
      const failure = (await this.#failure(true)) ?? this.#failureOfUnreadPages();
      if (!(failure instanceof StoreDamaged)) {
        const cause = failure === undefined ? '' : ` ${messageOf(failure)}`;
        throw new TarmacError('wrong_status', `The run store is not damaged, so nothing was set aside.${cause}`);
      }
      const kind = this.#local.kind();
      const path = localPath(this.#home, kind);
      refuseWhileRunsWork(kind, path);
      return this.#local.whileClosed(() => moveDamagedAside(kind, path, failure));
    });
  }

  async #failure(readsAllRuns: boolean): Promise<unknown> {
    try {
      await this.store.list({ limit: 1 });
      await this.#local.recheckDamage();
      if (readsAllRuns && !this.store.shared) await readEverything(this.store);
      return undefined;
    } catch (error) {
      return error;
    }
  }

  #failureOfUnreadPages(): StoreDamaged | undefined {
    if (this.store.shared || this.#local.kind() !== 'sqlite') return undefined;
    return damageInUnreadPages(localPath(this.#home, 'sqlite'));
  }
}
