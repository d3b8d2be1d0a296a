import { TarmacError } from '../../../shared/errors.ts';
import type { NewEvent, RunEvent } from '../../../shared/run/events.ts';
import { listWaitingApprovals, type RunState } from '../../../shared/run/state.ts';
import type { RunFilter, RunHead, RunRecord } from '../store/contract/contract.ts';
import { type AnswerRequest, createAnswerEvent, findApproval } from './answers.ts';
import { Ownership } from './ownership.ts';
import type { EnginePorts } from './ports/deps.ts';
import type { RunControl } from './ports/sharing.ts';
import { readAncestors } from './run/ancestry.ts';
import type { AppendEvent, Run } from './run/run.ts';
import { RunLog } from './run/run-log.ts';
import { buildRunGraph } from './scheduling/graph.ts';
import { createCancelEvents, createResumeEvent } from './scheduling/scheduler.ts';
import { assertFolderExists } from './workspace/workspace.ts';

const FOLLOW_POLL_MS = 50;
/** A child's question reaches the root run within a few polls. */
const RELAY_TIMEOUT_MS = 3000;
const STARTED: NewEvent[] = [{ type: 'workflow_started', data: {} }];

export interface WaitOptions {
  /** Called for every event of the run, from its first. */
  onEvent?(event: RunEvent, run: Run): void;
  /** Ends the wait early. */
  until?(state: RunState): boolean;
  signal?: AbortSignal;
  /** Called each time that the run has been read. */
  onPoll?(run: Run): Promise<void>;
}

/**
 * The operations on runs. One that starts or continues a run returns at once, and this process drives the run in
 * the background.
 */
export class Engine {
  readonly #deps: EnginePorts;
  readonly #ownership: Ownership;

  readonly #isParent: boolean;

  /** A child run goes on only through its parent's node, which has an engine of its own with `isParent`. */
  constructor(deps: EnginePorts, isParent = false) {
    this.#deps = deps;
    this.#isParent = isParent;
    this.#ownership = new Ownership(deps);
  }

  /** For `SharedRuns`. */
  get control(): RunControl {
    return this.#ownership;
  }

  /** Records and starts a run. If its folder is held, throws and records nothing. */
  createAndStart(record: RunRecord): Promise<void> {
    return this.#ownership.createAndDrive(record, STARTED);
  }

  /** Records a pending run. `beforeStart` happens before anyone can start it; if that fails, there is no run. */
  enqueue(record: RunRecord, beforeStart?: () => Promise<void>): Promise<void> {
    return this.#ownership.createAndDrive(record, [], beforeStart);
  }

  /** Starts a run if it is still pending. Throws `FolderLocked` if it must go on waiting. */
  start(runId: string): Promise<void> {
    return this.#ownership.updateAndDrive(runId, ({ status }) => (status === 'pending' ? STARTED : []));
  }

  /** Resolves once this process no longer drives a run. */
  waitForRelease(runId: string): Promise<void> {
    return this.#ownership.waitForRelease(runId);
  }

