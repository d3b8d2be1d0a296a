// What agents did in a period, how long they worked and what they said it cost.

import { formatShortDay } from '../../shared/briefs/items.ts';
import type { OutlineItem } from '../../shared/briefs/outline.ts';
import { groupBy, sum } from '../../shared/collections.ts';
import { localDay } from '../../shared/days.ts';
import { pluralize } from '../../shared/format-text.ts';
import { escapeInline } from '../../shared/markdown.ts';
import type { DoneAction } from '../../shared/operations/briefs.ts';
import { formatDuration } from '../../shared/run/duration.ts';
import type { NodeActivity } from '../../shared/run/kinds/descriptor.ts';
import { getDescriptor } from '../../shared/run/kinds/node.ts';
import type { NodeKind, RunSummary } from '../../shared/run/view.ts';
import { type BriefSources, listRunsByStatus } from './sources.ts';

const getActivity = (kind: NodeKind): NodeActivity => getDescriptor(kind).activity;
/** The time of such a step is a person's, or is counted for other steps. */
const WAITING_ACTIVITIES: NodeActivity[] = ['person', 'other nodes'];

const listSteps = (runs: RunSummary[]) => runs.flatMap(({ nodes }) => Object.values(nodes));

/** `runs` includes their children, whose steps stand for the step that started them. */
function describeEffort(runs: RunSummary[]): string[] {
  const steps = listSteps(runs).filter(({ kind }) => getActivity(kind) !== 'child runs');
  const ms = sum(
    steps.map(({ kind, startedAt, endedAt }) =>
      startedAt && endedAt && !WAITING_ACTIVITIES.includes(getActivity(kind))
        ? Date.parse(endedAt) - Date.parse(startedAt)
        : 0,
    ),
  );
  const cost = sum(steps.map(({ usage }) => usage?.costUsd ?? 0));
  const tokens = sum(steps.map(({ usage }) => usage?.tokens ?? 0));
  const spent = cost > 0 ? `$${cost.toFixed(cost < 0.01 ? 4 : 2)}` : tokens > 0 && pluralize(tokens, 'token');
  return runs.length === 0 ? [] : [formatDuration(ms), ...(spent ? [spent] : [])];
}

export async function summarizeAgentWork(sources: BriefSources, ticked: DoneAction[], since: string, today: string) {
  const ended = await listRunsByStatus(sources, ['completed', 'failed', 'cancelled'], since);
  const children = groupBy(ended, ({ parentRunId }) => parentRunId);
  const withDescendants = (run: RunSummary): RunSummary[] => [
    run,
    ...(children.get(run.runId) ?? []).flatMap(withDescendants),
  ];
  const roots = new Map((children.get(undefined) ?? []).map((run) => [run.runId, run]));
  const tickedRuns = new Set(ticked.map(({ run }) => run));
  const others = [...roots.values()].filter(({ runId, status }) => status === 'completed' && !tickedRuns.has(runId));
  const usedAgent = (run: RunSummary) =>
    listSteps(withDescendants(run)).some(({ kind }) => getActivity(kind) === 'agent');
  const withoutAction = others.filter((run) => !run.origin.action && usedAgent(run));

  const items: OutlineItem[] = [
    ...ticked.map(({ text, completed, projectTitle, run: runId, report }) => {
      const run = roots.get(runId ?? '');
      return {
        text,
        report,
        details: [formatShortDay(completed, today), projectTitle, ...describeEffort(run ? withDescendants(run) : [])],
      };
    }),
    ...others.flatMap((run) => {
      const { origin, endedAt = '', report } = run;
      const { action } = origin;
      if (!action) return [];
      const day = formatShortDay(localDay(new Date(endedAt)), today);
      return {
        text: action.text,
        report,
        details: [day, action.project?.title, 'not ticked', ...describeEffort(withDescendants(run))],
      };
    }),
    ...[...groupBy(withoutAction, ({ workflow }) => workflow)].map(([workflow, runs]) => ({
      text: workflow,
      details: [pluralize(runs.length, 'run'), ...describeEffort(runs.flatMap(withDescendants))],
    })),
  ];

  // A run that failed or was rejected has cost something too.
  const paidFor = [...roots.values()].filter((run) => run.origin.action || usedAgent(run));
  const total = `In all, ${pluralize(paidFor.length, 'run')} ended: ${describeEffort(paidFor.flatMap(withDescendants)).join(', ')}.`;
  return { items, blocks: items.length > 0 && paidFor.length > 1 ? [escapeInline(total)] : [] };
}
