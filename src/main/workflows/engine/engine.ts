import { TarmacError } from '../../../shared/errors.ts';
import type { NewEvent, RunEvent } from '../../../shared/run/events.ts';
import { type RunState, waitingApprovals } from '../../../shared/run/state.ts';
import type { RunFilter, RunHead, RunRecord } from '../store/contract/contract.ts';
import { type AnswerRequest, answerEvent, approvalFor } from './answers.ts';
import { Ownership } from './ownership.ts';
import type { EnginePorts } from './ports/deps.ts';
import type { RunControl } from './ports/sharing.ts';
import { runsAbove } from './run/ancestry.ts';
import type { AppendEvent, Run } from './run/run.ts';
import { RunLog } from './run/run-log.ts';
import { buildGraph } from './scheduling/graph.ts';
import { cancellation, resumption } from './scheduling/scheduler.ts';
import { checkFolder } from './workspace/workspace.ts';

const FOLLOW_POLL_MS = 50;
/** A child's question reaches the topmost run within a few polls. */
const REPEAT_PATIENCE_MS = 3000;
const STARTED: NewEvent[] = [{ type: 'workflow_started', data: {} }];

export interface FollowOptions {
  /** Hears every event of the run, from its first. */
  onEvent?(event: RunEvent, run: Run): void;
  /** Ends the wait early. */
  until?(state: RunState): boolean;
  signal?: AbortSignal;
  /** Called after each look at the run. */
  meanwhile?(run: Run): Promise<void>;
}

