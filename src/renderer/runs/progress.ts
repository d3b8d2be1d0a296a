import { SCHEDULE } from '../../shared/run/starters.ts';
import type { RunSummary } from '../../shared/run/view.ts';

export const needsPerson = ({ status, approvals }: RunSummary): boolean =>
  approvals.length > 0 || status === 'failed' || status === 'interrupted';

export const isLive = ({ status }: RunSummary): boolean => ['pending', 'running', 'paused'].includes(status);

/** "build 3/5", for a run that is at work. */
export function currentStep({ status, nodes, approvals }: RunSummary): string | undefined {
  const steps = Object.entries(nodes);
  const running = steps.findLast(([, { state }]) => state === 'running');
  if (status !== 'running' || approvals.length > 0 || !running) return undefined;
  const settled = steps.filter(([, { state }]) => ['completed', 'failed', 'skipped'].includes(state));
  return `${stepName(running[0])} ${settled.length + 1}/${steps.length}`;
}

export const startedBy = ({ origin: { startedBy } }: RunSummary): string =>
  startedBy === 'person' ? 'you' : startedBy === SCHEDULE ? 'a schedule' : startedBy;

/** A step's own name, without the groups, includes and child runs that it is in. */
export const stepName = (id: string): string => id.split(/\.|__|\//).at(-1) || id;

/** Changes when a step ends, which is when what is costly to read is worth reading again. */
export const standingOf = ({ status, landed, nodes }: RunSummary): string =>
  [status, landed, ...Object.values(nodes).map(({ endedAt }) => endedAt)].join();
