// A local store that is opened on first use, as the Postgres store is, and again after a failure or once its file has
// been replaced.
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { untilAborted } from '../../platform/async/until-aborted.ts';
import { isPostgresUrl } from '../../platform/config/schema.ts';
import type { Home } from '../../platform/system/home.ts';
import type { RunStore } from './contract/contract.ts';
import { checkBeforeOpening, checkEvents, checkRecord, explainFailure, StoreDamaged } from './damage.ts';
import { getLocalStorePath, isLocalStore, type LocalStoreKind, statIfExists } from './local/paths.ts';
import { hasNeverRun } from './missing-store.ts';
import { openLocal, readStoreSetting, unknownStoreError } from './open.ts';
import { getWalFile, moveLogAside } from './set-aside.ts';

/** The config cannot be read, or its `store` is not valid. */
export class NoStoreConfigured extends TarmacError {}

interface OpenedStore {
  store: RunStore;
  path: string;
  /** Tells the file that was opened from another that has taken its name. */
  inode?: number;
  /** The same for SQLite's log. */
  logInode?: number;
}

type Method = Exclude<keyof RunStore, 'shared' | 'watch' | 'forgetStrayLeases' | 'close'>;

export class ReopeningStore {
  /** Every failure of it is `unavailable` and names the cause, but for `FolderLocked`. */
  readonly store: RunStore;
  readonly #home: Home;
  readonly #listeners = new Set<() => void>();
  /** Fixed once a store has opened, so that a change of the setting does not take it from the runs at work. */
  #inUse?: string;
  #opening?: Promise<OpenedStore>;
  #opened?: OpenedStore;
  #lastOpening?: string;
  #isClosed = false;
  /** Damage that a call has met since the store was opened. A read can be repeated, to see if it has been mended. */
  #damage?: { error: StoreDamaged; repeat?(): Promise<unknown> };

  constructor(home: Home, inUse?: string) {
    this.#home = home;
    this.#inUse = inUse;
    const list = this.#forward('list', 'read');
    this.store = {
      create: this.#forward('create', 'write'),
      append: this.#forward('append', 'write'),
      delete: this.#forward('delete', 'write'),
      lease: this.#forward('lease', 'write'),
      isLeased: this.#forward('isLeased', 'read'),
      findFolderHolder: this.#forward('findFolderHolder', 'read'),
      // Someone who only keeps lists need not pay for loading SQLite, or have an empty store made.
      list: async (filter) => (this.#isUnused() ? [] : list(filter)),
      count: this.#forward('count', 'read'),
      size: this.#forward('size', 'read'),
      compact: this.#forward('compact', 'write'),
      writeNote: this.#forward('writeNote', 'write'),
      readNotes: this.#forward('readNotes', 'read'),
      watch: (onChange, signal) => this.#watch(onChange, signal),
      readRecord: this.#forward('readRecord', 'read', checkRecord),
      readEvents: this.#forward('readEvents', 'read', checkEvents),
      forgetStrayLeases: async () => this.#opened?.store.forgetStrayLeases?.(),
      close: async () => {
        this.#isClosed = true;
        await this.#opening?.catch(() => {});
        await this.#closeCurrent();
      },
    };
  }

  /** Whether the store of this name is the one in use, or will be without a restart. */
  canUse(name: string): boolean {
    return this.#inUse === undefined ? isLocalStore(name) : this.#inUse === name;
  }

  /** Calls `listener` when a local store has been opened, has failed to open or is found damaged. Returns a way to stop. */
  onStateChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async open(): Promise<void> {
    await this.#current();
  }

  /** Closes the store for `work`. Other calls wait for that, or one would open the same file again meanwhile. */
  async whileClosed<T>(work: () => Promise<T>): Promise<T> {
    const working = this.#closeCurrent().then(work);
    await this.#openAfter(working.catch(() => {})).catch(() => {});
    return working;
  }

  /** Throws the damage that an earlier call met, unless it has been mended since. */
  async recheckDamage(): Promise<void> {
    if (this.#damage && !this.#damage.repeat) throw this.#damage.error;
    await this.#damage?.repeat?.();
    this.#damage = undefined;
  }

  #forward<Name extends Method>(
    name: Name,
    effect: 'read' | 'write',
    check?: (runId: string, result: Awaited<ReturnType<RunStore[Name]>>) => void,
  ): RunStore[Name] {
    const forwarded = async (...args: unknown[]): Promise<unknown> => {
      const { store, path } = await this.#current();
      try {
        const result = await Reflect.apply(store[name], store, args);
        check?.(String(args[0]), result);
        return result;
      } catch (cause) {
        const error = explainFailure(path, cause, effect === 'read', check && String(args[0]));
        if (error instanceof StoreDamaged && !this.#damage) {
          this.#damage = { error, repeat: effect === 'read' ? () => forwarded(...args) : undefined };
          this.#notify();
        }
        throw error;
      }
    };
    return forwarded as RunStore[Name];
  }

  /** Ends when the store is opened anew or found damaged, which is a change too. The caller then watches again. */
  async #watch(onChange: () => void, signal: AbortSignal): Promise<void> {
    const { store } = await this.#current();
    const ended = new AbortController();
    const unsubscribe = this.onStateChange(() => ended.abort());
    const stop = untilAborted(signal, ended.signal).then(() => ended.abort());
    try {
      await store.watch(onChange, ended.signal);
      onChange();
    } finally {
      unsubscribe();
      ended.abort();
      await stop;
    }
  }