/** What can be done to runs. Whatever sets one going returns at once, and this process drives it. */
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
  begin(record: RunRecord): Promise<void> {
    return this.#ownership.create(record, STARTED);
  }

  /** Records a pending run. `whileHeld` happens before anyone can start it; if that fails, there is no run. */
  enqueue(record: RunRecord, whileHeld?: () => Promise<void>): Promise<void> {
    return this.#ownership.create(record, [], whileHeld);
  }

  /** Starts a run if it is still pending. Throws `FolderLocked` if it must go on waiting. */
  start(runId: string): Promise<void> {
    return this.#ownership.change(runId, ({ status }) => (status === 'pending' ? STARTED : []));
  }

  /** Resolves once this process no longer drives a run. */
  letGo(runId: string): Promise<void> {
    return this.#ownership.letGo(runId);
  }

  async resume(runId: string): Promise<void> {
    const { record } = await RunLog.open(this.#deps, runId);
    if (record.parent && !this.#isParent)
      throw new TarmacError(
        'wrong_status',
        `This is a child run. Resume the run above it: ${await this.topmost(runId)}`,
      );
    const { sharing } = this.#deps;
    if (await sharing?.resumeIfWaiting(record, this.#ownership)) return;
    const mayDrive = sharing?.mayDrive(record) ?? true;
    await this.#ownership.change(runId, (state) => {
      const { status } = state;
      if (status === 'paused') return [];
      if (status !== 'failed' && status !== 'interrupted') {
        throw new TarmacError('wrong_status', `The run is ${status}. Only a failed or interrupted run can be resumed.`);
      }
      if (mayDrive) checkFolder(this.#deps.home, record, state);
      return [resumption(buildGraph(record), state)];
    });
  }

  async answer(givenId: string, given: AnswerRequest): Promise<void> {
    const { runId, answer } = this.#isParent ? { runId: givenId, answer: given } : await this.#atTheTop(givenId, given);
    let { request } = answer;
    return this.#ownership.change(runId, (state) => {
      const approval = approvalFor(state, { ...answer, request });
      // If another answer gets in first, this one must not fall on whatever the run asks next.
      request = approval.request;
      return [answerEvent(state, approval, answer)];
    });
  }

  /** Resolves once the run's processes are gone. A child's parent then goes on, in this process if it was paused. */
  async cancel(runId: string, reason: string): Promise<Run> {
    await this.#ownership.change(runId, (state) => {
      if (state.status === 'completed' || state.status === 'cancelled')
        throw new TarmacError('wrong_status', `The run is already ${state.status}.`);
      return cancellation(state, reason);
    });
    const run = await this.seeThrough(runId);
    const above = this.#isParent ? [] : (await this.#ancestry(runId)).ids.slice(0, -1);
    // Each is told, since any of them may be at work while the one above it is not.
    for (const id of above.toReversed()) await this.stir(id, id === above[0]);
    return run;
  }

  /** Has a running run look at its children again; with `evenIfPaused`, sets a paused one going to do so. */
  stir(runId: string, evenIfPaused: boolean): Promise<void> {
    return this.#ownership.change(runId, ({ status, nodes }) =>
      (status === 'running' || (status === 'paused' && evenIfPaused)) &&
      [...nodes.values()].some(({ children }) => children)
        ? [{ type: 'children_stirred', data: {} }]
        : [],
    );
  }

  /** The run that a child is ultimately part of. Any other run is its own. */
  async topmost(runId: string): Promise<string> {
    return (await this.#ancestry(runId)).ids[0] ?? runId;
  }

  /** The run and node that ask what is listed under `nodeId`, which may be a path into a child. */
  async asker(runId: string, nodeId: string): Promise<{ run: Run; nodeId: string }> {
    const run = await this.look(runId);
    const childId = waitingApprovals(run.state).find((approval) => approval.nodeId === nodeId)?.runId;
    if (!childId) return { run, nodeId };
    const [own, child] = [await this.#ancestry(runId), await this.#ancestry(childId)];
    return { run: await this.look(childId), nodeId: nodeId.slice(child.prefix.length - own.prefix.length) };
  }

  /** Without `outputs`, every output reads as empty. */
  look(runId: string, outputs = true): Promise<Run> {
    return this.#ownership.look(runId, outputs);
  }

  /** Newest first. A run whose process has died is listed as interrupted. */
  async list(filter?: RunFilter): Promise<RunHead[]> {
    const { store } = this.#deps;
    for (const { id } of await store.list({ statuses: ['running'] }))
      if (!(await store.isLeased(id))) await this.look(id, false);
    return store.list(filter);
  }

  /** Waits until the run has stopped and been let go, whichever process drives it. */
  async follow(runId: string, { onEvent, until, signal, meanwhile }: FollowOptions = {}): Promise<Run> {
    const log = await RunLog.open(this.#deps, runId);
    if (onEvent) log.onEvent((event) => onEvent(event, log));
    for (;;) {
      await this.#ownership.catchUp(log);
      if (signal?.aborted || until?.(log.state)) return log;
      await meanwhile?.(log);
      const { status, seq } = log.state;
      if (status !== 'pending' && status !== 'running' && !(await this.#deps.store.isLeased(runId))) {
        await log.refresh();
        if (log.state.seq === seq) return log;
      } else await this.#pause();
    }
  }

  /** `follow`, for whoever set the run going or ended it: its end hook is then performed too, wherever it ran. */
  async seeThrough(runId: string, options?: FollowOptions): Promise<Run> {
    return this.#ownership.runMissedEndHook(await this.follow(runId, options));
  }

  /** Does `work` on a run at rest, while nobody can change it. Gives undefined if another process has it. */
  whileIdle<T>(runId: string, work: (run: Run, store: AppendEvent) => Promise<T>): Promise<T | undefined> {
    return this.#ownership.whileIdle(runId, (log) => work(log, (event) => log.commit(() => [event])));
  }

  /** Performs the end hook if it is due. Gives the run, or undefined if another process has it. */
  runEndHook(runId: string): Promise<Run | undefined> {
    return this.#ownership.whileIdle(runId, (log) => this.#ownership.runEndHook(log).then(() => log));
  }

  /** Resolves once this process drives no run. */
  idle(): Promise<void> {
    return this.#ownership.idle();
  }

  /** Whether this process has the run's lease. */
  holds(runId: string): boolean {
    return this.#ownership.holds(runId);
  }

  /** Stops the nodes of the runs that this process drives, and leaves those runs interrupted. */
  interrupt(): Promise<void> {
    return this.#ownership.interrupt();
  }

  /** The runs from the topmost down to this one, and what stands before its node ids up there. */
  async #ancestry(runId: string): Promise<{ ids: string[]; prefix: string }> {
    const { store } = this.#deps;
    const { ids, prefix } = await runsAbove(store, (await store.readRecord(runId))?.parent);
    return { ids: [...ids, runId], prefix };
  }

  /** An answer given through a child, as the topmost run takes it. */
  async #atTheTop(runId: string, answer: AnswerRequest): Promise<{ runId: string; answer: AnswerRequest }> {
    const { ids, prefix } = await this.#ancestry(runId);
    const [top = runId] = ids;
    if (top === runId || answer.nodeId?.startsWith(prefix)) return { runId: top, answer };
    const asked = approvalFor((await this.look(runId, false)).state, answer);
    const nodeId = prefix + asked.nodeId;
    const repeated = (state: RunState) =>
      waitingApprovals(state).find((one) => one.nodeId === nodeId && one.requestedAt === asked.requestedAt);
    const { state } = await this.follow(top, {
      signal: AbortSignal.timeout(REPEAT_PATIENCE_MS),
      until: (now) => Boolean(repeated(now)),
    });
    // No question has the request 0, so an answer that came too late cannot fall on the next one.
    return { runId: top, answer: { ...answer, nodeId, request: repeated(state)?.request ?? 0 } };
  }

  #pause(): Promise<void> {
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
