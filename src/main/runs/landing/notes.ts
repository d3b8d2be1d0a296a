import type { Run, RunStore } from '../../workflows/index.ts';
import type { Runs } from '../runs.ts';
import { REMAINS_NOTE, remainsOf } from './remains.ts';
import { filesAt, gateNote } from './run-files.ts';

/** Leaves in a shared store what other machines need of a run's files: to judge a gate, or to report on its end. */
export async function leaveNote(runs: Runs, store: RunStore, run: Run, gate?: string): Promise<void> {
  const note = gate === undefined ? await remainsOf(runs.home, run, true) : await filesAt(runs, { run, nodeId: gate });
  await store.writeNote(run.record.id, gate === undefined ? REMAINS_NOTE : gateNote(gate), note);
}
