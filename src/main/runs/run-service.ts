import { messageOf, TarmacError } from '../../shared/errors.ts';
import type { Machine } from '../../shared/run/sharing.ts';
import type { RunStatus, RunSummary, RunView } from '../../shared/run/view.ts';
import type { Home } from '../platform/system/home.ts';
import type { Caller } from '../registry/index.ts';
import {
  createEngine,
  type Engine,
  isThisMachine,
  type ParsedWorkflow,
  prepareRun,
  type Run,
  type RunRecord,
  type RunRequest,
  SharedRuns,
  toRunSummary,
  toRunView,
  type Validation,
  validateWorkflows,
} from '../workflows/index.ts';
import { WorkflowCatalog } from './catalog/workflow-catalog.ts';
import { cleanUp, listOldRuns } from './cleanup.ts';
import type { RunsContext, RunsDeps } from './context/context.ts';
import { type IndexedRun, type RunVersion, SummaryCache } from './context/summaries.ts';
import { truncateOutput } from './context/truncate-output.ts';
import { createSettlingHook } from './end-hook.ts';
import { type ChildWork, listChildWork, listUnlandedChildWork } from './landing/child-work.ts';
import { publishNote } from './landing/publish-note.ts';
import { requireUnlanded } from './landing/worktrees.ts';
import { RunQueue } from './queue.ts';
import { buildStartRequest, type StartOptions, type StartRequest } from './start-request.ts';
import { StoreWatcher } from './store-watcher.ts';
import { describeAwaitedDriver } from './workers/awaited-driver.ts';
import { runWorker, type WorkerOptions } from './workers/worker.ts';

export interface SummaryFilter {
  ids?: string[];
  statuses?: readonly RunStatus[];
  limit?: number;
  /** Only runs that came to their status at or after this time. */
  changedSince?: Date;
}

/** What other features and the core may do with runs. It leaves out the engine. */
export type Runs = Pick<
  RunService,
  | 'home'
  | 'hasWorkers'
  | 'openCatalog'
  | 'buildStartRequest'
  | 'prepare'
  | 'submit'
  | 'cancel'
  | 'readRun'
  | 'readRecord'
  | 'readIndex'
  | 'listSummaries'
  | 'listChildWork'
  | 'listUnlandedChildWork'
  | 'serveQueue'
  | 'watch'
  | 'idle'
  | 'close'
>;

/** Returns this feature's own operations the whole of what `createRuns` made. index.ts must not export it. */
export const getService = (runs: Runs) => runs as RunService;

/** Runs workflows for a user: the engine, with a queue, summaries and hand-offs around it. */
export class RunService implements RunsContext {
  readonly engine: Engine;
  /** Only for a store that several machines share. */
  readonly shared?: SharedRuns;
  readonly #queue: RunQueue;
  readonly home: Home;
  readonly #deps: RunsDeps;
  readonly #watcher: StoreWatcher;
  readonly #summaries: SummaryCache;

  constructor(options: RunsDeps) {
    const { machine } = options;
    const publish = async (run: Run, gate?: string) => {
      // Only a worker's run ends away from the machine that reports on it.
      if (gate === undefined && !run.record.worker) return;
      await publishNote(this, options.store, run, gate).catch((error) =>
        options.onError(`Run ${run.record.id} left no note of its files for other machines: ${messageOf(error)}`),
      );
    };
    const deps = { ...options, publish, endHook: createSettlingHook(options) };
    this.#deps = deps;
    this.home = deps.home;
    this.engine = createEngine(deps);
    this.shared = machine && new SharedRuns(this.engine.control, { ...deps, machine });
    this.#watcher = new StoreWatcher(this.engine, deps);
    this.#summaries = new SummaryCache(deps, (runId) => this.#summarize(runId));
    this.#queue = new RunQueue(this.engine, this.shared, deps, this.#watcher);
  }

