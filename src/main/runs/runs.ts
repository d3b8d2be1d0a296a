import { messageOf, TarmacError } from '../../shared/errors.ts';
import type { Machine } from '../../shared/run/sharing.ts';
import type { RunStatus, RunSummary, RunView } from '../../shared/run/view.ts';
import type { Home } from '../platform/system/home.ts';
import {
  createEngine,
  type Engine,
  type EngineOptions,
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
import { Catalogue } from './catalogue.ts';
import { cleanUp, oldRuns } from './cleanup.ts';
import { leaveNote } from './landing/notes.ts';
import { requireUnlanded } from './landing/worktrees.ts';
import { cutOutput } from './outputs.ts';
import { type Admit, Queue } from './queue.ts';
import type { Settle } from './settling.ts';
import { createSettlingHook } from './settling.ts';
import { StoreWatcher } from './store-watcher.ts';
import { type IndexedRun, Summaries, type Version } from './summaries.ts';
import { driverAwaited } from './workers/waiting.ts';
import { type WorkerOptions, work } from './workers/worker.ts';

export interface RunsDeps extends EngineOptions {
  /** The vault's root, if there is a usable vault. */
  vaultRoot(): Promise<string | undefined>;
  admit: Admit;
  settle: Settle;
  /** Whether cleanup must keep a run. */
  spares(record: RunRecord): Promise<boolean>;
}

/** Running workflows for a user: what every door goes through. */
export class Runs {
  readonly engine: Engine;
  /** Only for a store that several machines share. */
  readonly shared?: SharedRuns;
  readonly queue: Queue;
  readonly home: Home;
  readonly #deps: RunsDeps;
  readonly #watcher: StoreWatcher;
  readonly #summaries: Summaries;

  constructor(given: RunsDeps) {
    const { machine } = given;
    const publish = async (run: Run, gate?: string) => {
      // Only a worker's run ends away from the machine that reports on it.
      if (gate === undefined && !run.record.worker) return;
      await leaveNote(this, given.store, run, gate).catch((error) =>
        given.onError(`Run ${run.record.id} left no note of its files for other machines: ${messageOf(error)}`),
      );
    };
    const deps = { ...given, publish, endHook: createSettlingHook(given) };
    this.#deps = deps;
    this.home = deps.home;
    this.engine = createEngine(deps);
    this.shared = machine && new SharedRuns(this.engine.control, { ...deps, machine });
    this.#watcher = new StoreWatcher(this.engine, deps);
    this.#summaries = new Summaries(deps, (runId) => this.#summarise(runId));
    this.queue = new Queue(this.engine, this.shared, deps, deps.admit, this.#watcher);
  }

  async catalogue(cwd: string | undefined): Promise<Catalogue> {
    return Catalogue.guarded(this.home, await this.#deps.vaultRoot(), cwd);
  }

  validate({ scope }: Catalogue, workflows: ParsedWorkflow[]): Promise<Validation> {
    return validateWorkflows(workflows, scope, this.#deps);
  }

  /** Checks that a run could start, and changes nothing. */
  prepare(catalogue: Catalogue, workflow: string | ParsedWorkflow, request: Omit<RunRequest, 'folder'>) {
    if (request.worker && !this.hasWorkers)
      throw new TarmacError(
        'invalid_input',
        'Workers need a Postgres store. Pass --store postgres://…, or set store in the config.',
      );
    const parsed = typeof workflow === 'string' ? catalogue.find(workflow) : workflow;
    return prepareRun(this.#deps, parsed, catalogue.scope, { ...request, folder: catalogue.folder });
  }

  /** Queues a run. `whileHeld` happens between recording and starting it; if that fails, there is no run. */
  async submit(
    catalogue: Catalogue,
    workflow: string | ParsedWorkflow,
    request: Omit<RunRequest, 'folder'>,
    whileHeld?: (runId: string) => Promise<void>,
  ): Promise<RunView> {
    const { record } = await this.prepare(catalogue, workflow, { ...request, queued: true, strict: true });
    await this.queue.add(record, async () => {
      if (request.continues) await requireUnlanded(this, request.continues.id);
      await whileHeld?.(record.id);
    });
    return this.show(await this.engine.readRun(record.id));
  }

  /** A run as the command line shows it. */
  whole(run: Run): Promise<RunView> {
    return this.#explained(toRunView(run), run);
  }

  /** A run as the tools show it. */
  async show(run: Run): Promise<RunView> {
    const view = await this.whole(run);
    for (const node of Object.values(view.nodes)) node.output = cutOutput(node.output, view.runId);
    return view;
  }

  async summary(runId: string): Promise<RunSummary> {
    return (await this.#summarise(runId)).summary;
  }

  /** Leaves out a run that is gone since it was listed. */
  summaries(heads: readonly Version[]): Promise<RunSummary[]> {
    return this.#summaries.of(heads);
  }

  count(statuses?: readonly RunStatus[]): Promise<number> {
    return this.#deps.store.count(statuses);
  }

  /** All runs, newest first, for searching. */
  async index(): Promise<IndexedRun[]> {
    return this.#summaries.index(await this.engine.list());
  }

  /** Whom a run waits for, if it is ready to go on and has been left to another process. */
  async driverAwaited(run: Run) {
    const { shared } = this.#deps.store;
    return shared && run.state.awaitsDriver ? driverAwaited(shared, run) : undefined;
  }

  /** Whether runs can be given to workers. */
  get hasWorkers(): boolean {
    return Boolean(this.#deps.store.shared);
  }

  /** Works as `tarmac worker` until the signal aborts. */
  async work(options: WorkerOptions): Promise<void> {
    await work(this.engine, this.shared, this.#deps, options);
  }

  /** Whether a run's `machine` is this one. */
  isOurs({ machine }: { machine?: Machine }): boolean {
    return isThisMachine(this.#deps, machine);
  }

  record(runId: string): Promise<RunRecord | undefined> {
    return this.#deps.store.readRecord(runId);
  }

  async cleanUp(days: number) {
    return cleanUp(this, this.#deps, days);
  }

  async countOld(days: number): Promise<number> {
    return (await oldRuns(this, this.#deps, days)).length;
  }

  /** In bytes. */
  storeSize(): Promise<number> {
    return this.#deps.store.size();
  }

  /** Calls `onChange` soon after any process changes a run. Gives a way to stop. */
  watch(onChange: () => void): () => void {
    return this.#watcher.subscribe((changed) => changed && onChange());
  }

  /** Resolves once the runs that this process started or continued have stopped. */
  async idle(): Promise<void> {
    await this.queue.drained();
    await this.engine.idle();
  }

  async close(): Promise<void> {
    await Promise.all([this.#watcher.stop(), this.queue.stop()]);
    await this.engine.interrupt();
    await this.#deps.store.close();
  }

  async #summarise(runId: string) {
    const run = await this.engine.readRun(runId, false);
    return { run, summary: await this.#explained(toRunSummary(run), run) };
  }

  async #explained<View extends RunSummary>(view: View, run: Run): Promise<View> {
    const waitingFor =
      (await this.driverAwaited(run))?.waitingFor ??
      (view.status === 'pending' ? await this.queue.waitingFor(run.record) : undefined);
    return waitingFor ? { ...view, waitingFor } : view;
  }
}
