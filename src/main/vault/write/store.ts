// The one way to the vault's files: a read sees them as they are now, and an edit lands whole or not at all.
import fs from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { localDay } from '../../../shared/days.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { digest } from '../../platform/files/digest.ts';
import { withLock } from '../../platform/files/lock.ts';
import { isFolder } from '../../platform/files/read.ts';
import { futureRealPath } from '../../platform/files/real-path.ts';
import { privateTempFolder } from '../../platform/files/temp-folder.ts';
import { createView, VaultIndex, type VaultView } from '../catalog/view.ts';
import type { VaultOptions } from '../config/config.ts';
import { assertFolderExists, loadConfig, type VaultConfig } from '../config/config.ts';
import { commitDrafts, recoverJournal } from './commit.ts';
import type { FileChange } from './draft.ts';
import { DraftSet } from './draft-set.ts';

/** A view that can also plan changes. Nothing is written until the work that it was given to returns. */
export interface VaultEdit extends VaultView {
  drafts: DraftSet;
  /** What `undo` will call it. */
  description: string;
  /** Tarmac's own folder for what it remembers of this vault. */
  stateFolder: string;
}

interface StatePaths {
  journal: string;
  stateFolder: string;
}

const MAX_ATTEMPTS = 5;

export class VaultStore {
  #index?: VaultIndex;
  /** A read may pause, and must not then see half of an edit. */
  readonly #queue = pLimit(1);

  constructor(readonly options: VaultOptions) {}

  /** `work` runs again whenever the index has had to load something in slices, or to wait for an editor. */
  async read<T>(work: (view: VaultView) => T | Promise<T>): Promise<T> {
    const config = this.#loadConfig();
    // Another process is in the middle of an edit, or died there.
    if (fs.existsSync(this.#statePaths(config).journal)) await this.#withVaultLock(config, async () => {});
    return this.#queue(() => {
      const view = this.#createView(config);
      return view.runner.run(() => work(view));
    });
  }

  /** `work` also runs again if an editor saves one of its files meanwhile. `onCommitted` runs once, still under the lock. */
  async edit<T>(
    work: (edit: VaultEdit) => T | Promise<T>,
    onCommitted?: (edit: VaultEdit, changes: FileChange[]) => unknown,
  ): Promise<T> {
    const config = this.#loadConfig();
    const tryEdit = async ({ journal, stateFolder }: StatePaths) => {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const view = this.#createView(config);
        const { edit, value } = await view.runner.run(async () => {
          const edit = { ...view, drafts: new DraftSet(view.runner), description: '', stateFolder };
          return { edit, value: await work(edit) };
        });
        const changed = edit.drafts.changed();
        for (const draft of changed) draft.assertOtherActionsKept();
        if (!(await commitDrafts(journal, changed))) continue;
        await onCommitted?.(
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
    return this.#withVaultLock(config, (paths) => this.#queue(() => tryEdit(paths)));
  }

  /** A vault that was moved must neither read as empty nor be started afresh in its old place. */
  #loadConfig(): VaultConfig {
    const config = loadConfig(this.options);
    assertFolderExists(config.root);
    return config;
  }

  #createView(config: VaultConfig): VaultView {
    if (this.#index?.dir !== config.dir) this.#index = new VaultIndex(config.dir, this.#statePaths(config).stateFolder);
    return createView(this.#index, config, localDay(this.options.clock.now()));
  }

  #statePaths({ dir }: VaultConfig) {
    const key = digest(futureRealPath(dir));
    const stateFolder = this.options.home.path('vaults', key);
    return { key, stateFolder, journal: path.join(stateFolder, 'journal') };
  }

  #withVaultLock<T>(config: VaultConfig, work: (paths: StatePaths) => Promise<T>): Promise<T> {
    const paths = this.#statePaths(config);
    const recoverThenWork = async () => {
      if (isFolder(config.dir)) await recoverJournal(paths.journal);
      return work(paths);
    };
    return withLock(this.options.home.path('locks', 'vault'), () => {
      const lock = sharedLockFile(paths.key);
      return lock ? withLock(lock, recoverThenWork) : recoverThenWork();
    });
  }
}

/** Two homes may name one vault. Vaults share 256 of these files, so that they do not pile up. */
function sharedLockFile(key: string): string | undefined {
  try {
    return path.join(privateTempFolder(), `vault-${key.slice(0, 2)}.lock`);
  } catch {
    // With no usable temporary folder, the home's own lock must do.
    return undefined;
  }
}
