// The operations behind `tarmac workflow` and `tarmac worker`.
import { uniqueBy } from '../../shared/collections.ts';
import { messageOf, TarmacError } from '../../shared/errors.ts';
import { type RunWithEvidence, terminalContracts } from '../../shared/operations/terminal.ts';
import { ENDED_STATUSES, type RunEvent, UNENDED_STATUSES } from '../../shared/run/events.ts';
import { implement } from '../registry/index.ts';
import type { Run } from '../workflows/index.ts';
import { WorkflowCatalog } from './catalog/workflow-catalog.ts';
import { gatherEvidence } from './landing/evidence.ts';
import { getService, type RunService, type Runs } from './run-service.ts';

/** The names of a run's branch and report end in this much of its id. */
const MIN_ID_ENDING_LENGTH = 6;
const MAX_RECENT_ENDED_RUNS = 20;

async function resolveRunId(runs: RunService, ending: string): Promise<string> {
  if (ending.length < MIN_ID_ENDING_LENGTH || (await runs.readRecord(ending))) return ending;
  const ids = (await runs.engine.list()).map(({ id }) => id).filter((id) => id.endsWith(ending.toUpperCase()));
  if (ids.length > 1) throw new TarmacError('conflict', `Several runs end in '${ending}': ${ids.join(', ')}`);
  return ids[0] ?? ending;
}

async function describeRun(runs: RunService, run: Run, withEvidence = false): Promise<RunWithEvidence> {
  const view = await runs.toFullView(run);
  const gates: RunWithEvidence['gates'] = [];
  for (const { nodeId, kind, message } of withEvidence ? view.approvals : []) {
    if (kind !== 'gate') continue;
    try {
      gates.push({ nodeId, message, evidence: await gatherEvidence(runs, view.runId, nodeId) });
    } catch (error) {
      gates.push({ nodeId, message, problem: messageOf(error) });
    }
  }
  return { run: view, gates };
}

export function createTerminalOperations(publicRuns: Runs) {
  const runs = getService(publicRuns);
  const { engine, home } = runs;

  return implement(terminalContracts, {
    start_run_here: async (input, { onProgress }) => {
      onProgress?.({ type: 'preparing' });
      const { record, warnings } = await runs.prepare(await WorkflowCatalog.forTerminal(home, input.cwd), input.name, {
        origin: { startedBy: 'person' },
        arguments: input.arguments,
        inputs: Object.fromEntries(input.inputs),
        baseBranch: input.base,
        worker: input.queue ? {} : undefined,
        worktree: input.worktree,
        branch: input.branch,
        from: input.from,
        conversationId: input.conversation_id,
        permissions: input.permissions,
        allowTools: input.allow_tools,
        allowUnenforced: input.allow_unenforced,
      });
      onProgress?.({ type: 'starting', warnings });
      await (input.queue ? runs.shared?.createForWorker(record) : engine.createAndStart(record));
      return { runId: record.id };
    },

    follow_run: async ({ run_id: runId, evidence, wait_if_away }, { signal, onProgress }) => {
      const away = new AbortController();
      const run = await engine.waitForStopAndEndHook(runId, {
        signal: signal ? AbortSignal.any([signal, away.signal]) : away.signal,
        onEvent: (event, { record, state }) =>
          onProgress?.({ type: 'event', runId, workflow: record.workflow.name, event, state }),
        // The machine may be away for hours, and the run is safe in the store meanwhile.
        async onPoll(current) {
          if (!wait_if_away && (await runs.findAwaitedDriver(current))?.away) away.abort();
        },
      });
      return { ...(await describeRun(runs, run, evidence)), awaitsDriver: Boolean(run.state.awaitsDriver) };
    },

    interrupt_runs: () => engine.interrupt().then(() => ({})),

    resolve_run_id: async ({ ending }) => ({ runId: await resolveRunId(runs, ending) }),

    get_last_event_number: async ({ run_id, of_root }) => {
      const runId = of_root ? await engine.findRootRunId(run_id) : run_id;
      return { runId, seq: (await engine.readRun(runId, false)).state.seq };
    },

    get_full_run: async ({ run_id, evidence }) => {
      const events: RunEvent[] = [];
      const run = await engine.waitForStop(run_id, { onEvent: (event) => events.push(event), until: () => true });
      return { ...(await describeRun(runs, run, evidence)), events };
    },

    list_recent_runs: async () => {
      const heads = [
        ...(await engine.list({ statuses: UNENDED_STATUSES })),
        ...(await engine.list({ statuses: ENDED_STATUSES, limit: MAX_RECENT_ENDED_RUNS })),
      ];
      return { runs: await runs.readSummaries(uniqueBy(heads, ({ id }) => id).sort((a, b) => (a.id < b.id ? 1 : -1))) };
    },

    list_workflows_here: async ({ cwd }) => (await WorkflowCatalog.forTerminal(home, cwd)).list(),

    validate_workflows_here: async ({ cwd, name }) => {
      const catalog = await WorkflowCatalog.forTerminal(home, cwd);
      return runs.validate(catalog, catalog.select(name));
    },

    delete_old_runs: ({ days }) => runs.cleanUp(days),

    serve_as_worker: async ({ concurrency }, { signal = new AbortController().signal, onProgress }) => {
      onProgress?.({ type: 'starting', warnings: [] });
      await runs.serveAsWorker({
        concurrency,
        signal,
        onReady: ({ host }) => onProgress?.({ type: 'worker_ready', host }),
        onRun: ({ record, state: { status, error, awaitsDriver } }) =>
          onProgress?.({
            type: 'worker_run',
            runId: record.id,
            workflow: record.workflow.name,
            status,
            error,
            isHandedBack: Boolean(awaitsDriver),
          }),
      });
      return {};
    },
  });
}
