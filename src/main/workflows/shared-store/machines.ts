// Where a run may go on, in a store that several machines share: only where its files are.

import fs from 'node:fs';
import { childrenOf } from '../../../shared/run/children.ts';
import { ANY_WORKER, type Machine } from '../../../shared/run/custody.ts';
import type { NewEvent } from '../../../shared/run/events.ts';
import { ignoreMissing } from '../../platform/files/read.ts';
import type { Home } from '../../platform/system/home.ts';
import type { Run } from '../engine/run/run.ts';
import { machineOfRun } from '../engine/run/run.ts';
import { foldersOf } from '../engine/workspace/workspace.ts';

/** The machine that a run cannot go on without. */
export function boundTo(run: Run): Machine | undefined {
  const { record, state } = run;
  const travels = record.worker && !record.worktree && !state.keepsFiles && childrenOf(state).length === 0;
  return travels ? undefined : machineOfRun(run);
}

export const isOurs = ({ machine }: { machine?: Machine }, theirs: Machine | undefined): boolean =>
  !theirs || theirs.id === machine?.id;

/** Leaves a run to the workers that can take it, or else to the machine that it was started on. */
export const release = (run: Run): NewEvent => ({
  type: 'workflow_released',
  data: run.record.worker ? { job: boundTo(run)?.id ?? ANY_WORKER } : {},
});

/** Stored ahead of whatever rests on those files, so that the run never moves away from them. */
export function filesKept(home: Home, { record, state }: Run): NewEvent[] {
  if (!record.worker || state.keepsFiles) return [];
  const { artifacts, own } = foldersOf(home, record.id);
  return [artifacts, own].some((folder) => ignoreMissing(() => fs.readdirSync(folder))?.length)
    ? [{ type: 'files_kept', data: {} }]
    : [];
}
