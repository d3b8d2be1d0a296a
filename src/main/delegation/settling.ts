// What happens to a handed-off action as its run starts and ends. Every step can be repeated after a crash.

import { localDay } from '../../shared/days.ts';
import { TarmacError } from '../../shared/errors.ts';
import type { HandedAction } from '../../shared/run/origin.ts';
import type { Action } from '../../shared/vault/action.ts';
import { parseLine } from '../../shared/vault/line.ts';
import { getReportPath, renderRunReport, wasEdited } from '../briefs/index.ts';
import { digest } from '../platform/files/digest.ts';
import type { Clock } from '../platform/system/clock.ts';
import type { Home } from '../platform/system/home.ts';
import { hasUnlandedWork, type Runs } from '../runs/index.ts';
import type { Vault } from '../vault/index.ts';
import type { Run, RunRecord } from '../workflows/index.ts';

export interface HandOffContext {
  home: Home;
  clock: Clock;
  /** The vault that the action is in. */
  vault: Vault;
  action: HandedAction;
}

const hasCode = (error: unknown, ...codes: string[]) => error instanceof TarmacError && codes.includes(error.code);

/** Moves the action to Waiting if a crash kept it from getting there. Returns a reason to cancel if the action is gone. */
export async function ensureActionInWaiting(
  { vault, action }: HandOffContext,
  { id }: RunRecord,
): Promise<string | undefined> {
  if (await vault.handOffs.findByRun(id)) return undefined;
  try {
    await vault.handOffs.moveToWaiting(action.id, id);
    return undefined;
  } catch (error) {
    if (!hasCode(error, 'line_changed', 'not_found', 'conflict')) throw error;
    return 'Its action was ticked, removed or changed before the run could start';
  }
}

/** The release that made the hand-off may have known fewer fields than this one, and stored some as part of the text. */
export function isSameText(stored: string, { text, date }: Action): boolean {
  const reread = parseLine(stored, () => false);
  // A date that leads the stored text is the line's own only if the line has that date.
  return stored === text || (reread.date === date ? reread.text : [reread.date, reread.text].join(' ').trim()) === text;
}

/** Why a run that completed does not tick its action. */
function findReasonNotToTick({ state }: Run, action: HandedAction, line: Action): string | undefined {
  if (!action.completeOnSuccess) return 'it was handed off without ticking on success';
  if (!isSameText(action.text, line)) return 'its text was edited while the run was under way';
  if (state.outcome === 'failed') return 'the workflow gave its outcome as failed';
  return [...state.nodes.values()].some(({ cutShort }) => cutShort)
    ? 'an agent was cut short by its idle_timeout'
    : undefined;
}

const describeReturn = (reason: string) => `The action went back to its list unticked, because ${reason}.`;

/** Returns the report's path. A version that a person has edited is kept beside it. */
async function fileReport({ vault: { documents } }: HandOffContext, run: Run, runs: Runs, reason: string | undefined) {
  const relativePath = getReportPath(run.record);
  const earlier = await documents.read(relativePath).catch(() => undefined);
  if (earlier && wasEdited(earlier)) {
    const copy = relativePath.replace(/\.md$/, `-edited-${digest(earlier.text).slice(0, 6)}.md`);
    await documents.write(copy, earlier.text);
  }
  return documents.write(relativePath, await renderRunReport(runs, run, reason && describeReturn(reason)));
}

/** Files and links the report, then moves the line. Returns the report's path. */
async function fileReportAndUpdateAction(handOff: HandOffContext, run: Run, runs: Runs): Promise<string> {
  const { clock, vault, action } = handOff;
  const { record, state } = run;
  const { handOffs, documents } = vault;
  const relativePath = getReportPath(record);

  const line = await handOffs.findByRun(record.id);
  const reason = line && state.status === 'completed' ? findReasonNotToTick(run, action, line) : undefined;
  // If an earlier try got as far as moving the line, its report holds the reason, which cannot be worked out again.
  const earlier = line ? undefined : await documents.read(relativePath).catch(() => undefined);
  const report =
    earlier && earlier.fields.ended === state.endedAt ? earlier.path : await fileReport(handOff, run, runs, reason);
  if (action.project)
    await vault.linkReport(action.project.filename, { relativePath, text: action.text, date: localDay(clock.now()) });

  if (state.status === 'failed') return report;
  if (state.status === 'completed' && !reason) {
    try {
      await handOffs.complete(record.id, action);
      return report;
    } catch (error) {
      if (!hasCode(error, 'blocked')) throw error;
      await fileReport(handOff, run, runs, 'it has an open sub-task');
    }
  }
  await handOffs.returnToList(record.id, action);
  return report;
}

/** Keeps one open action for each branch, a child's too, for as long as it holds finished work that is not landed. */
async function updateReviewActions(
  { home, vault: { handOffs }, action }: HandOffContext,
  root: Run,
  runs: Runs,
): Promise<void> {
  const { record, state } = root;
  if (state.status !== 'completed') return;
  const own = record.worktree ? [{ run: root, branch: record.worktree.branch }] : [];
  for (const { run, branch } of [...own, ...(await runs.listChildWork(root))]) {
    if (run.state.landed) await handOffs.completeReviewAction(branch);
    // Landing one branch must not bring back the follow-up of another, which the person has ticked or removed.
    else if (!state.settledBeforeLanding && (await hasUnlandedWork(home, run)))
      await handOffs.addReviewAction(branch, action, action.project?.filename);
  }
}

/** When the run ends, and again when its work or a child's is merged or discarded. Returns the report's path. */
export async function settleHandOff(handOff: HandOffContext, run: Run, runs: Runs): Promise<string> {
  const { settledBeforeLanding, report: filed } = run.state;
  const report = settledBeforeLanding && filed ? filed : await fileReportAndUpdateAction(handOff, run, runs);
  await updateReviewActions(handOff, run, runs);
  return report;
}