  async openCatalog(cwd: string | undefined): Promise<WorkflowCatalog> {
    return WorkflowCatalog.forApp(this.home, await this.#deps.vaultRoot(), cwd);
  }

  validate({ scope }: WorkflowCatalog, workflows: ParsedWorkflow[]): Promise<Validation> {
    return validateWorkflows(workflows, scope, this.#deps);
  }

  buildStartRequest(cwd: string | undefined, options: StartOptions, caller: Caller): Promise<StartRequest> {
    return buildStartRequest(this, cwd, options, caller);
  }

  /** Checks that a run could start, and changes nothing. */
  prepare(catalog: WorkflowCatalog, workflow: string | ParsedWorkflow, request: Omit<RunRequest, 'folder'>) {
    if (request.worker && !this.hasWorkers)
      throw new TarmacError(
        'invalid_input',
        'Workers need a Postgres store. Pass --store postgres://…, or set store in the config.',
      );
    const parsed = typeof workflow === 'string' ? catalog.find(workflow) : workflow;
    return prepareRun(this.#deps, parsed, catalog.scope, { ...request, folder: catalog.folder });
  }

  /** Queues a run. `beforeStart` happens between recording and starting it; if that fails, there is no run. */
  async submit(
    catalog: WorkflowCatalog,
    workflow: string | ParsedWorkflow,
    request: Omit<RunRequest, 'folder'>,
    beforeStart?: (runId: string) => Promise<void>,
  ): Promise<RunView> {
    const { record } = await this.prepare(catalog, workflow, { ...request, queued: true, strict: true });
    await this.#queue.add(record, async () => {
      if (request.continues) await requireUnlanded(this, request.continues.id);
      await beforeStart?.(record.id);
    });
    return this.toToolView(await this.engine.readRun(record.id));
  }

  /** A run with its outputs in full, as the command line shows it. */
  toFullView(run: Run): Promise<RunView> {
    return this.#withWaitReason(toRunView(run), run);
  }

  /** A run with long outputs cut, as the tools show it. */
  async toToolView(run: Run): Promise<RunView> {
    const view = await this.toFullView(run);
    for (const node of Object.values(view.nodes)) node.output = truncateOutput(node.output, view.runId);
    return view;
  }

  readRun(runId: string): Promise<Run> {
    return this.engine.readRun(runId);
  }

  /** Resolves once the run's processes are gone. */
  cancel(runId: string, reason: string): Promise<Run> {
    return this.engine.cancel(runId, reason);
  }

  /** Newest first. */
  async listSummaries({ changedSince, ...filter }: SummaryFilter): Promise<RunSummary[]> {
    const heads = await this.engine.list(filter);
    return this.readSummaries(
      changedSince ? heads.filter(({ statusAt }) => new Date(statusAt) >= changedSince) : heads,
    );
  }

  /** The runs below this one that have a worktree of their own, oldest first. */
  listChildWork(run: Run): Promise<ChildWork[]> {
    return listChildWork(this, run);
  }

  listUnlandedChildWork(run: Run): Promise<ChildWork[]> {
    return listUnlandedChildWork(this, run);
  }

  /** Leaves out a run that is gone since it was listed. */
  readSummaries(heads: readonly RunVersion[]): Promise<RunSummary[]> {
    return this.#summaries.read(heads);
  }

  count(statuses?: readonly RunStatus[]): Promise<number> {
    return this.#deps.store.count(statuses);
  }

  async readIndex(): Promise<IndexedRun[]> {
    return this.#summaries.index(await this.engine.list());
  }

  /** The process that a run waits for, if it is ready to continue and has been left to another process. */
  async findAwaitedDriver(run: Run) {
    const { shared } = this.#deps.store;
    return shared && run.state.awaitsDriver ? describeAwaitedDriver(shared, run) : undefined;
  }

  /** Whether runs can be given to workers. */
  get hasWorkers(): boolean {
    return Boolean(this.#deps.store.shared);
  }

  /** Works as `tarmac worker` until the signal aborts. */
  async serveAsWorker(options: WorkerOptions): Promise<void> {
    await runWorker(this.engine, this.shared, this.#deps, options);
  }

  isOnThisMachine({ machine }: { machine?: Machine }): boolean {
    return isThisMachine(this.#deps, machine);
  }

  readRecord(runId: string): Promise<RunRecord | undefined> {
    return this.#deps.store.readRecord(runId);
  }

  async cleanUp(days: number) {
    return cleanUp(this, this.#deps, days);
  }

  async countOld(days: number): Promise<number> {
    return (await listOldRuns(this, this.#deps, days)).length;
  }

  /** In bytes. */
  getStoreSize(): Promise<number> {
    return this.#deps.store.size();
  }

  /** Finishes what a crash left undone, then starts queued runs whenever `mayClaim` allows. */
  serveQueue(mayClaim: () => boolean): Promise<void> {
    return this.#queue.serve(mayClaim);
  }

  /** Calls `onChange` soon after any process changes a run. Returns a function that stops the calls. */
  watch(onChange: () => void): () => void {
    return this.#watcher.subscribe((changed) => changed && onChange());
  }

  /** Resolves once the runs that this process started or continued have stopped. */
  async idle({ includeQueued = true } = {}): Promise<void> {
    if (includeQueued) await this.#queue.waitUntilDrained();
    await this.engine.idle();
  }

  async close(): Promise<void> {
    await Promise.all([this.#watcher.stop(), this.#queue.stop()]);
    await this.engine.interrupt();
    await this.#deps.store.close();
  }

  async #summarize(runId: string) {
    const run = await this.engine.readRun(runId, false);
    return { run, summary: await this.#withWaitReason(toRunSummary(run), run) };
  }

  async #withWaitReason<View extends RunSummary>(view: View, run: Run): Promise<View> {
    const waitingFor =
      (await this.findAwaitedDriver(run))?.waitingFor ??
      (view.status === 'pending' ? await this.#queue.describeWait(run.record) : undefined);
    return waitingFor ? { ...view, waitingFor } : view;
  }
}
