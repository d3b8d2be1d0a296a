// Writes several files as one. A journal outside the vault lets the next lock holder finish what a crash cut short.
import fs from 'node:fs';
import path from 'node:path';
import { retryRefusedRename } from '../../platform/files/atomic-file.ts';
import { assertReadableVersion } from '../../platform/files/format-version.ts';
import { ignoreMissing } from '../../platform/files/read.ts';
import { toStamp, tryStat } from '../catalog/file-content.ts';
import { isBeingSaved, waitForSave } from '../catalog/saving.ts';
import { type DraftOptions, FileDraft, tryLstat } from './draft.ts';
import {
  discardTemp,
  type FileWrite,
  finishMove,
  flushFolder,
  installWrite,
  isUnchangedOnDisk,
  planFileWrite,
  rollBackWrite,
  stageWrite,
  wouldDropSave,
} from './file-write.ts';
import { invertHunk, planHunkReversal } from './hunks.ts';

const JOURNAL_VERSION = 1;

// The journal is its plan on one line, then this once all of the steps are staged.
const STAGED = '\nstaged';

const journalPlanLine = (steps: readonly FileWrite[]) => JSON.stringify({ version: JOURNAL_VERSION, steps });

function parseJournal(journalText: string): { version?: number; steps?: FileWrite[] } {
  try {
    return JSON.parse(journalText.split('\n')[0] ?? '');
  } catch {
    // A journal cut short had staged nothing.
    return {};
  }
}

const MAX_RESTAGINGS = 5;

interface StagedWrite {
  step: FileWrite;
  draft: FileDraft;
}

interface InstalledWrite extends StagedWrite {
  stats?: fs.Stats;
}

async function everyInSequence<Item>(
  items: readonly Item[],
  passes: (item: Item) => Promise<boolean>,
): Promise<boolean> {
  for (const item of items) if (!(await passes(item))) return false;
  return true;
}

/** Returns false, with nothing changed, if another program wrote to one of the files after it was read. */
export async function commitDrafts(journal: string, drafts: readonly FileDraft[]): Promise<boolean> {
  const work = drafts.map((draft, position) => ({ draft, step: planFileWrite(draft, position) }));
  const steps = work.map(({ step }) => step);
  if (steps.length === 0) return true;
  const needsRecoveryMark = steps.length > 1 || steps.some(({ change }) => change.movedTo);
  fs.mkdirSync(path.dirname(journal), { recursive: true, mode: 0o700 });

  const installed: InstalledWrite[] = [];
  async function installPlanned(planned: StagedWrite): Promise<boolean> {
    const staged = await installUpToDate(planned);
    if (!staged) return false;
    installed.push(staged);
    if (installed.length === 1 && needsRecoveryMark) flushFolder(staged.step);
    if (wouldDropSave(staged.step)) return false;
    finishMove(staged.step);
    return true;
  }

  let isCommitted = false;
  try {
    fs.writeFileSync(journal, journalPlanLine(steps));
    for (const { step, draft } of work) await stageWrite(step, draft);
    if (needsRecoveryMark) fs.appendFileSync(journal, STAGED, { flush: true });
    isCommitted = steps.every(isUnchangedOnDisk) && (await everyInSequence(work, installPlanned));
  } finally {
    if (!isCommitted) {
      for (const { step, draft, stats } of installed.reverse()) await rollBackWrite(step, draft, stats);
      abandonJournal(journal, steps);
    }
  }
  if (!isCommitted) return false;
  try {
    fs.unlinkSync(journal);
  } catch {
    // The edit has landed, so it must not be reported as failed. Recovery will find nothing left to do.
  }
  return true;
}

async function openAfterAnySave(file: string, opening?: DraftOptions): Promise<FileDraft> {
  const draft = new FileDraft(file, opening);
  return isBeingSaved(draft.stats) && (await waitForSave(file)) ? openAfterAnySave(file, opening) : draft;
}

/** Stages the step on its file as it is now. Undefined if its own lines have changed, or its new place is taken. */
async function restage(step: FileWrite): Promise<StagedWrite | undefined> {
  const { change } = step;
  if (change.movedTo && tryLstat(change.movedTo)) return undefined;
  const draft = await openAfterAnySave(change.path, { template: change.template });
  const splices = planHunkReversal(draft.lines, change.hunks.map(invertHunk), draft.frontMatter.lineCount);
  if (!splices) return undefined;
  for (const splice of splices) draft.spliceRaw(splice);
  const isDeleted = change.isDeleted && isUnchangedOnDisk(step);
  const again = { ...step, change: { ...change, isDeleted }, stamp: draft.stats && toStamp(draft.stats) };
  await stageWrite(again, draft);
  return { step: again, draft };
}

/** Takes a last look before each try at the rename: an editor may have saved the file in the meantime. */
function installUpToDate(planned: StagedWrite | undefined): Promise<InstalledWrite | undefined> {
  let staged = planned;
  return retryRefusedRename(async () => {
    for (let restagings = 0; staged && !isUnchangedOnDisk(staged.step); restagings++)
      staged = restagings < MAX_RESTAGINGS ? await restage(staged.step) : undefined;
    if (!staged) return undefined;
    installWrite(staged.step);
    return { ...staged, stats: tryStat(staged.step.target) };
  });
}

function abandonJournal(journal: string, steps: readonly FileWrite[]): void {
  // Recovery takes a missing temporary file for an installed one, so the mark goes before they do.
  ignoreMissing(() => fs.truncateSync(journal, Buffer.byteLength(journalPlanLine(steps))));
  steps.forEach(discardTemp);
  fs.rmSync(journal, { force: true });
}

/** Finishes an edit that had begun to land, and drops one that had not. In doubt it leaves a line in both places. */
export async function recoverJournal(journal: string): Promise<void> {
  const text = ignoreMissing(() => fs.readFileSync(journal, 'utf8'));
  if (text === undefined) return;
  const isStaged = text.endsWith(STAGED);
  const { version = JOURNAL_VERSION, steps = [] } = parseJournal(text);
  assertReadableVersion(`The journal of an unfinished edit, ${journal},`, version, JOURNAL_VERSION);
  try {
    if (isStaged && steps[0] && !tryLstat(steps[0].temp)) await everyInSequence(steps, finishWrite);
  } catch {
    // A file that can no longer be edited is best left as it is.
  }
  steps.forEach(discardTemp);
  fs.unlinkSync(journal);
}

/** Whether the step is now done. The user may have edited its file since the crash. */
async function finishWrite(step: FileWrite): Promise<boolean> {
  const { change, target, temp } = step;
  if (tryLstat(temp)) {
    const staged = await installUpToDate(await restage(step));
    if (!staged) return false;
    finishMove(staged.step);
    return true;
  }
  if (change.isDeleted) return true;
  const landed = await openAfterAnySave(target);
  if (!planHunkReversal(landed.lines, change.hunks, landed.frontMatter.lineCount)) return false;
  if (tryLstat(change.path) && !wouldDropSave(step)) finishMove(step);
  return true;
}
