// In a store that several machines share, a run can continue only on the machine that has its files.

import fs from 'node:fs';
import { listChildren } from '../../../shared/run/children.ts';
import type { NewEvent } from '../../../shared/run/events.ts';
import { ANY_WORKER, type Machine } from '../../../shared/run/sharing.ts';
import { ignoreMissing } from '../../platform/files/read.ts';
import type { Home } from '../../platform/system/home.ts';
import { getRunFolders } from '../../platform/system/run-folders.ts';
import type { Run } from '../engine/run/run.ts';
import { getRunMachine } from '../engine/run/run.ts';

/** The machine that a run cannot go on without. */
export function getRequiredMachine(run: Run): Machine | undefined {
  const { record, state } = run;
  const canMove = record.worker && !record.worktree && !state.keepsFiles && listChildren(state).length === 0;
  return canMove ? undefined : getRunMachine(run);
}

export const isThisMachine = ({ machine }: { machine?: Machine }, other: Machine | undefined): boolean =>
  !other || other.id === machine?.id;

/** Leaves a run to the workers that can take it, or else to the machine that it was started on. */
export const createReleaseEvent = (run: Run): NewEvent => ({
  type: 'workflow_released',
  data: run.record.worker ? { job: getRequiredMachine(run)?.id ?? ANY_WORKER } : {},
});

/** Marks a worker's run as having files on this machine. It is stored before any event that relies on them. */
export function listFilesKeptEvents(home: Home, { record, state }: Run): NewEvent[] {
  if (!record.worker || state.keepsFiles) return [];
  const { artifacts, own } = getRunFolders(home, record.id);
  return [artifacts, own].some((folder) => ignoreMissing(() => fs.readdirSync(folder))?.length)
    ? [{ type: 'files_kept', data: {} }]
    : [];
}
