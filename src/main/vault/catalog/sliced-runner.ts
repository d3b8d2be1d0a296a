// Queries and edits are plain synchronous functions, yet what they need of the index may take seconds to load. So the
// index breaks such a function off, does the long part in slices, and runs the function again from its start.
import type fs from 'node:fs';
import { isSliceOver, runInSlices, type Sliceable, yieldIfDue } from '../../platform/async/slices.ts';
import { isBeingSaved, waitForSave } from './saving.ts';

/** No failure: whoever catches one must throw it on. */
export class CallPostponed extends Error {
  constructor(readonly until: () => Promise<unknown>) {
    super('The vault is still being read');
  }
}

export class SlicedRunner {
  /** Numbers the calls. A file is checked once in each, so running a function again costs little. */
  call = 0;
  #staysEmpty = new Set<string>();

  /** One call. It must end before the next begins, and `work` must be safe to repeat. */
  async run<T>(work: () => T | Promise<T>): Promise<T> {
    this.call++;
    this.#staysEmpty.clear();
    for (let postponed: CallPostponed | undefined; ; ) {
      try {
        if (postponed) await postponed.until();
        await yieldIfDue();
        return await work();
      } catch (error) {
        if (!(error instanceof CallPostponed)) throw error;
        postponed = error;
      }
    }
  }

  /** The steps must keep what they work out, and yield only after work that they will not do again. */
  runOrPostpone(steps: Sliceable): void {
    while (!steps.next().done) if (isSliceOver()) throw new CallPostponed(() => runInSlices(steps));
  }

  /** Postpones the call while an editor is in the middle of saving the file. */
  postponeWhileSaving(file: string, stats: fs.Stats | undefined): void {
    if (!isBeingSaved(stats) || this.#staysEmpty.has(file)) return;
    throw new CallPostponed(async () => (await waitForSave(file)) || this.#staysEmpty.add(file));
  }
}
