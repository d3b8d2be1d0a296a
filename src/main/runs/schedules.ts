// Fires schedules. A time is due once the wall clock has passed it, so sleep and a restart are no special case.

import { paged } from '../../shared/contracts/paging.ts';
import { messageOf } from '../../shared/errors.ts';
import { listSchedules } from '../../shared/operations/schedules.ts';
import { SCHEDULE } from '../../shared/run/starters.ts';
import { createSleeper } from '../platform/async/sleeper.ts';
import type { Clock } from '../platform/system/clock.ts';
import { loadChokidar } from '../platform/system/heavy-packages.ts';
import { implement, type Operation } from '../registry/index.ts';
import type { FoundWorkflow } from '../workflows/index.ts';
import { Catalogue } from './catalogue.ts';
import type { Runs } from './runs.ts';
import { type Memories, type Memory, recall, remember, type Scheduled, scheduledWorkflows } from './schedule-book.ts';

/** How soon a waking machine is noticed, or that a run which could not start now can. */
const LOOK_MS = 10_000;
/** Deep enough for a workflow in a package in a folder, and not for what a package has installed. */
const WATCHED_DEPTH = 2;
/** A clock that goes back by less is being adjusted, and must not bring a time round again. */
const CLOCK_RESET_MS = 3 * 3_600_000;

function memoryFor(memories: Memories, name: string, schedule: string, now: Date): Memory {
  const known = memories.get(name);
  const holds = known?.schedule === schedule && Date.parse(known.since) < now.getTime() + CLOCK_RESET_MS;
  return holds ? known : { schedule, since: now.toISOString(), lastRun: known?.lastRun };
}

export class Schedules {
  readonly #runs: Runs;
  readonly #clock: Clock;
  readonly #onError: (message: string) => void;
  readonly #stop = new AbortController();
  /** What was said at the last look, so that a trouble is told once. */
  #told = new Set<string>();
  /** Whether a time has come whose run could not start, as while the last one is under way. */
  #isHeldUp = false;
  #serving?: Promise<void>;

  constructor(runs: Runs, clock: Clock, onError: (message: string) => void) {
    this.#runs = runs;
    this.#clock = clock;
    this.#onError = onError;
  }

  operations(): Operation[] {
    return [
      implement(listSchedules, async (page) => {
        const { home } = this.#runs;
        const memories = recall(home);
        const schedules = (await scheduledWorkflows(home)).map(({ found: { name, file }, times, problem }) => {
          const about = { workflow: name, file, lastRun: memories.get(name)?.lastRun };
          if (!times) return { ...about, problem };
          const { schedule, since, problem: refusal } = memoryFor(memories, name, times.text, this.#clock.now());
          return {
            ...about,
            schedule,
            words: times.words,
            next: times.after(new Date(since))?.toISOString(),
            problem: refusal,
          };
        });
        return paged(page, (take) => ({ schedules: take(schedules) }));
      }),
    ];
  }

  /** Resolves after the first look. Only the app may call this. */
  async serve(): Promise<void> {
    const { signal } = this.#stop;
    const sleeper = createSleeper(signal);
    const { watch } = await loadChokidar();
    const files = watch(this.#runs.home.path('workflows'), { ignoreInitial: true, depth: WATCHED_DEPTH });
    // A file may change while the watcher starts. One that fails only leaves it to the next look.
    files
      .on('ready', sleeper.wake)
      .on('all', sleeper.wake)
      .on('error', () => {});
    const stopWatching = this.#runs.watch(() => this.#isHeldUp && sleeper.wake());
    const first = this.#look();
    this.#serving = (async () => {
      for (await sleeper.sleep(await first); !signal.aborted; ) await sleeper.sleep(await this.#look());
      stopWatching();
      await files.close();
    })();
    await first;
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#serving;
  }

  /** Gives the milliseconds until the next look. */
  async #look(): Promise<number> {
    const { upcoming, troubles } = await this.#fireDue().catch((error) => ({
      upcoming: [],
      troubles: [`Schedules cannot fire: ${messageOf(error)}`],
    }));
    for (const trouble of troubles) if (!this.#told.has(trouble)) this.#onError(trouble);
    this.#told = new Set(troubles);
    const now = this.#clock.now().getTime();
    return Math.max(1, Math.min(LOOK_MS, ...upcoming.map((time) => time.getTime() - now)));
  }

  async #fireDue() {
    const { home } = this.#runs;
    const all = await scheduledWorkflows(home);
    const memories = recall(home);
    const before = JSON.stringify([...memories]);
    // A broken file keeps its memory, so that the times missed meanwhile make a run once it is mended.
    for (const name of memories.keys()) if (!all.some(({ found }) => found.name === name)) memories.delete(name);

    const [upcoming, troubles]: [Date[], string[]] = [[], []];
    this.#isHeldUp = false;
    for (const scheduled of all) {
      const next = await this.#seeTo(scheduled, memories);
      if (next) upcoming.push(next);
      const problem = scheduled.problem ?? memories.get(scheduled.found.name)?.problem;
      if (problem) troubles.push(`The schedule of '${scheduled.found.name}' cannot fire: ${problem}`);
    }
    if (JSON.stringify([...memories]) !== before) await remember(home, memories);
    return { upcoming, troubles };
  }

  /** Gives its next time, unless it is held up. */
  async #seeTo({ found, times }: Scheduled, memories: Memories): Promise<Date | undefined> {
    if (!times || this.#stop.signal.aborted) return undefined;
    const now = this.#clock.now();
    const memory = memoryFor(memories, found.name, times.text, now);
    memories.set(found.name, memory);
    const next = times.after(new Date(memory.since));
    if (!next || next > now) return next;

    // Set first, so that the end of a run is not missed while it is being looked at.
    this.#isHeldUp = true;
    const underWay = await this.#underWay(found.name);
    if (underWay) {
      // A crash may have come between recording that run and remembering it.
      if (
        underWay.origin.startedBy === SCHEDULE &&
        underWay.id !== memory.lastRun?.runId &&
        underWay.createdAt > memory.since
      )
        memories.set(found.name, fired(memory, underWay.id, underWay.createdAt));
      return undefined;
    }
    try {
      await this.#start(found, (runId) => {
        memories.set(found.name, fired(memory, runId, now.toISOString()));
        return remember(this.#runs.home, memories);
      });
      return times.after(now);
    } catch (error) {
      memories.set(found.name, { ...memory, problem: messageOf(error) });
      return undefined;
    }
  }

  /** A failed or interrupted run does not count, since nobody might ever resume it; nor does a paused one begun by hand. */
  async #underWay(name: string) {
    for (const { id, status } of await this.#runs.engine.list({ statuses: ['pending', 'running', 'paused'] })) {
      const record = await this.#runs.record(id);
      if (!record || record.parent || !this.#runs.isOurs(record)) continue;
      if (record.workflow.name === name && (record.origin.startedBy === SCHEDULE || status !== 'paused')) return record;
    }
    return undefined;
  }

  /** If `recorded` throws, there is no run. */
  async #start(found: FoundWorkflow, recorded: (runId: string) => Promise<void>): Promise<void> {
    const catalogue = await Catalogue.guarded(this.#runs.home, undefined, undefined);
    await this.#runs.submit(catalogue, found, { origin: { startedBy: SCHEDULE } }, recorded);
  }
}

const fired = ({ schedule }: Memory, runId: string, at: string): Memory => ({
  schedule,
  since: at,
  lastRun: { runId, at },
});
