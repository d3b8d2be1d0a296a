// What agents did in a period, how long they worked and what they said it cost.

import { groupBy, sum } from '../../shared/collections.ts';
import { localDay } from '../../shared/days.ts';
import { pluralize } from '../../shared/format-text.ts';
import { escapeInline } from '../../shared/markdown.ts';
import type { DoneEntry } from '../../shared/operations/briefs.ts';
import { formatDuration } from '../../shared/run/duration.ts';
import type { NodeActivity } from '../../shared/run/kinds/descriptor.ts';
import { getDescriptor } from '../../shared/run/kinds/node.ts';
import type { NodeKind, RunSummary } from '../../shared/run/view.ts';
import { formatShortDay } from './items.ts';
import type { OutlineItem } from './outline.ts';
import { type BriefSources, listRunsByStatus } from './sources.ts';

const getActivity = (kind: NodeKind): NodeActivity => getDescriptor(kind).activity;
/** The time of such a step is a person's, or is counted for other steps. */
const WAITING_ACTIVITIES: NodeActivity[] = ['person', 'other nodes'];

const stepsOf = (runs: RunSummary[]) => runs.flatMap(({ nodes }) => Object.values(nodes));

/** `runs` includes their children, whose steps stand for the step that started them. */
function effortOf(runs: RunSummary[]): string[] {
  const steps = stepsOf(runs).filter(({ kind }) => getActivity(kind) !== 'child runs');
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

export async function agentWork(sources: BriefSources, ticked: DoneEntry[], since: string, today: string) {
  const ended = await listRunsByStatus(sources, ['completed', 'failed', 'cancelled'], since);
  const children = groupBy(ended, ({ parentRunId }) => parentRunId);
  const family = (run: RunSummary): RunSummary[] => [run, ...(children.get(run.runId) ?? []).flatMap(family)];
  const own = new Map((children.get(undefined) ?? []).map((run) => [run.runId, run]));
  const tickedRuns = new Set(ticked.map(({ run }) => run));
  const others = [...own.values()].filter(({ runId, status }) => status === 'completed' && !tickedRuns.has(runId));
  const usedAgent = (run: RunSummary) => stepsOf(family(run)).some(({ kind }) => getActivity(kind) === 'agent');
  const withoutAction = others.filter((run) => !run.origin.action && usedAgent(run));

  const items: OutlineItem[] = [
    ...ticked.map(({ text, completed, projectTitle, run: runId, report }) => {
      const run = own.get(runId ?? '');
      return {
        text,
        report,
        details: [formatShortDay(completed, today), projectTitle, ...effortOf(run ? family(run) : [])],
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
        details: [day, action.project?.title, 'not ticked', ...effortOf(family(run))],
      };
    }),
    ...[...groupBy(withoutAction, ({ workflow }) => workflow)].map(([workflow, runs]) => ({
      text: workflow,
      details: [pluralize(runs.length, 'run'), ...effortOf(runs.flatMap(family))],
    })),
  ];

  // A run that failed or was rejected has cost something too.
  const paidFor = [...own.values()].filter((run) => run.origin.action || usedAgent(run));
  const total = `In all, ${pluralize(paidFor.length, 'run')} ended: ${effortOf(paidFor.flatMap(family)).join(', ')}.`;
  return { items, blocks: items.length > 0 && paidFor.length > 1 ? [escapeInline(total)] : [] };
}
