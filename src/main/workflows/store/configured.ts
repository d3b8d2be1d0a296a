// The store that the config names, for a process that must go on without it. A local store is opened on first use,
// as the Postgres store is, and again after a failure or once its file has been replaced.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import type { StoreProblem } from '../../../shared/operations/recovery.ts';
import { UNENDED_STATUSES } from '../../../shared/run/events.ts';
import { isPostgresUrl } from '../../platform/config-schema.ts';
import type { Home } from '../../platform/home.ts';
import { withLock } from '../../platform/lock.ts';
import { untilAborted } from '../../platform/until-aborted.ts';
import type { RunStore } from './contract.ts';
import {
  checkBeforeOpening,
  checkEvents,
  checkRecord,
  explainFailure,
  inspectDatabase,
  StoreDamaged,
} from './damage.ts';
import { isLocal, type LocalKind, localPath, statIfThere } from './local.ts';
import { forgetMissing, hasNeverRun, type Leftovers, leftoversOfMissing } from './missing.ts';
import { configuredStore, openLocal, openPostgres, unknownStore } from './open.ts';
import { logOf, moveDamagedAside, moveLogAside, refuseWhileRunsWork } from './set-aside.ts';

/** The config cannot be read, or its `store` is not valid. */
class NoStoreConfigured extends TarmacError {}

interface Opened {
  store: RunStore;
  path: string;
  /** Tells the file that was opened from another that has taken its name. */
  inode?: number;
  /** The same for SQLite's log. */
  logInode?: number;
}

type Method = Exclude<keyof RunStore, 'shared' | 'watch' | 'forgetStrayLeases' | 'close'>;

export class ConfiguredStore {
  /** Every failure of it is `unavailable` and names the cause, but for `FolderLocked`. */
  readonly store: RunStore;
  readonly #home: Home;
  readonly #listeners = new Set<() => void>();
  /** Fixed once a store has opened, so that a change of the setting does not take it from the runs at work. */
  #inUse?: string;
  #opening?: Promise<Opened>;
  #opened?: Opened;
  #lastOpening?: string;
  #isClosed = false;
  /** Damage that a call has met since the store was opened. A read can be repeated, to see if it has been mended. */
  #damage?: { error: StoreDamaged; repeat?(): Promise<unknown> };

  /** `given` is a `--store` value, which fails at once if it cannot be opened. */
  static async open(home: Home, given?: string): Promise<ConfiguredStore> {
    let name = given;
    try {
      name ??= configuredStore(home);
    } catch {
      // Each use reads the config again, and fails with the cause until it is mended.
    }
    if (name !== undefined && isPostgresUrl(name)) return new ConfiguredStore(home, name, await openPostgres(name));
    const configured = new ConfiguredStore(home, given);
    if (given !== undefined) await configured.#current();
    return configured;
  }

