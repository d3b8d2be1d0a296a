// What a run that has ended leaves behind, read from its files or, on another machine, from its note.

import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../../shared/errors.ts';
import type { IgnoredFiles } from '../../../shared/operations/landing.ts';
import type { Changes } from '../../../shared/run/changes.ts';
import { ignoreMissing } from '../../platform/files/read.ts';
import type { Home } from '../../platform/system/home.ts';
import { getRunFolders } from '../../platform/system/run-folders.ts';
import { hasUnmergedWork, hasWorktree, listIgnoredFiles, type Run, readChanges } from '../../workflows/index.ts';

export const RESULTS_NOTE = 'remains';

export interface RunResults {
  changes?: Changes;
  changesProblem?: string;
  /** Only for a worktree in which nothing else changed. */
  ignored?: IgnoredFiles;
  /** The artifacts, and the run's own folder. A subfolder's name ends in a slash. */
  folders: { folder: string; names: string[] }[];
}

function listOutputFolders(home: Home, runId: string): RunResults['folders'] {
  const { artifacts, own } = getRunFolders(home, runId);
  return [artifacts, own].flatMap((folder) => {
    const entries = ignoreMissing(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
    const names = entries.map((entry) => entry.name + (entry.isDirectory() ? path.sep : '')).sort();
    return names.length > 0 ? { folder, names } : [];
  });
}

export async function readRunResults(home: Home, run: Run, patches = false): Promise<RunResults> {
  const { record, remoteMachine } = run;
  if (remoteMachine)
    return (
      ((await remoteMachine.note(RESULTS_NOTE)) as RunResults | undefined) ?? {
        folders: [],
        changesProblem: `they are on ${remoteMachine.host}`,
      }
    );
  const folders = listOutputFolders(home, record.id);
  // Whatever differs in the user's folder after a run that only reads is the user's own.
  if (!record.worktree && record.workflow.mutates_checkout === false) return { folders };
  try {
    const changes = await readChanges(home, run, 'start', patches);
    const ignored = hasWorktree(record) && !changes?.fileCount ? await listIgnoredFiles(home, record) : undefined;
    return { folders, changes, ignored };
  } catch (error) {
    return { folders, changesProblem: messageOf(error) };
  }
}

/** Whether a run's worktree has work that is neither merged nor discarded. True if that cannot be determined. */
export async function hasUnlandedWork(home: Home, run: Run): Promise<boolean> {
  if (!run.remoteMachine) return hasUnmergedWork(home, run);
  return (await readRunResults(home, run)).changes?.fileCount !== 0;
}
