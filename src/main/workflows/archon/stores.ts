// The stores as the library offers them: the engine's contract, and Archon's names for the common steps.

import { TarmacError } from '../../../shared/errors.ts';
import { isObject } from '../../../shared/objects.ts';
import { type NewEvent, type RunEvent, STATUS_AFTER } from '../../../shared/run/events.ts';
import { getCompletedOutputs } from '../../../shared/run/state.ts';
import type { RunStatus, RunView } from '../../../shared/run/view.ts';
import { systemClock } from '../../platform/system/clock.ts';
import { RunLog } from '../engine/run/run-log.ts';
import { toRunView } from '../engine/run/view.ts';
import { resolveWorkingFolder } from '../engine/workspace/working-folder.ts';
import type { WorkflowDefinition } from '../format/definition/schema.ts';
import { checkDefinition } from '../format/validation/parse.ts';
import { createRecord, type RunRequest } from '../preparation/prepare-run.ts';
import type { RunStore } from '../store/contract/contract.ts';
import { openFileStore } from '../store/local/files.ts';
import { openSqliteStore } from '../store/local/sqlite.ts';
import { openPostgresStore } from '../store/postgres/store.ts';
import { openConfiguredHome, type WorkflowConfig } from './lookups.ts';

export interface RunOptions
  extends Pick<
    RunRequest,
    | 'arguments'
    | 'inputs'
    | 'context'
    | 'baseBranch'
    | 'allowTools'
    | 'permissions'
    | 'allowUnenforced'
    | 'worktree'
    | 'branch'
    | 'from'
    | 'conversationId'
  > {
  cwd: string;
  /** Of a packaged workflow, as `discoverWorkflows` gives it. */
  packageFolder?: string;
}

export interface IWorkflowStore extends RunStore {
  /** Records a pending run. */
  createWorkflowRun(workflow: WorkflowDefinition, options: RunOptions, config?: WorkflowConfig): Promise<RunView>;
  getWorkflowRun(runId: string): Promise<RunView | undefined>;
  /** Stores the event that leads to `status`. Throws while a process drives the run, or if another holds its folder. */
  updateWorkflowRun(runId: string, update: { status: Exclude<RunStatus, 'pending'>; error?: string }): Promise<RunView>;
  failWorkflowRun(runId: string, error: string): Promise<RunView>;
  createWorkflowEvent(runId: string, event: NewEvent): Promise<RunEvent>;
  getCompletedDagNodeOutputs(runId: string): Promise<Map<string, string>>;
  /** The running or paused run that holds a folder. */
  getActiveWorkflowRunByPath(folder: string): Promise<RunView | undefined>;
}

function refuseIfFinal(status: RunStatus): void {
  if (status === 'completed' || status === 'cancelled')
    throw new TarmacError('wrong_status', `The run is already ${status}.`);
}

/** An event that could not be read back would make its whole run unreadable. */
function checkEvent(from: RunStatus, event: NewEvent): NewEvent {
  if (typeof event.type !== 'string' || !isObject(event.data))
    throw new TarmacError('invalid_input', 'An event needs a type, and an object as its data');
  if (STATUS_AFTER[event.type]) refuseIfFinal(from);
  return event;
}

function createStatusEvent(from: RunStatus, status: Exclude<RunStatus, 'pending'>, error = ''): NewEvent {
  refuseIfFinal(from);
  if (status === 'running') return { type: from === 'pending' ? 'workflow_started' : 'workflow_resumed', data: {} };
  return status === 'failed' || status === 'cancelled'
    ? { type: `workflow_${status}`, data: { error } }
    : { type: `workflow_${status}`, data: {} };
}

function withArchonNames(store: RunStore): IWorkflowStore {
  const deps = { store, clock: systemClock };
  async function read(runId: string): Promise<RunLog> {
    const log = await RunLog.open(deps, runId);
    await log.refresh();
    return log;
  }

  const named: IWorkflowStore = {
    ...store,
    async createWorkflowRun(workflow, { cwd, packageFolder, ...request }, config) {
      const home = openConfiguredHome(config);
      const folder = await resolveWorkingFolder(cwd, home.env);
      const origin = { startedBy: 'library' };
      const log = new RunLog(
        deps,
        await createRecord(
          { ...checkDefinition(workflow), packageFolder },
          { home, project: folder.path },
          { ...request, folder, origin },
          systemClock,
        ),
      );
      await log.create([]);
      return toRunView(log);
    },
    getWorkflowRun: async (runId) => ((await store.readRecord(runId)) ? toRunView(await read(runId)) : undefined),
    async updateWorkflowRun(runId, { status, error }) {
      if (await store.isLeased(runId))
        throw new TarmacError('conflict', `A process is at work on the run ${runId}. Stop that first.`);
      const log = await read(runId);
      await log.commit((state) => (state.status === status ? [] : [createStatusEvent(state.status, status, error)]));
      return toRunView(log);
    },
    failWorkflowRun: (runId, error) => named.updateWorkflowRun(runId, { status: 'failed', error }),
    createWorkflowEvent: async (runId, event) =>
      (await (await read(runId)).commit(({ status }) => [checkEvent(status, event)]))[0] as RunEvent,
    getCompletedDagNodeOutputs: async (runId) => getCompletedOutputs((await read(runId)).state),
    async getActiveWorkflowRunByPath(folder) {
      const holder = await store.findFolderHolder((await resolveWorkingFolder(folder, process.env)).path);
      return holder ? named.getWorkflowRun(holder) : undefined;
    },
  };
  return named;
}

export const createSqliteStore = async (file: string): Promise<IWorkflowStore> =>
  withArchonNames(await openSqliteStore(file));
export const createFsStore = async (folder: string): Promise<IWorkflowStore> =>
  withArchonNames(await openFileStore(folder));
export async function createPostgresStore(url: string): Promise<IWorkflowStore> {
  const store = await openPostgresStore(url);
  // The store connects on first use, and a program should learn of a wrong URL here.
  await store.list({ limit: 0 }).catch((error) => store.close().then(() => Promise.reject(error)));
  return withArchonNames(store);
}
