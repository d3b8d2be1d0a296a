import type { RunSummary } from './view.ts';

/** What a person calls a run: its action, else its workflow. Never its id. */
export const runTitle = ({ origin, workflow }: Pick<RunSummary, 'origin' | 'workflow'>): string =>
  origin.action?.text ?? workflow;
