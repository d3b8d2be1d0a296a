// Writes several files as one. A journal outside the vault lets the next lock holder finish what a crash cut short.
import fs from 'node:fs';
import path from 'node:path';
import { retryRefusedRename } from '../../platform/files/atomic-file.ts';
import { assertReadableVersion } from '../../platform/files/format-version.ts';
import { ignoreMissing } from '../../platform/files/read.ts';
import { isBeingSaved, waitForSave } from '../catalog/saving.ts';
import { stampOf, statOf } from '../catalog/source.ts';
import { Draft, entryAt, type Opening } from './draft.ts';
import { beforeItWasMade, reversal } from './hunks.ts';
import {
  discardTemp,
  finishMove,
  flushFolder,
  install,
  isUndisturbed,
  planStep,
  type Step,
  stage,
  uninstall,
  wouldDropSave,
} from './step.ts';

const JOURNAL_VERSION = 1;

// The journal is its plan on one line, then this once all of the steps are staged.
const STAGED = '\nstaged';

const planLine = (steps: readonly Step[]) => JSON.stringify({ version: JOURNAL_VERSION, steps });

function planIn(journalText: string): { version?: number; steps?: Step[] } {
  try {
    return JSON.parse(journalText.split('\n')[0] ?? '');
  } catch {
    // A journal cut short had staged nothing.
    return {};
  }
}

const MOST_RESTAGINGS = 5;

interface Staged {
  step: Step;
  draft: Draft;
}

interface Installed extends Staged {
  stats?: fs.Stats;
}

async function everyInTurn<Item>(items: readonly Item[], passes: (item: Item) => Promise<boolean>): Promise<boolean> {
  for (const item of items) if (!(await passes(item))) return false;
  return true;
}

/** Gives false, with nothing changed, if another program wrote to one of the files after it was read. */
export async function commit(journal: string, drafts: readonly Draft[]): Promise<boolean> {
  const work = drafts.map((draft, position) => ({ draft, step: planStep(draft, position) }));
  const steps = work.map(({ step }) => step);
  if (steps.length === 0) return true;
  const hasParts = steps.length > 1 || steps.some(({ change }) => change.movedTo);
  fs.mkdirSync(path.dirname(journal), { recursive: true, mode: 0o700 });

  const installed: Installed[] = [];
  async function land(planned: Staged): Promise<boolean> {
    const staged = await installUpToDate(planned);
    if (!staged) return false;
    installed.push(staged);
    if (installed.length === 1 && hasParts) flushFolder(staged.step);
    if (wouldDropSave(staged.step)) return false;
    finishMove(staged.step);
    return true;
  }

  let hasLanded = false;
  try {
    fs.writeFileSync(journal, planLine(steps));
    for (const { step, draft } of work) await stage(step, draft);
    if (hasParts) fs.appendFileSync(journal, STAGED, { flush: true });
    hasLanded = steps.every(isUndisturbed) && (await everyInTurn(work, land));
  } finally {
    if (!hasLanded) {
      for (const { step, draft, stats } of installed.reverse()) await uninstall(step, draft, stats);
      abandon(journal, steps);
    }
  }
  if (!hasLanded) return false;
  try {
    fs.unlinkSync(journal);
  } catch {
    // The edit has landed, so it must not be reported as failed. Recovery will find nothing left to do.
  }
  return true;
}

async function draftAfterAnySave(file: string, opening?: Opening): Promise<Draft> {
  const draft = new Draft(file, opening);
  return isBeingSaved(draft.stats) && (await waitForSave(file)) ? draftAfterAnySave(file, opening) : draft;
}

/** Stages the step on its file as it is now. Undefined if its own lines have changed, or its new place is taken. */
async function restage(step: Step): Promise<Staged | undefined> {
  const { change } = step;
  if (change.movedTo && entryAt(change.movedTo)) return undefined;
  const draft = await draftAfterAnySave(change.path, { template: change.template });
  const splices = reversal(draft.lines, change.hunks.map(beforeItWasMade), draft.frontMatter.lineCount);
  if (!splices) return undefined;
  for (const splice of splices) draft.spliceRaw(splice);
  const isDeleted = change.isDeleted && isUndisturbed(step);
  const again = { ...step, change: { ...change, isDeleted }, stamp: draft.stats && stampOf(draft.stats) };
  await stage(again, draft);
  return { step: again, draft };
}

/** Takes a last look before each try at the rename: an editor may have saved the file in the meantime. */
function installUpToDate(planned: Staged | undefined): Promise<Installed | undefined> {
  let staged = planned;
  return retryRefusedRename(async () => {
    for (let restagings = 0; staged && !isUndisturbed(staged.step); restagings++)
      staged = restagings < MOST_RESTAGINGS ? await restage(staged.step) : undefined;
    if (!staged) return undefined;
    install(staged.step);
    return { ...staged, stats: statOf(staged.step.target) };
  });
}

function abandon(journal: string, steps: readonly Step[]): void {
  // Recovery takes a missing temporary file for an installed one, so the mark goes before they do.
  ignoreMissing(() => fs.truncateSync(journal, Buffer.byteLength(planLine(steps))));
  steps.forEach(discardTemp);
  fs.rmSync(journal, { force: true });
}

/** Finishes an edit that had begun to land, and drops one that had not. In doubt it leaves a line in both places. */
export async function recover(journal: string): Promise<void> {
  const text = ignoreMissing(() => fs.readFileSync(journal, 'utf8'));
  if (text === undefined) return;
  const isStaged = text.endsWith(STAGED);
  const { version = JOURNAL_VERSION, steps = [] } = planIn(text);
  assertReadableVersion(`The journal of an unfinished edit, ${journal},`, version, JOURNAL_VERSION);
  try {
    if (isStaged && steps[0] && !entryAt(steps[0].temp)) await everyInTurn(steps, finish);
  } catch {
    // A file that can no longer be edited is best left as it is.
  }
  steps.forEach(discardTemp);
  fs.unlinkSync(journal);
}

/** Whether the step is now done. The user may have edited its file since the crash. */
async function finish(step: Step): Promise<boolean> {
  const { change, target, temp } = step;
  if (entryAt(temp)) {
    const staged = await installUpToDate(await restage(step));
    if (!staged) return false;
    finishMove(staged.step);
    return true;
  }
  if (change.isDeleted) return true;
  const landed = await draftAfterAnySave(target);
  if (!reversal(landed.lines, change.hunks, landed.frontMatter.lineCount)) return false;
  if (entryAt(change.path) && !wouldDropSave(step)) finishMove(step);
  return true;
}
