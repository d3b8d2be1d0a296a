import { TarmacError } from '../../../shared/errors.ts';
import type { NewEvent, RunEvent } from '../../../shared/run/events.ts';
import type { RunState } from '../../../shared/run/state.ts';
import type { RunFilter, RunHead, RunRecord } from '../store/contract.ts';
import { type AnswerRequest, approvalFor } from './answers.ts';
import { Ownership } from './ownership.ts';
import type { EngineDeps, Run } from './ports.ts';
import { RunLog } from './run-log.ts';
import { checkFolder } from './workspace.ts';

const FOLLOW_POLL_MS = 50;
const STARTED: NewEvent[] = [{ type: 'workflow_started', data: {} }];

export interface FollowOptions {
  /** Hears every event of the run, from its first. */
  onEvent?(event: RunEvent, run: Run): void;
  /** Ends the wait early. */
  until?(state: RunState): boolean;
  signal?: AbortSignal;
}

/** What can be done to runs. Whatever sets one going returns at once, and this process drives it. */
export class Engine {
  readonly #deps: EngineDeps;
  readonly #ownership: Ownership;

  constructor(deps: EngineDeps) {
    this.#deps = deps;
    this.#ownership = new Ownership(deps);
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

  async resume(runId: string): Promise<void> {
    const { record } = await RunLog.open(this.#deps, runId);
    await this.#ownership.change(runId, ({ status }) => {
      if (status === 'paused') return [];
      if (status !== 'failed' && status !== 'interrupted') {
        throw new TarmacError('wrong_status', `The run is ${status}. Only a failed or interrupted run can be resumed.`);
      }
      checkFolder(this.#deps.home, record);
      return [{ type: 'workflow_resumed', data: {} }];
    });
  }

  answer(runId: string, answer: AnswerRequest): Promise<void> {
    let { request } = answer;
    return this.#ownership.change(runId, (state) => {
      const approval = approvalFor(state, { ...answer, request });
      // If another answer gets in first, this one must not fall on whatever the run asks next.
      request = approval.request;
      return [
        {
          type: 'approval_received',
          nodeId: approval.nodeId,
          data: {
            decision: answer.decision,
            text: answer.text ?? '',
            ...(answer.final && { final: true }),
            ...(answer.remember && { remember: answer.remember }),
          },
        },
      ];
    });
  }

  /** Resolves once the run's processes are gone. */
  async cancel(runId: string, reason: string): Promise<Run> {
    await this.#ownership.change(runId, ({ status }) => {
      if (status === 'completed' || status === 'cancelled')
        throw new TarmacError('wrong_status', `The run is already ${status}.`);
      return [
        status === 'running'
          ? { type: 'cancel_requested', data: { reason } }
          : { type: 'workflow_cancelled', data: { error: reason } },
      ];
    });
    return this.follow(runId);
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
  async follow(runId: string, { onEvent, until, signal }: FollowOptions = {}): Promise<Run> {
    const log = await RunLog.open(this.#deps, runId);
    if (onEvent) log.onEvent((event) => onEvent(event, log));
    for (;;) {
      await this.#ownership.catchUp(log);
      if (signal?.aborted || until?.(log.state)) return log;
      const { status, seq } = log.state;
      if (status !== 'pending' && status !== 'running' && !(await this.#deps.store.isLeased(runId))) {
        await log.refresh();
        if (log.state.seq === seq) return log;
      } else await this.#pause();
    }
  }

  /** Does `work` on a run at rest, while nobody can change it. Gives undefined if another process has it. */
  whileIdle<T>(
    runId: string,
    work: (run: Run, store: (event: NewEvent) => Promise<unknown>) => Promise<T>,
  ): Promise<T | undefined> {
    return this.#ownership.whileIdle(runId, (log) => work(log, (event) => log.commit(() => [event])));
  }

  /** Settles a hand-off that has ended, unless that is done or another process is at it. */
  async settle(runId: string): Promise<void> {
    await this.#ownership.whileIdle(runId, (log) => this.#ownership.settle(log));
  }

  /** Resolves once this process drives no run. */
  idle(): Promise<void> {
    return this.#ownership.idle();
  }

  /** Stops the nodes of the runs that this process drives, and leaves those runs interrupted. */
  interrupt(): Promise<void> {
    return this.#ownership.interrupt();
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
