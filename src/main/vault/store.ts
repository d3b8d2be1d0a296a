// The one way to the vault's files: a read sees them as they are now, and an edit lands whole or not at all.
import fs from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { localDay } from '../../shared/days.ts';
import { TarmacError } from '../../shared/errors.ts';
import { digest } from '../platform/files/digest.ts';
import { withLock } from '../platform/files/lock.ts';
import { isFolder } from '../platform/files/read.ts';
import { futureRealPath } from '../platform/files/real-path.ts';
import { privateTempFolder } from '../platform/files/temp-folder.ts';
import { Catalog, type View, viewOf } from './catalog/view.ts';
import { loadConfig, requireFolder, type VaultConfig } from './config.ts';
import type { VaultOptions } from './types.ts';
import { commit, recover } from './write/commit.ts';
import type { FileChange } from './write/draft.ts';
import { Drafts } from './write/drafts.ts';

/** A view that can also plan changes. Nothing is written until the work that it was given to returns. */
export interface Edit extends View {
  drafts: Drafts;
  /** What `undo` will call it. */
  description: string;
  /** Tarmac's own folder for what it remembers of this vault. */
  stateFolder: string;
}

interface Places {
  journal: string;
  stateFolder: string;
}

const MOST_ATTEMPTS = 5;

export class Store {
  #catalog?: Catalog;
  /** A read may pause, and must not then see half of an edit. */
  readonly #queue = pLimit(1);

  constructor(readonly options: VaultOptions) {}

  /** `work` runs again whenever the index has had to load something in slices, or to wait for an editor. */
  async read<T>(work: (view: View) => T | Promise<T>): Promise<T> {
    const config = this.#config();
    // Another process is in the middle of an edit, or died there.
    if (fs.existsSync(this.#places(config).journal)) await this.#locked(config, async () => {});
    return this.#queue(() => {
      const view = this.#view(config);
      return view.pacer.run(() => work(view));
    });
  }

  /** `work` also runs again if an editor saves one of its files meanwhile. `landed` runs once, still under the lock. */
  async edit<T>(
    work: (edit: Edit) => T | Promise<T>,
    landed?: (edit: Edit, changes: FileChange[]) => unknown,
  ): Promise<T> {
    const config = this.#config();
    const attempts = async ({ journal, stateFolder }: Places) => {
      for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        const view = this.#view(config);
        const { edit, value } = await view.pacer.run(async () => {
          const edit = { ...view, drafts: new Drafts(view.pacer), description: '', stateFolder };
          return { edit, value: await work(edit) };
        });
        const changed = edit.drafts.changed();
        for (const draft of changed) draft.requireOtherActionsKept();
        if (!(await commit(journal, changed))) continue;
        await landed?.(
          edit,
          changed.map((draft) => draft.change),
        );
        return value;
      }
      throw new TarmacError(
        'conflict',
        'Another program keeps writing to the same file. Nothing was changed; try again.',
      );
    };
    return this.#locked(config, (places) => this.#queue(() => attempts(places)));
  }

  /** A vault that was moved must neither read as empty nor be started afresh in its old place. */
  #config(): VaultConfig {
    const config = loadConfig(this.options);
    requireFolder(config.root);
    return config;
  }

  #view(config: VaultConfig): View {
    if (this.#catalog?.dir !== config.dir) this.#catalog = new Catalog(config.dir, this.#places(config).stateFolder);
    return viewOf(this.#catalog, config, localDay(this.options.clock.now()));
  }

  #places({ dir }: VaultConfig) {
    const key = digest(futureRealPath(dir));
    const stateFolder = this.options.home.path('vaults', key);
    return { key, stateFolder, journal: path.join(stateFolder, 'journal') };
  }

  #locked<T>(config: VaultConfig, work: (places: Places) => Promise<T>): Promise<T> {
    const places = this.#places(config);
    const recoverThenWork = async () => {
      if (isFolder(config.dir)) await recover(places.journal);
      return work(places);
    };
    return withLock(this.options.home.path('locks', 'vault'), () => {
      const lock = lockAcrossHomes(places.key);
      return lock ? withLock(lock, recoverThenWork) : recoverThenWork();
    });
  }
}

/** Two homes may name one vault. Vaults share 256 of these files, so that they do not pile up. */
function lockAcrossHomes(key: string): string | undefined {
  try {
    return path.join(privateTempFolder(), `vault-${key.slice(0, 2)}.lock`);
  } catch {
    // With no usable temporary folder, the home's own lock must do.
    return undefined;
  }
}
