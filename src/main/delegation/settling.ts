// What happens to a handed-off action as its run starts and ends. Every step can be repeated after a crash.
import fs from 'node:fs/promises';
import { localDay } from '../../shared/days.ts';
import { TarmacError } from '../../shared/errors.ts';
import type { HandedAction } from '../../shared/run/origin.ts';
import type { Action } from '../../shared/vault/action.ts';
import { reportPath, runReport, wasEdited } from '../briefs/index.ts';
import type { Clock } from '../platform/clock.ts';
import { digest } from '../platform/digest.ts';
import type { Home } from '../platform/home.ts';
import type { Vault } from '../vault/index.ts';
import type { Run, RunRecord } from '../workflows/index.ts';

export interface HandOff {
  home: Home;
  clock: Clock;
  /** The vault that the action is in. */
  vault: Vault;
  action: HandedAction;
}

const hasCode = (error: unknown, ...codes: string[]) => error instanceof TarmacError && codes.includes(error.code);

/** Moves the line to Waiting if a crash kept it from getting there. Gives a reason if there is no line to work for. */
export async function admit({ vault, action }: HandOff, { id }: RunRecord): Promise<string | undefined> {
  if (await vault.handOffs.find(id)) return undefined;
  try {
    await vault.handOffs.send(action.id, id);
    return undefined;
  } catch (error) {
    if (!hasCode(error, 'line_changed', 'not_found', 'conflict')) throw error;
    return 'Its action was ticked, removed or changed before the run could start';
  }
}

/** Why a run that completed does not tick its action. */
function doubtAbout({ state }: Run, action: HandedAction, line: Action): string | undefined {
  if (!action.completeOnSuccess) return 'it was handed off without ticking on success';
  if (line.text !== action.text) return 'its text was edited while the run was under way';
  return [...state.nodes.values()].some(({ cutShort }) => cutShort)
    ? 'an agent was cut short by its idle_timeout'
    : undefined;
}

const returnedBecause = (doubt: string) => `The action went back to its list unticked, because ${doubt}.`;

/** Files and links the report, then moves the line. Gives the report's path. */
export async function settle({ home, clock, vault, action }: HandOff, run: Run): Promise<string> {
  const { record, state } = run;
  const { handOffs, documents } = vault;
  const relativePath = reportPath(record);
  const file = (remark?: string) => documents.write(relativePath, runReport(home, run, remark));

  const line = await handOffs.find(record.id);
  const doubt = line && state.status === 'completed' ? doubtAbout(run, action, line) : undefined;
  const earlier = await documents.read(relativePath).catch(() => undefined);
  // If an earlier try got as far as moving the line, its report says why, which can no longer be told.
  const stands = earlier !== undefined && !line && earlier.fields.ended === state.endedAt;
  if (earlier && !stands && wasEdited(earlier)) {
    const copy = relativePath.replace(/\.md$/, `-edited-${digest(earlier.body).slice(0, 6)}.md`);
    await documents.write(copy, await fs.readFile(earlier.path, 'utf8'));
  }
  const report = stands ? earlier.path : await file(doubt && returnedBecause(doubt));
  if (action.project)
    await vault.linkReport(action.project.filename, { relativePath, text: action.text, date: localDay(clock.now()) });

  if (state.status === 'failed') return report;
  if (state.status === 'completed' && !doubt) {
    try {
      await handOffs.complete(record.id, action);
      return report;
    } catch (error) {
      if (!hasCode(error, 'blocked')) throw error;
      await file(returnedBecause('it has an open sub-task'));
    }
  }
  await handOffs.giveBack(record.id, action);
  return report;
}
