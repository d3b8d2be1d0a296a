// How far the weekly review has got, which outlasts the page so that it can be taken up again.
import { sortEarliestFirst } from '../../shared/collections.ts';
import { daysBetween } from '../../shared/days.ts';
import { stored } from '../ui/stored.ts';
import type { Vault } from '../vault/items.ts';
import { byTitle, needsReviewOn } from '../vault/lookups.ts';

export const STEPS = {
  inbox: 'Inbox',
  waiting: 'Waiting',
  projects: 'Projects',
  actions: 'Action lists',
  agents: 'Agent work',
  someday: 'Someday',
  goals: 'Goals',
  brief: 'Brief',
};

export type StepName = keyof typeof STEPS;
export const STEP_NAMES = Object.keys(STEPS) as StepName[];

export interface Progress {
  /** Of the vault, and the day, on which it was begun. */
  root?: string;
  begun?: string;
  step: StepName;
  /** The project that was last shown. */
  project?: string;
  /** The projects that were due when it began, stalest first. Fixed, so that "4 of 11" holds still. */
  queue: string[];
  finished: StepName[];
}

export const NOT_BEGUN: Progress = { step: 'inbox', queue: [], finished: [] };

export const useProgress = stored('review', NOT_BEGUN);

/** One that was left for a whole interval is stale. Projects that have come due meanwhile join the end of the queue. */
export function takenUp(progress: Progress, vault: Vault, today: string): Progress {
  const isUnderWay =
    progress.root === vault.root && progress.begun && daysBetween(progress.begun, today) < vault.reviewDays;
  const base = isUnderWay ? progress : { ...NOT_BEGUN, root: vault.root, begun: today };
  const due = sortEarliestFirst(
    byTitle(vault.projects).filter(needsReviewOn(today, vault)),
    ({ last_reviewed }) => last_reviewed,
  );
  return { ...base, queue: [...new Set([...base.queue, ...due.map(({ filename }) => filename)])] };
}
