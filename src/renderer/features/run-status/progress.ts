import { pluralize } from '../../../shared/format-text.ts';
import { links } from '../../../shared/links.ts';
import { getDescriptor } from '../../../shared/run/kinds/node.ts';
import { SCHEDULE } from '../../../shared/run/starters.ts';
import type { NodeKind, RunSummary } from '../../../shared/run/view.ts';

export const needsPerson = ({ status, approvals }: RunSummary): boolean =>
  approvals.length > 0 || status === 'failed' || status === 'interrupted';

export const isLive = ({ status }: RunSummary): boolean => ['pending', 'running', 'paused'].includes(status);

/** "build 3/5", for a run that is at work. */
export function describeCurrentStep({ status, nodes, approvals }: RunSummary): string | undefined {
  const steps = Object.entries(nodes);
  const running = steps.findLast(([, { state }]) => state === 'running');
  if (status !== 'running' || approvals.length > 0 || !running) return undefined;
  const settled = steps.filter(([, { state }]) => ['completed', 'failed', 'skipped'].includes(state));
  return `${stepName(running[0])} ${settled.length + 1}/${steps.length}`;
}

export const describeStarter = ({ origin: { startedBy } }: RunSummary): string =>
  startedBy === 'person' ? 'you' : startedBy === SCHEDULE ? 'a schedule' : startedBy;

/** A step's own name, without the groups, includes and child runs that it is in. */
export const stepName = (id: string): string => id.split(/\.|__|\//).at(-1) || id;

/** Changes whenever a step ends. Costly queries use it to refetch only then. */
export const getRunRevision = ({ status, landed, nodes }: RunSummary): string =>
  [status, landed, ...Object.values(nodes).map(({ endedAt }) => endedAt)].join();

export const isAgentKind = (kind?: NodeKind): boolean => kind !== undefined && getDescriptor(kind).activity === 'agent';

/** The link to the approval that a run waits at, else to the run. */
export const getRunLink = ({ runId, approvals: [approval] }: RunSummary): string =>
  approval ? links.approval({ ...approval, runId }) : links.run(runId);

/** "2 commits", "1 uncommitted file". */
export const listUnmerged = ({ commits, files }: { commits: number; files: number }): string[] => [
  ...(commits > 0 ? [pluralize(commits, 'commit')] : []),
  ...(files > 0 ? [pluralize(files, 'uncommitted file')] : []),
];
