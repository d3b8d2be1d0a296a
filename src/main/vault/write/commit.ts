// Writes several files as one. A journal outside the vault lets the next lock holder finish what a crash cut short.
import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../../platform/files.ts';
import { isSameStamp, statOf } from '../catalog/source.ts';
import { Draft, entryAt } from './draft.ts';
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
} from './step.ts';

// The journal is the steps on one line, then this once all of them are staged.
const STAGED = '\nstaged';

/** Gives false, with nothing changed, if another program wrote to one of the files after it was read. */
export function commit(journal: string, drafts: readonly Draft[]): boolean {
  const work = drafts.map((draft, position) => ({ draft, step: planStep(draft, position) }));
  const steps = work.map(({ step }) => step);
  if (steps.length === 0) return true;
  const hasParts = steps.length > 1 || steps.some(({ change }) => change.movedTo);
  fs.mkdirSync(path.dirname(journal), { recursive: true, mode: 0o700 });

  const installed: typeof work = [];
  try {
    fs.writeFileSync(journal, JSON.stringify(steps));
    for (const { step, draft } of work) stage(step, draft);
    if (hasParts) fs.appendFileSync(journal, STAGED, { flush: true });
    if (!steps.every(isUndisturbed)) {
      abandon(journal, steps);
      return false;
    }
    for (const item of work) {
      install(item.step);
      if (installed.push(item) === 1 && hasParts) flushFolder(item.step);
      finishMove(item.step);
    }
  } catch (error) {
    for (const { step, draft } of installed.reverse()) uninstall(step, draft);
    abandon(journal, steps);
    throw error;
  }
  try {
    fs.unlinkSync(journal);
  } catch {
    // The edit has landed, so it must not be reported as failed. Recovery will find nothing left to do.
  }
  return true;
}

function abandon(journal: string, steps: readonly Step[]): void {
  // Recovery takes a missing temporary file for an installed one, so the mark goes before they do.
  unlessMissing(() => fs.truncateSync(journal, Buffer.byteLength(JSON.stringify(steps))));
  steps.forEach(discardTemp);
  fs.rmSync(journal, { force: true });
}

/** Finishes an edit that had begun to land, and drops one that had not. In doubt it leaves a line in both places. */
export function recover(journal: string): void {
  const text = unlessMissing(() => fs.readFileSync(journal, 'utf8'));
  if (text === undefined) return;
  const isStaged = text.endsWith(STAGED);
  let steps: Step[] = [];
  try {
    steps = JSON.parse(text.split('\n')[0] ?? '');
    if (isStaged && steps[0] && !entryAt(steps[0].temp)) steps.every(finish);
  } catch {
    // A journal cut short had staged nothing, and a file that can no longer be edited is best left as it is.
  }
  steps.forEach(discardTemp);
  fs.unlinkSync(journal);
}

/** Whether the step is now done. The user may have edited its file since the crash. */
function finish(step: Step): boolean {
  const { change, target, temp, stamp } = step;
  if (!entryAt(temp)) {
    if (change.isDeleted) return true;
    const landed = new Draft(target);
    if (!reversal(landed.lines, change.hunks, landed.frontMatter.lineCount)) return false;
    const isOldPlaceAsItWas = entryAt(change.path)?.isSymbolicLink() || isSameStamp(stamp, statOf(change.path));
    if (isOldPlaceAsItWas) finishMove(step);
    return true;
  }
  if (change.movedTo && entryAt(change.movedTo)) return false;
  const draft = new Draft(change.path, { template: change.template });
  const splices = reversal(draft.lines, change.hunks.map(beforeItWasMade), draft.frontMatter.lineCount);
  if (!splices) return false;
  for (const splice of splices) draft.spliceRaw(splice);
  const again = { ...step, change: { ...change, isDeleted: change.isDeleted && isUndisturbed(step) } };
  stage(again, draft);
  install(again);
  finishMove(again);
  return true;
}
