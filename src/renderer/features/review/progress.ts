// How far the weekly review has got. It is stored, so that the review can be resumed after a reload.

import { daysBetween } from '../../../shared/days.ts';
import { isOpenProject, selectForReview } from '../../../shared/vault/rules.ts';
import type { VaultSnapshot } from '../../data/vault/items.ts';
import { sortByTitle } from '../../data/vault/lookups.ts';
import { createPersistedStore } from '../../ui/state/persisted-store.ts';

export const REVIEW_STEPS = {
  inbox: 'Inbox',
  waiting: 'Waiting',
  projects: 'Projects',
  actions: 'Action lists',
  agents: 'Agent work',
  someday: 'Someday',
  goals: 'Goals',
  brief: 'Brief',
};

export type ReviewStepName = keyof typeof REVIEW_STEPS;
export const STEP_NAMES = Object.keys(REVIEW_STEPS) as ReviewStepName[];

export interface ReviewProgress {
  /** The vault in which it was begun, and the day. */
  root?: string;
  begun?: string;
  step: ReviewStepName;
  /** The project that was last shown. */
  project?: string;
  /** The projects that were due when it began, stalest first. Fixed, so that "4 of 11" holds still. */
  queue: string[];
  finished: ReviewStepName[];
}

export const INITIAL_PROGRESS: ReviewProgress = { step: 'inbox', queue: [], finished: [] };

export const useReviewProgress = createPersistedStore('review', INITIAL_PROGRESS);

/** A review left for a whole interval starts over. Projects that have come due meanwhile join the end of the queue. */
export function resumeProgress(progress: ReviewProgress, vault: VaultSnapshot, today: string): ReviewProgress {
  const isUnderWay =
    progress.root === vault.root && progress.begun && daysBetween(progress.begun, today) < vault.reviewDays;
  const base = isUnderWay ? progress : { ...INITIAL_PROGRESS, root: vault.root, begun: today };
  const due = selectForReview(sortByTitle(vault.projects).filter(isOpenProject), today, vault.reviewDays);
  return { ...base, queue: [...new Set([...base.queue, ...due.map(({ filename }) => filename)])] };
}
