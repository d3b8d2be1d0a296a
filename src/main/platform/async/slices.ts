// Long work shares the main thread with the window and the tray, so it gives the event loop a turn every few ms.
import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 10;

/** Work that may be put aside wherever it yields. */
export type Sliceable<Result = void> = Generator<void, Result, void>;

// One clock for the whole process, so that many short jobs in a row count as one long one.
let sliceEnd: number | undefined;

let isSlicing = true;

/** For a process that does one thing and exits. Nothing waits for its event loop, and each pause costs it time. */
export function stopSlicing(): void {
  isSlicing = false;
}

/** Whether the event loop has waited long enough. A slice starts with the first such question in a turn. */
export function isSliceOver(): boolean {
  if (!isSlicing) return false;
  if (sliceEnd !== undefined) return performance.now() > sliceEnd;
  sliceEnd = performance.now() + SLICE_MS;
  void nextTurn().then(() => {
    sliceEnd = undefined;
  });
  return false;
}

/** Await this in a long loop. It waits for the next turn of the event loop only when the slice is over. */
export async function yieldIfDue(): Promise<void> {
  while (isSliceOver()) await nextTurn();
}

export async function runInSlices<Result>(steps: Sliceable<Result>): Promise<Result> {
  for (;;) {
    while (isSliceOver()) await nextTurn();
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same steps with no pause, for a caller that cannot wait. */
export function runWithoutPause<Result>(steps: Sliceable<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export async function mapInSlices<Item, Result>(items: Iterable<Item>, map: (item: Item) => Result): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    while (isSliceOver()) await nextTurn();
    results.push(map(item));
  }
  return results;
}
