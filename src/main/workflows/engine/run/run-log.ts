import pLimit from 'p-limit';
import { TarmacError } from '../../../../shared/errors.ts';
import type { NewEvent, RunEvent } from '../../../../shared/run/events.ts';
import { applyEvent, createInitialState } from '../../../../shared/run/fold.ts';
import type { RunState } from '../../../../shared/run/state.ts';
import type { Clock } from '../../../platform/system/clock.ts';
import { getGraph } from '../../format/graph/graph.ts';
import type { RunRecord, RunStore } from '../../store/contract/contract.ts';
import type { Run } from './run.ts';

interface RunLogDeps {
  store: RunStore;
  clock: Clock;
  sharing?: { findRemoteMachine(run: Run): Run['remoteMachine'] };
}

export type Decide = (state: RunState) => NewEvent[];

const unknownRun = (runId: string) =>
  new TarmacError('not_found', `There is no run '${runId.slice(0, 100)}' in this store`);

/** One process's copy of a run's state, kept in step with the store. */
export class RunLog implements Run {
  /** It changes only when a worker takes the run, and returns it the paths of its own machine. */
  record: RunRecord;
  readonly state: RunState;
  readonly #deps: RunLogDeps;
  readonly #outputs: boolean;
  readonly #listeners = new Set<(event: RunEvent) => void>();
  readonly #writeQueue = pLimit(1);

  constructor(deps: RunLogDeps, record: RunRecord, outputs = true) {
    this.record = record;
    this.state = createInitialState(
      [...getGraph(record).vertices.values()].map(({ id, level, body }) => ({
        id,
        group: level.group?.id,
        body: body?.members.map((member) => member.id),
      })),
    );
    this.#deps = deps;
    this.#outputs = outputs;
  }

  /** A log that has read no event yet. */
  static async open(deps: RunLogDeps, runId: string, outputs = true): Promise<RunLog> {
    const record = await deps.store.readRecord(runId);
    if (!record) throw unknownRun(runId);
    return new RunLog(deps, record, outputs);
  }

  get remoteMachine(): Run['remoteMachine'] {
    return this.#deps.sharing?.findRemoteMachine(this);
  }

  /** Calls `listener` for each event once it is stored and folded, whichever process wrote it. */
  onEvent(listener: (event: RunEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  refresh(): Promise<void> {
    return this.#writeQueue(async () => void (await this.#catchUp()));
  }

  /** Stores a new run with its first events. */
  async create(events: NewEvent[]): Promise<void> {
    const stamped = this.#stamp(events);
    await this.#deps.store.create(this.record, stamped);
    this.#fold(stamped);
  }

  /**
   * Stores the events that `decide` returns. If another process wrote first, `decide` is called again with the new
   * state.
   */
  commit(decide: Decide): Promise<RunEvent[]> {
    return this.#writeQueue(async () => {
      for (;;) {
        const events = this.#stamp(decide(this.state));
        if (events.length === 0 || (await this.#deps.store.append(this.record.id, events))) return this.#fold(events);
        if ((await this.#catchUp()).length === 0) throw unknownRun(this.record.id);
      }
    });
  }

  async #catchUp(): Promise<RunEvent[]> {
    const { store } = this.#deps;
    const events = await store.readEvents(this.record.id, this.state.seq, this.#outputs);
    if (this.record.worker && events.some(({ type }) => type === 'workflow_taken'))
      this.record = (await store.readRecord(this.record.id)) ?? this.record;
    return this.#fold(events);
  }

  #stamp(events: NewEvent[]): RunEvent[] {
    const at = this.#deps.clock.now().toISOString();
    return events.map((event, index) => ({ seq: this.state.seq + index + 1, ...event, at }));
  }

  #fold(events: RunEvent[]): RunEvent[] {
    for (const event of events) {
      applyEvent(this.state, event);
      for (const listener of this.#listeners) listener(event);
    }
    return events;
  }
}
