import { paged } from '../../shared/contracts/paging.ts';
import { TarmacError } from '../../shared/errors.ts';
import { runContracts, type WaitingApproval } from '../../shared/operations/runs.ts';
import { LIVE_STATUSES } from '../../shared/run/events.ts';
import { listWaitingApprovals } from '../../shared/run/state.ts';
import { runTitle } from '../../shared/run/title.ts';
import type { Approval, RunStatus } from '../../shared/run/view.ts';
import { isInside } from '../platform/files/read.ts';
import { futureRealPath } from '../platform/files/real-path.ts';
import { implement } from '../registry/index.ts';
import { parseWorkflow, resolveWorkingFolder } from '../workflows/index.ts';
import { requireAbsoluteFolder } from './catalog/workflow-catalog.ts';
import type { IndexedRun } from './context/summaries.ts';
import { measureDiskUsage } from './disk-usage.ts';
import type { RunService } from './run-service.ts';
import { trustFolder } from './settings.ts';
import { getStarterName } from './starter-name.ts';

/** The hand-offs of a project, named by its title or its filename. */
async function listProjectRuns(runs: RunService, project: string, status?: RunStatus) {
  const wanted = project.toLowerCase();
  const isInProject = ({ origin: { action } }: IndexedRun) =>
    [action?.project?.title, action?.project?.filename].some((name) => name?.toLowerCase() === wanted);
  const found = (await runs.readIndex()).filter((run) => (!status || run.status === status) && isInProject(run));
  return found.map(({ runId, seq }) => ({ id: runId, seq }));
}

/** A workflow cannot declare what a gate is about, so a gate counts as a plan if its first line has that word. */
function getApprovalSubject({ kind, message }: Approval): WaitingApproval['subject'] {
  if (kind === 'permission') return 'permission';
  return /^.*\bplan\b/i.test(message) ? 'plan' : 'other';
}

export function createRunOperations(runs: RunService) {
  const { engine, home } = runs;
  const readCurrent = async (runId: string) => runs.toToolView(await engine.readRun(runId));

  return implement(runContracts, {
    list_workflows: async ({ cwd, ...page }) => {
      const { workflows, errors } = (await runs.openCatalog(cwd)).list();
      return paged(page, (take) => ({ workflows: take(workflows), errors }));
    },

    validate_workflow: async ({ name, yaml, cwd }) => {
      if (name !== undefined && yaml !== undefined)
        throw new TarmacError('invalid_input', 'Give name or yaml, not both');
      const catalog = await runs.openCatalog(cwd);
      return runs.validate(catalog, yaml === undefined ? catalog.select(name) : [parseWorkflow(yaml, 'yaml')]);
    },

    run_workflow: async ({ name, cwd, arguments: given, ...options }, { caller }) => {
      const { catalog, request } = await runs.buildStartRequest(cwd, options, caller);
      return runs.submit(catalog, name, { ...request, arguments: given });
    },

    get_run: async ({ run_id, wait_seconds }, { signal }) => {
      const deadline = performance.now() + wait_seconds * 1000;
      return runs.toToolView(
        await engine.waitForStop(run_id, {
          signal,
          until: (state) => performance.now() >= deadline || listWaitingApprovals(state).length > 0,
        }),
      );
    },

    list_runs: async ({ status, project, limit, offset }) => {
      const statuses = status && [status];
      const found = project
        ? await listProjectRuns(runs, project, status)
        : await engine.list({ statuses, limit: offset + limit });
      return {
        runs: await runs.readSummaries(found.slice(offset, offset + limit)),
        total: project ? found.length : await runs.count(statuses),
      };
    },

    cancel_run: async ({ run_id }, { caller }) =>
      runs.toToolView(
        await engine.cancel(
          run_id,
          caller.door === 'mcp' ? `Cancelled by ${getStarterName(caller)}` : 'Cancelled by you',
        ),
      ),

    resume_run: async ({ run_id }) => {
      await engine.resume(run_id);
      return readCurrent(run_id);
    },

    list_approvals: async (page) => {
      const live = await runs.listSummaries({ statuses: LIVE_STATUSES });
      const approvals = live.reverse().flatMap((run) => {
        // A child's questions are listed under the topmost run.
        if (run.parentRunId) return [];
        const runFields = {
          runId: run.runId,
          workflow: run.workflow,
          title: runTitle(run),
          project: run.origin.action?.project?.title ?? null,
        };
        return run.approvals.map((approval) => ({ ...approval, ...runFields, subject: getApprovalSubject(approval) }));
      });
      approvals.sort((a, b) => Date.parse(a.requestedAt) - Date.parse(b.requestedAt));
      return paged(page, (take) => ({ approvals: take(approvals) }));
    },

    answer_approval: async ({ run_id, node_id, ...answer }) => {
      await engine.answer(run_id, { ...answer, nodeId: node_id });
      return readCurrent(await engine.findRootRunId(run_id));
    },

    count_interruptible_runs: async () => {
      const running = await runs.listSummaries({ statuses: ['running'] });
      return { count: running.filter(({ runId, parentRunId }) => !parentRunId && engine.hasLease(runId)).length };
    },

    get_disk_usage: async ({ days, parts }, { signal }) => ({
      runs: await runs.count(),
      oldRuns: await runs.countOld(days),
      bytes: await measureDiskUsage(runs, parts, signal),
    }),

    clean_up_runs: ({ days }) => runs.cleanUp(days),

    trust_folder: async ({ folder: written }) => {
      const given = requireAbsoluteFolder(home, written);
      const { path: top } = await resolveWorkingFolder(given, home.env);
      // A home that is a repository of dotfiles also holds every clone and download.
      const folder = isInside(top, futureRealPath(home.user)) ? futureRealPath(given) : top;
      await trustFolder(home, folder);
      return { folder };
    },
  });
}
