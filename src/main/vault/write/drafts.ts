import fs from 'node:fs';
import { ignoreMissing } from '../../platform/files/read.ts';
import type { Pacer } from '../catalog/pacer.ts';
import { Draft, type Opening } from './draft.ts';

/** The files of one edit. */
export class Drafts {
  readonly #byPath = new Map<string, Draft>();
  readonly #byRealPath = new Map<string, Draft>();

  constructor(private readonly pacer: Pacer) {}

  /** Two links to one file share a draft, so that neither's change overwrites the other's. */
  open(file: string, opening?: Opening): Draft {
    const known = this.#byPath.get(file);
    if (known) return known;
    const real = ignoreMissing(() => fs.realpathSync.native(file)) ?? file;
    const draft = this.#byRealPath.get(real) ?? new Draft(file, opening);
    this.pacer.requireSaved(file, draft.stats);
    this.#byRealPath.set(real, draft);
    this.#byPath.set(file, draft);
    return draft;
  }

  /** The text that this edit has so far planned for a file that it has opened. */
  resultOf(file: string): string | undefined {
    return this.#byPath.get(file)?.result;
  }

  /** In the order of writing. Files that only gain lines go first, so that a line is never in neither place. */
  changed(): Draft[] {
    const loses = ({ isDeleted, change }: Draft) =>
      Number(isDeleted || change.hunks.some(({ removed }) => removed.some((line) => line.trim())));
    return [...this.#byRealPath.values()].filter((draft) => draft.isChanged).sort((a, b) => loses(a) - loses(b));
  }
}