  #isUnused(): boolean {
    try {
      return !this.#opening && this.kind() === 'sqlite' && hasNeverRun(this.#home);
    } catch {
      // Opening it says what is wrong.
      return false;
    }
  }

  kind(): LocalStoreKind {
    let name: string;
    try {
      name = this.#inUse ?? readStoreSetting(this.#home);
    } catch (error) {
      throw new NoStoreConfigured(
        'unavailable',
        messageOf(error),
        error instanceof TarmacError ? error.hint : undefined,
      );
    }
    if (isLocalStore(name)) return name;
    if (!isPostgresUrl(name)) throw unknownStoreError(name);
    throw new TarmacError('unavailable', 'The config now names a Postgres store. Restart Tarmac to use it.');
  }

  #current(): Promise<OpenedStore> {
    if (this.#isClosed) return Promise.reject(new TarmacError('unavailable', 'The run store has been closed'));
    if (this.#opened && this.#opened.inode !== getInode(this.#opened.path))
      return this.#openAfter(this.#closeReplaced(this.#opened));
    return this.#opening ?? this.#openAfter();
  }

  #openAfter(earlier?: Promise<unknown>): Promise<OpenedStore> {
    const opening = Promise.resolve(earlier).then(() => this.#open());
    this.#opening = opening;
    opening.then(
      () => this.#noteOpening('opened'),
      (error) => {
        if (this.#opening === opening) this.#opening = undefined;
        this.#noteOpening(messageOf(error));
      },
    );
    return opening;
  }

  async #open(): Promise<OpenedStore> {
    const kind = this.kind();
    const path = getLocalStorePath(this.#home, kind);
    try {
      checkBeforeOpening(kind, path);
      this.#opened = {
        store: await openLocal(this.#home, kind),
        path,
        inode: getInode(path),
        logInode: getInode(getWalFile(path)),
      };
    } catch (error) {
      throw explainFailure(path, error, false);
    }
    this.#inUse = kind;
    return this.#opened;
  }

  /** SQLite would apply the old write-ahead log to the backup that has replaced the database, and so corrupt it. */
  async #closeReplaced({ path, logInode }: OpenedStore): Promise<void> {
    await this.#closeCurrent();
    const isReplaced = getInode(path) !== undefined;
    if (isReplaced && logInode !== undefined && logInode === getInode(getWalFile(path))) moveLogAside(path);
  }

  async #closeCurrent(): Promise<void> {
    const store = this.#opened?.store;
    this.#opened = this.#damage = undefined;
    await store?.close();
  }

  /** A listener reads the store again, so notifying it of the same failure would loop forever. */
  #noteOpening(outcome: string): void {
    if (outcome === 'opened' || outcome !== this.#lastOpening) this.#notify();
    this.#lastOpening = outcome;
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}

function getInode(path: string): number | undefined {
  try {
    return statIfExists(path)?.ino;
  } catch {
    // Opening it again says why it is out of reach.
    return undefined;
  }
}
