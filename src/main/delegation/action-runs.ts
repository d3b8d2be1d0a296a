import { TarmacError } from '../../shared/errors.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import type { HandedAction } from '../../shared/run/origin.ts';
import { findBranchToReview } from '../../shared/vault/action.ts';
import type { Runs } from '../runs/index.ts';
import type { Vault } from '../vault/index.ts';
import { isSameText } from './settling.ts';

const MAX_ACTION_RUNS = 20;

export async function listActionRuns(vault: Vault, runs: Runs, id: string): Promise<OutputOf<'list_action_runs'>> {
  const subject = await vault.handOffs.readSubject(id).catch((error) => {
    if (error instanceof TarmacError && (error.code === 'not_found' || error.code === 'line_changed')) return undefined;
    throw error;
  });
  if (!subject) return { runs: [], runToReview: null };
  const { action, project, list } = subject;

  // An id changes when its line is edited or moved, so the text also identifies an action within its project or list.
  const isSameAction = (handed: HandedAction) =>
    handed.id === id ||
    (handed.project?.filename === project?.filename &&
      (project || handed.list === list) &&
      isSameText(handed.text, action));
  const index = await runs.readIndex();
  const topLevel = index.filter(({ parentRunId }) => !parentRunId);
  const current = topLevel.filter(({ runId }) => runId === action.run);
  const earlier = topLevel.filter(
    ({ runId, origin }) => runId !== action.run && origin.action && isSameAction(origin.action),
  );
  const ids = [...current, ...earlier].slice(0, MAX_ACTION_RUNS).map(({ runId }) => runId);

  const branch = findBranchToReview(action.line);
  const toReview = branch ? index.find(({ worktree, landed }) => worktree?.branch === branch && !landed) : undefined;
  return { runs: ids.length > 0 ? await runs.listSummaries({ ids }) : [], runToReview: toReview?.runId ?? null };
}
