import { paged } from '../../shared/contracts/paging.ts';
import { TarmacError } from '../../shared/errors.ts';
import * as contracts from '../../shared/operations/runs.ts';
import { LIVE_STATUSES } from '../../shared/run/events.ts';
import { listWaitingApprovals } from '../../shared/run/state.ts';
import { runTitle } from '../../shared/run/title.ts';
import type { RunStatus } from '../../shared/run/view.ts';
import { isInside } from '../platform/files/read.ts';
import { futureRealPath } from '../platform/files/real-path.ts';
import { implement, type Operation } from '../registry/index.ts';
import { parseWorkflow, resolveWorkingFolder } from '../workflows/index.ts';
import { absoluteFolder } from './catalogue.ts';
import { bytesOnDisk } from './disk-usage.ts';
import { startedBy } from './origin.ts';
import type { Runs } from './runs.ts';
import { trust } from './settings.ts';
import { startRequest } from './start-request.ts';
import type { IndexedRun } from './summaries.ts';

/** The hand-offs of a project, named by its title or its filename. */
async function ofProject(runs: Runs, project: string, status?: RunStatus) {
  const wanted = project.toLowerCase();
  const isOwn = ({ origin: { action } }: IndexedRun) =>
    [action?.project?.title, action?.project?.filename].some((name) => name?.toLowerCase() === wanted);
  const found = (await runs.index()).filter((run) => (!status || run.status === status) && isOwn(run));
  return found.map(({ runId, seq }) => ({ id: runId, seq }));
}

export function runOperations(runs: Runs): Operation[] {
  const { engine, home } = runs;
  const current = async (runId: string) => runs.show(await engine.readRun(runId));

  return [
    implement(contracts.listWorkflows, async ({ cwd, ...page }) => {
      const { workflows, errors } = (await runs.catalogue(cwd)).list();
      return paged(page, (take) => ({ workflows: take(workflows), errors }));
    }),

    implement(contracts.validateWorkflow, async ({ name, yaml, cwd }) => {
      if (name !== undefined && yaml !== undefined)
        throw new TarmacError('invalid_input', 'Give name or yaml, not both');
      const catalogue = await runs.catalogue(cwd);
      return runs.validate(catalogue, yaml === undefined ? catalogue.select(name) : [parseWorkflow(yaml, 'yaml')]);
    }),

    implement(contracts.runWorkflow, async ({ name, cwd, arguments: given, ...options }, { caller }) => {
      const { catalogue, request } = await startRequest(runs, cwd, options, caller);
      return runs.submit(catalogue, name, { ...request, arguments: given });
    }),

    implement(contracts.getRun, async ({ run_id, wait_seconds }, { signal }) => {
      const deadline = performance.now() + wait_seconds * 1000;
      return runs.show(
        await engine.waitForStop(run_id, {
          signal,
          until: (state) => performance.now() >= deadline || listWaitingApprovals(state).length > 0,
        }),
      );
    }),

    implement(contracts.listRuns, async ({ status, project, limit, offset }) => {
      const statuses = status && [status];
      const found = project
        ? await ofProject(runs, project, status)
        : await engine.list({ statuses, limit: offset + limit });
      return {
        runs: await runs.summaries(found.slice(offset, offset + limit)),
        total: project ? found.length : await runs.count(statuses),
      };
    }),

    implement(contracts.cancelRun, async ({ run_id }, { caller }) =>
      runs.show(
        await engine.cancel(run_id, caller.door === 'mcp' ? `Cancelled by ${startedBy(caller)}` : 'Cancelled by you'),
      ),
    ),

    implement(contracts.resumeRun, async ({ run_id }) => {
      await engine.resume(run_id);
      return current(run_id);
    }),

    implement(contracts.listApprovals, async (page) => {
      const live = await runs.summaries(await engine.list({ statuses: LIVE_STATUSES }));
      const approvals = live.reverse().flatMap((run) => {
        // A child's questions are listed under the topmost run.
        if (run.parentRunId) return [];
        const about = {
          runId: run.runId,
          workflow: run.workflow,
          title: runTitle(run),
          project: run.origin.action?.project?.title ?? null,
        };
        return run.approvals.map((approval) => ({ ...approval, ...about }));
      });
      approvals.sort((a, b) => Date.parse(a.requestedAt) - Date.parse(b.requestedAt));
      return paged(page, (take) => ({ approvals: take(approvals) }));
    }),

    implement(contracts.answerApproval, async ({ run_id, node_id, ...answer }) => {
      await engine.answer(run_id, { ...answer, nodeId: node_id });
      return current(await engine.findRootRunId(run_id));
    }),

    implement(contracts.getDiskUsage, async ({ days, parts }, { signal }) => ({
      runs: await runs.count(),
      oldRuns: await runs.countOld(days),
      bytes: await bytesOnDisk(runs, parts, signal),
    })),

    implement(contracts.cleanUpRuns, ({ days }) => runs.cleanUp(days)),

    implement(contracts.trustFolder, async ({ folder: written }) => {
      const given = absoluteFolder(home, written);
      const { path: top } = await resolveWorkingFolder(given, home.env);
      // A home that is a repository of dotfiles also holds every clone and download.
      const folder = isInside(top, futureRealPath(home.user)) ? futureRealPath(given) : top;
      await trust(home, folder);
      return { folder };
    }),
  ];
}
