// The one loss that no program can prevent. With no lock in common, the editor and Tarmac are each blind for an
// instant, from a last look at a file until their text is in place. If two such instants overlap, either write may go.
import { linesOf } from './home.mjs';

/** How often that happened, and the actions whose lines those writes changed. */
export function collisions({ home, ledger }) {
  const renames = linesOf(home.at('renames.jsonl')).map((line) => JSON.parse(line));
  const pairs = ledger.saves.flatMap((save) =>
    renames
      .filter(({ file, from, to }) => file === save.file && from <= save.to && save.from <= to)
      .map((rename) => [...save.tasks, ...rename.tasks]),
  );
  return { count: pairs.length, tasks: new Set(pairs.flat()) };
}
