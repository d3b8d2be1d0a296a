import type { Run, RunStore } from '../../workflows/index.ts';
import type { RunsContext } from '../context/context.ts';
import { getGateNoteName, readGateFiles } from './gate-files.ts';
import { RESULTS_NOTE, readRunResults } from './run-results.ts';

/** Leaves in a shared store what other machines need of a run's files: to judge a gate, or to report on its end. */
export async function publishNote(runs: RunsContext, store: RunStore, run: Run, gate?: string): Promise<void> {
  const note =
    gate === undefined ? await readRunResults(runs.home, run, true) : await readGateFiles(runs, { run, nodeId: gate });
  await store.writeNote(run.record.id, gate === undefined ? RESULTS_NOTE : getGateNoteName(gate), note);
}