  private constructor(home: Home, inUse?: string, postgres?: RunStore) {
    this.#home = home;
    this.#inUse = inUse;
    const list = this.#forward('list', 'read');
    this.store = postgres ?? {
      create: this.#forward('create', 'write'),
      append: this.#forward('append', 'write'),
      delete: this.#forward('delete', 'write'),
      lease: this.#forward('lease', 'write'),
      isLeased: this.#forward('isLeased', 'read'),
      holderOf: this.#forward('holderOf', 'read'),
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
        await this.#drop();
      },
    };
  }

  /** Whether the store of this name is the one in use, or will be without a restart. */
  canUse(name: string): boolean {
    return this.#inUse === undefined ? isLocal(name) : this.#inUse === name;
  }

  /** Calls `listener` when a local store has been opened, has failed to open or is found damaged. Gives a way to stop. */
  onStateChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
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
    const kind = this.#kind();
    const leftovers = await leftoversOfMissing(this.#home, kind, this.store);
    return leftovers && { ...leftovers, path: localPath(this.#home, kind) };
  }

  forgetLeftovers(): void {
    if (!this.store.shared) forgetMissing(this.#home, this.#kind());
  }

  /** Gives the name under which the damaged part is kept. */
  setAside(): Promise<string> {
    return withLock(this.#home.path('locks', 'set-aside'), async () => {
      const failure = (await this.#failure(true)) ?? this.#failureOfUnreadPages();
      if (!(failure instanceof StoreDamaged)) {
        const cause = failure === undefined ? '' : ` ${messageOf(failure)}`;
        throw new TarmacError('wrong_status', `The run store is not damaged, so nothing was set aside.${cause}`);
      }
      const kind = this.#kind();
      const path = localPath(this.#home, kind);
      refuseWhileRunsWork(kind, path);
      // Other calls wait for the move, or one would open the damaged file again meanwhile.
      const moving = this.#drop().then(() => moveDamagedAside(kind, path, failure));
      await this.#openAfter(moving.catch(() => {})).catch(() => {});
      return moving;
    });
  }

  #forward<Name extends Method>(
    name: Name,
    effect: 'read' | 'write',
    check?: (runId: string, result: Awaited<ReturnType<RunStore[Name]>>) => void,
  ): RunStore[Name] {
    const forwarded = async (...given: unknown[]): Promise<unknown> => {
      const { store, path } = await this.#current();
      try {
        const result = await Reflect.apply(store[name], store, given);
        check?.(String(given[0]), result);
        return result;
      } catch (cause) {
        const error = explainFailure(path, cause, effect === 'read', check && String(given[0]));
        if (error instanceof StoreDamaged && !this.#damage) {
          this.#damage = { error, repeat: effect === 'read' ? () => forwarded(...given) : undefined };
          this.#tell();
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
      return !this.#opening && this.#kind() === 'sqlite' && hasNeverRun(this.#home);
    } catch {
      // Opening it says what is wrong.
      return false;
    }
  }

  #kind(): LocalKind {
    let name: string;
    try {
      name = this.#inUse ?? configuredStore(this.#home);
    } catch (error) {
      throw new NoStoreConfigured(
        'unavailable',
        messageOf(error),
        error instanceof TarmacError ? error.hint : undefined,
      );
    }
    if (isLocal(name)) return name;
    if (!isPostgresUrl(name)) throw unknownStore(name);
    throw new TarmacError('unavailable', 'The config now names a Postgres store. Restart Tarmac to use it.');
  }

  #current(): Promise<Opened> {
    if (this.#isClosed) return Promise.reject(new TarmacError('unavailable', 'The run store has been closed'));
    if (this.#opened && this.#opened.inode !== inodeOf(this.#opened.path))
      return this.#openAfter(this.#leave(this.#opened));
    return this.#opening ?? this.#openAfter();
  }

  #openAfter(earlier?: Promise<unknown>): Promise<Opened> {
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

  async #open(): Promise<Opened> {
    const kind = this.#kind();
    const path = localPath(this.#home, kind);
    try {
      checkBeforeOpening(kind, path);
      this.#opened = {
        store: await openLocal(this.#home, kind),
        path,
        inode: inodeOf(path),
        logInode: inodeOf(logOf(path)),
      };
    } catch (error) {
      throw explainFailure(path, error, false);
    }
    this.#inUse = kind;
    return this.#opened;
  }

  /** SQLite would lay the log of a database over the backup that has taken its place, and so ruin that. */
  async #leave({ path, logInode }: Opened): Promise<void> {
    await this.#drop();
    const isReplaced = inodeOf(path) !== undefined;
    if (isReplaced && logInode !== undefined && logInode === inodeOf(logOf(path))) moveLogAside(path);
  }

  async #drop(): Promise<void> {
    const store = this.#opened?.store;
    this.#opened = this.#damage = undefined;
    await store?.close();
  }

  /** A listener looks at the store again, so telling it of the same failure would never end. */
  #noteOpening(outcome: string): void {
    if (outcome === 'opened' || outcome !== this.#lastOpening) this.#tell();
    this.#lastOpening = outcome;
  }

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }

  async #failure(readsAllRuns: boolean): Promise<unknown> {
    const { store } = this;
    try {
      await store.list({ limit: 1 });
      if (this.#damage && !this.#damage.repeat) return this.#damage.error;
      await this.#damage?.repeat?.();
      this.#damage = undefined;
      if (!readsAllRuns || store.shared) return undefined;
      await store.count();
      // These two read the indexes.
      await store.list({ statuses: UNENDED_STATUSES });
      await store.list({ unsettled: true });
      for (const { id } of await store.list()) {
        await store.readRecord(id);
        await store.readEvents(id, 0, true);
        await nextTurn();
      }
      return undefined;
    } catch (error) {
      return error;
    }
  }

  /** Damage that only a write would meet, such as in the list of free pages. */
  #failureOfUnreadPages(): StoreDamaged | undefined {
    if (this.#inUse !== 'sqlite') return undefined;
    const path = localPath(this.#home, 'sqlite');
    const verdict = String(inspectDatabase(path, 'quick_check(1)'));
    return verdict === 'ok' ? undefined : new StoreDamaged(path, verdict);
  }
}

function inodeOf(path: string): number | undefined {
  try {
    return statIfThere(path)?.ino;
  } catch {
    // Opening it again says why it is out of reach.
    return undefined;
  }
}
