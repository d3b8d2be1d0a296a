import type { RunSummary } from '../../shared/run/view.ts';

export const needsPerson = ({ status, approvals }: RunSummary): boolean =>
  approvals.length > 0 || status === 'failed' || status === 'interrupted';

export const isLive = ({ status }: RunSummary): boolean => ['pending', 'running', 'paused'].includes(status);

/** "build 3/5", for a run that is at work. */
export function currentStep({ status, nodes, approvals }: RunSummary): string | undefined {
  const steps = Object.entries(nodes);
  const running = steps.find(([, { state }]) => state === 'running');
  if (status !== 'running' || approvals.length > 0 || !running) return undefined;
  const settled = steps.filter(([, { state }]) => ['completed', 'failed', 'skipped'].includes(state));
  return `${running[0]} ${settled.length + 1}/${steps.length}`;
}

export const startedBy = ({ origin }: RunSummary): string => (origin.startedBy === 'person' ? 'you' : origin.startedBy);
