// The facts of the day, which the daily brief, `tarmac today` and the Today screen all show.
// It is loaded apart from index.ts, and must import neither the engine nor a Markdown parser.

import { sortEarliestFirst } from '../../shared/collections.ts';
import { type Today, todayContracts } from '../../shared/operations/briefs.ts';
import { SCHEDULE } from '../../shared/run/starters.ts';
import type { RunSummary } from '../../shared/run/view.ts';
import { buildAgenda } from '../../shared/vault/rules.ts';
import { implement } from '../registry/index.ts';
import { readPeriod } from './period.ts';
import { type BriefSources, describeRunsProblem, describeVaultProblem, listRunsByStatus } from './sources.ts';

const DAYS_DONE = 2;

const isStuck = ({ status }: RunSummary) => status === 'failed' || status === 'interrupted';

const isScheduled = ({ origin }: RunSummary) => origin.startedBy === SCHEDULE;

/** A scheduled run needs nobody once a later one has taken its place. */
async function withoutSuperseded({ ask }: BriefSources, newestFirst: RunSummary[]): Promise<RunSummary[]> {
  if (!newestFirst.some(isScheduled)) return newestFirst;
  const latest = new Map(
    newestFirst
      .filter(isScheduled)
      .reverse()
      .map(({ workflow, runId }) => [workflow, runId]),
  );
  for (const { workflow, lastRun } of (await ask('list_schedules', {})).schedules)
    if (lastRun) latest.set(workflow, lastRun.runId);
  return newestFirst.filter((run) => !isScheduled(run) || latest.get(run.workflow) === run.runId);
}

export async function readToday(sources: BriefSources): Promise<Today> {
  const period = await readPeriod(sources, DAYS_DONE);
  const { today } = period;
  const unfinished = await listRunsByStatus(sources, ['pending', 'running', 'paused', 'failed', 'interrupted']);
  const runs = unfinished.filter(({ parentRunId }) => !parentRunId);
  const asking = runs.filter(({ approvals }) => approvals.length > 0);

  return {
    today,
    needsYou: [
      ...sortEarliestFirst(asking, ({ approvals }) => approvals[0]?.requestedAt ?? null),
      ...(await withoutSuperseded(
        sources,
        runs.filter((run) => isStuck(run) && run.approvals.length === 0),
      )),
    ],
    ...buildAgenda(period, today),
    running: runs.filter((run) => !isStuck(run) && run.approvals.length === 0).reverse(),
    done: period.done,
    inbox: period.inbox,
    vaultProblem: await describeVaultProblem(sources),
    runsProblem: await describeRunsProblem(sources),
  };
}

export const createTodayOperations = (sources: () => Promise<BriefSources>) =>
  implement(todayContracts, { get_today: async () => readToday(await sources()) });
