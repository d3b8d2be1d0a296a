// Where a run stands, for a terminal. A gate comes with its evidence, so that nobody approves what they have not seen.

import { messageOf } from '../../../shared/errors.ts';
import { summaryOfChanges } from '../../../shared/run/changes.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { evidenceFor } from '../../runs/index.ts';
import { indented } from '../text.ts';
import type { Session } from './session.ts';
import { describeStop, MARKS } from './words.ts';

async function evidenceText({ runs }: Session, runId: string, nodeId: string, message: string): Promise<string> {
  const { plan, checks, changes, changesProblem } = await evidenceFor(runs, runId, nodeId);
  // A terminal is read from its end, so the newest word goes last, beside the question.
  const unquoted = plan.filter(({ text }) => !message.includes(text.trim())).reverse();
  const failed = checks.filter(({ state }) => state === 'failed');
  return [
    ...unquoted.map(({ title, text }) => `${title}:\n${indented(text)}`),
    ...failed.map((check) => `${MARKS.failed} ${check.nodeId} failed:\n${indented(check.error ?? check.output)}`),
    ...(changes?.fileCount ? [`${summaryOfChanges(changes)}. Read them with: tarmac workflow diff ${runId}`] : []),
    ...(changesProblem ? [`The changes could not be read: ${changesProblem}`] : []),
  ].join('\n\n');
}

export async function stopInWords(session: Session, run: RunView): Promise<string> {
  const { json, store } = session.options;
  const evidence = new Map<string, string>();
  for (const { nodeId, kind, message } of json ? [] : run.approvals) {
    if (kind === 'gate') evidence.set(nodeId, await evidenceText(session, run.runId, nodeId, message).catch(messageOf));
  }
  return describeStop(run, store, evidence);
}