  async resume(runId: string): Promise<void> {
    const { record } = await RunLog.open(this.#deps, runId);
    if (record.parent && !this.#isParent)
      throw new TarmacError(
        'wrong_status',
        `This is a child run. Resume the run above it: ${await this.findRootRunId(runId)}`,
      );
    const { sharing } = this.#deps;
    if (await sharing?.resumeIfWaiting(record, this.#ownership)) return;
    const mayDrive = sharing?.mayDrive(record) ?? true;
    await this.#ownership.updateAndDrive(runId, (state) => {
      const { status } = state;
      if (status === 'paused') return [];
      if (status !== 'failed' && status !== 'interrupted') {
        throw new TarmacError('wrong_status', `The run is ${status}. Only a failed or interrupted run can be resumed.`);
      }
      if (mayDrive) assertFolderExists(this.#deps.home, record, state);
      return [createResumeEvent(buildRunGraph(record), state)];
    });
  }

  async answer(requestedId: string, requested: AnswerRequest): Promise<void> {
    const { runId, answer } = this.#isParent
      ? { runId: requestedId, answer: requested }
      : await this.#routeToRoot(requestedId, requested);
    let { request } = answer;
    return this.#ownership.updateAndDrive(runId, (state) => {
      const approval = findApproval(state, { ...answer, request });
      // If another answer is stored first, this one must not be applied to the run's next question.
      request = approval.request;
      return [createAnswerEvent(state, approval, answer)];
    });
  }

  /** Resolves once the run's processes are gone. A child's parent then goes on, in this process if it was paused. */
  async cancel(runId: string, reason: string): Promise<Run> {
    await this.#ownership.updateAndDrive(runId, (state) => {
      if (state.status === 'completed' || state.status === 'cancelled')
        throw new TarmacError('wrong_status', `The run is already ${state.status}.`);
      return createCancelEvents(state, reason);
    });
    const run = await this.waitForStopAndEndHook(runId);
    const ancestors = this.#isParent ? [] : (await this.#readAncestry(runId)).ids.slice(0, -1);
    // Every ancestor is woken, since one may be running while its parent is paused.
    for (const id of ancestors.toReversed()) await this.wakeParent(id, id === ancestors[0]);
    return run;
  }

  /** Makes a running run check its children again. With `evenIfPaused`, a paused run is continued to do so. */
  wakeParent(runId: string, evenIfPaused: boolean): Promise<void> {
    return this.#ownership.updateAndDrive(runId, ({ status, nodes }) =>
      (status === 'running' || (status === 'paused' && evenIfPaused)) &&
      [...nodes.values()].some(({ children }) => children)
        ? [{ type: 'children_stirred', data: {} }]
        : [],
    );
  }

  /** The root run: the one at the top of a child's ancestors. A run without a parent is its own root. */
  async findRootRunId(runId: string): Promise<string> {
    return (await this.#readAncestry(runId)).ids[0] ?? runId;
  }

  /** The run and node that asked the question listed under `nodeId`, which may be a path into a child. */
  async findAskingRun(runId: string, nodeId: string): Promise<{ run: Run; nodeId: string }> {
    const run = await this.readRun(runId);
    const childId = listWaitingApprovals(run.state).find((approval) => approval.nodeId === nodeId)?.runId;
    if (!childId) return { run, nodeId };
    const [own, child] = [await this.#readAncestry(runId), await this.#readAncestry(childId)];
    return { run: await this.readRun(childId), nodeId: nodeId.slice(child.prefix.length - own.prefix.length) };
  }

  /** Without `outputs`, every output reads as empty. */
  readRun(runId: string, outputs = true): Promise<Run> {
    return this.#ownership.readRun(runId, outputs);
  }

  /** Newest first. A run whose process has died is listed as interrupted. */
  async list(filter?: RunFilter): Promise<RunHead[]> {
    const { store } = this.#deps;
    for (const { id } of await store.list({ statuses: ['running'] }))
      if (!(await store.isLeased(id))) await this.readRun(id, false);
    return store.list(filter);
  }

  /** Waits until the run has stopped and its lease is free, whichever process drives it. */
  async waitForStop(runId: string, { onEvent, until, signal, onPoll }: WaitOptions = {}): Promise<Run> {
    const log = await RunLog.open(this.#deps, runId);
    if (onEvent) log.onEvent((event) => onEvent(event, log));
    for (;;) {
      await this.#ownership.catchUp(log);
      if (signal?.aborted || until?.(log.state)) return log;
      await onPoll?.(log);
      const { status, seq } = log.state;
      if (status !== 'pending' && status !== 'running' && !(await this.#deps.store.isLeased(runId))) {
        await log.refresh();
        if (log.state.seq === seq) return log;
      } else await this.#waitForChange();
    }
  }

  /** Like `waitForStop`, and then performs the end hook if no other process has. */
  async waitForStopAndEndHook(runId: string, options?: WaitOptions): Promise<Run> {
    return this.#ownership.runMissedEndHook(await this.waitForStop(runId, options));
  }

  /**
   * Does `work` under the lease of a run that is not being driven. Returns undefined if another process has the
   * lease.
   */
  withLease<T>(runId: string, work: (run: Run, store: AppendEvent) => Promise<T>): Promise<T | undefined> {
    return this.#ownership.withLease(runId, (log) => work(log, (event) => log.commit(() => [event])));
  }

  /** Performs the end hook if it is due. Returns the run, or undefined if another process has it. */
  runEndHook(runId: string): Promise<Run | undefined> {
    return this.#ownership.withLease(runId, (log) => this.#ownership.runEndHook(log).then(() => log));
  }

  /** Resolves once this process drives no run. */
  idle(): Promise<void> {
    return this.#ownership.idle();
  }

  /** Whether this process has the run's lease. */
  hasLease(runId: string): boolean {
    return this.#ownership.hasLease(runId);
  }

  /** Stops the nodes of the runs that this process drives, and leaves those runs interrupted. */
  interrupt(): Promise<void> {
    return this.#ownership.interrupt();
  }

  /** The ids from the root run down to this one, and the prefix that its node ids have in the root. */
  async #readAncestry(runId: string): Promise<{ ids: string[]; prefix: string }> {
    const { store } = this.#deps;
    const { ids, prefix } = await readAncestors(store, (await store.readRecord(runId))?.parent);
    return { ids: [...ids, runId], prefix };
  }

  /** Translates an answer to a child's question into one to the root run, where all answers are stored. */
  async #routeToRoot(runId: string, answer: AnswerRequest): Promise<{ runId: string; answer: AnswerRequest }> {
    const { ids, prefix } = await this.#readAncestry(runId);
    const [rootId = runId] = ids;
    if (rootId === runId || answer.nodeId?.startsWith(prefix)) return { runId: rootId, answer };
    const asked = findApproval((await this.readRun(runId, false)).state, answer);
    const nodeId = prefix + asked.nodeId;
    const findRepeated = (state: RunState) =>
      listWaitingApprovals(state).find(
        (approval) => approval.nodeId === nodeId && approval.requestedAt === asked.requestedAt,
      );
    const { state } = await this.waitForStop(rootId, {
      signal: AbortSignal.timeout(RELAY_TIMEOUT_MS),
      until: (current) => Boolean(findRepeated(current)),
    });
    // No question has the request 0, so a late answer is refused instead of applied to the next question.
    return { runId: rootId, answer: { ...answer, nodeId, request: findRepeated(state)?.request ?? 0 } };
  }

  #waitForChange(): Promise<void> {
    const { changes } = this.#ownership;
    return new Promise((resolve) => {
      const done = () => {
        clearTimeout(timer);
        changes.removeEventListener('release', done);
        resolve();
      };
      const timer = setTimeout(done, FOLLOW_POLL_MS);
      changes.addEventListener('release', done);
    });
  }
}
