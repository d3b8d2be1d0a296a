// Folding a run's events takes about a millisecond, and a year has thousands of runs. So the summary of a stopped run
// is kept beside its events. It is only a cache: one that is missing, damaged or out of date is made again.
import { coalesce } from '../../../shared/coalesce.ts';
import { TarmacError } from '../../../shared/errors.ts';
import type { Machine } from '../../../shared/run/sharing.ts';
import type { RunSummary } from '../../../shared/run/view.ts';
import type { Worktree } from '../../../shared/run/worktree.ts';
import { yieldIfDue } from '../../platform/async/slices.ts';
import { withTimeout } from '../../platform/async/with-timeout.ts';
import { version } from '../../platform/system/package.ts';
import { type EngineOptions, getRunMachine, type Run, type RunHead } from '../../workflows/index.ts';

const NOTE_NAME = 'summary';
/** Raise the number when what a summary holds changes within one release. */
const FORMAT = `${version}/1`;
const NOTE_BATCH_SIZE = 50;
const MAX_UNSAVED = 20;
/** Saving takes longer only while another process holds the store's write lock. */
const SAVE_TIMEOUT_MS = 250;

interface SummaryNote {
  format: string;
  /** The run's last event when it was made. */
  seq: number;
  summary: RunSummary;
  worktree?: Worktree;
  /** In a shared store: the machine that has the run's files. */
  machine?: Machine;
}

/** What runs are searched by. It is small enough to keep in memory for all of them. */
export type IndexedRun = Pick<SummaryNote, 'seq' | 'worktree' | 'machine'> &
  Pick<RunSummary, 'runId' | 'workflow' | 'status' | 'origin' | 'cwd' | 'parentRunId' | 'landed' | 'endedAt'>;

export type UnlandedRun = IndexedRun & { worktree: Worktree };

/** Whether it has a worktree that has been neither merged nor discarded. */
export const isUnlanded = (run: IndexedRun): run is UnlandedRun => run.worktree !== undefined && !run.landed;

function toIndexedRun({ seq, worktree, machine, summary }: SummaryNote): IndexedRun {
  const { runId, workflow, status, origin, cwd, parentRunId, landed, endedAt } = summary;
  return { seq, worktree, machine, runId, workflow, status, origin, cwd, parentRunId, landed, endedAt };
}

/** A pending or running run's summary says what it waits for, which can change with no event, so it is not cached. */
const isCacheable = ({ status }: RunSummary) => status !== 'pending' && status !== 'running';

/** A run as of one of its events. */
export type RunVersion = Pick<RunHead, 'id' | 'seq'>;

type Summarize = (runId: string) => Promise<{ run: Run; summary: RunSummary }>;

/** Each method leaves out a run that is gone since it was listed, as after a cleanup or a refused hand-off. */
export class SummaryCache {
  readonly #store: EngineOptions['store'];
  readonly #summarize: Summarize;
  readonly #unsaved = new Map<string, SummaryNote>();
  #index = new Map<string, IndexedRun>();

  constructor({ store }: EngineOptions, summarize: Summarize) {
    this.#store = store;
    this.#summarize = summarize;
  }

  async read(heads: readonly RunVersion[]): Promise<RunSummary[]> {
    const summaries: RunSummary[] = [];
    for await (const { summary } of this.#readNotes(heads)) summaries.push(summary);
    return summaries;
  }

  /** `heads` are those of all runs, and give the order. */
  async index(heads: readonly RunVersion[]): Promise<IndexedRun[]> {
    const index = this.#index;
    for await (const note of this.#readNotes(heads.filter(({ id, seq }) => index.get(id)?.seq !== seq)))
      index.set(note.summary.runId, toIndexedRun(note));
    const all = heads.flatMap(({ id }) => index.get(id) ?? []);
    if (index.size > all.length) this.#index = new Map(all.map((run) => [run.runId, run]));
    return all;
  }

  async *#readNotes(heads: readonly RunVersion[]): AsyncGenerator<SummaryNote> {
    for (let start = 0; start < heads.length; start += NOTE_BATCH_SIZE) {
      const batch = heads.slice(start, start + NOTE_BATCH_SIZE);
      await yieldIfDue();
      const stored = await this.#store.readNotes(
        batch.map(({ id }) => id),
        NOTE_NAME,
      );
      for (const { id, seq } of batch) {
        const cached = this.#unsaved.get(id) ?? (stored.get(id) as SummaryNote | undefined);
        const note = cached?.format === FORMAT && cached.seq === seq ? cached : await this.#rebuild(id);
        if (note) yield note;
      }
      // Otherwise a year of summaries would pile up in memory, and be lost if the process ended.
      if (this.#unsaved.size >= MAX_UNSAVED) await withTimeout(SAVE_TIMEOUT_MS, this.#save());
    }
  }

  async #rebuild(runId: string): Promise<SummaryNote | undefined> {
    await yieldIfDue();
    const found = await this.#summarize(runId).catch((error) =>
      error instanceof TarmacError && error.code === 'not_found' ? undefined : Promise.reject(error),
    );
    if (!found) return undefined;
    const { run, summary } = found;
    const note = {
      format: FORMAT,
      seq: run.state.seq,
      summary,
      worktree: run.record.worktree,
      machine: getRunMachine(run),
    };
    if (isCacheable(summary)) {
      this.#unsaved.set(runId, note);
      void this.#save();
    }
    return note;
  }

  /** In the background, so that a listing neither waits for the store's write lock nor fails on a full disk. */
  readonly #save = coalesce(async () => {
    try {
      for (const [runId, note] of this.#unsaved) {
        await this.#store.writeNote(runId, NOTE_NAME, note);
        this.#unsaved.delete(runId);
        await yieldIfDue();
      }
    } catch {
      this.#unsaved.clear();
    }
  });
}
