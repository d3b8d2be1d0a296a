import fs from 'node:fs';
import { ignoreMissing } from '../../platform/files/read.ts';
import type { SlicedRunner } from '../catalog/sliced-runner.ts';
import { type DraftOptions, FileDraft } from './draft.ts';

/** The files of one edit. */
export class DraftSet {
  readonly #byPath = new Map<string, FileDraft>();
  readonly #byRealPath = new Map<string, FileDraft>();

  constructor(private readonly runner: SlicedRunner) {}

  /** Two links to one file share a draft, so that neither's change overwrites the other's. */
  open(file: string, options?: DraftOptions): FileDraft {
    const known = this.#byPath.get(file);
    if (known) return known;
    const real = ignoreMissing(() => fs.realpathSync.native(file)) ?? file;
    const draft = this.#byRealPath.get(real) ?? new FileDraft(file, options);
    this.runner.postponeWhileSaving(file, draft.stats);
    this.#byRealPath.set(real, draft);
    this.#byPath.set(file, draft);
    return draft;
  }

  /** The text that this edit has so far planned for a file that it has opened. */
  plannedText(file: string): string | undefined {
    return this.#byPath.get(file)?.result;
  }

  /** In the order of writing. Files that only gain lines go first, so that a line is never in neither place. */
  changed(): FileDraft[] {
    const losesLines = ({ isDeleted, change }: FileDraft) =>
      Number(isDeleted || change.hunks.some(({ removed }) => removed.some((line) => line.trim())));
    return [...this.#byRealPath.values()]
      .filter((draft) => draft.isChanged)
      .sort((a, b) => losesLines(a) - losesLines(b));
  }
}
