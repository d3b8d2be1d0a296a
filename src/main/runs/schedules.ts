// Fires schedules. A time is due once the wall clock has passed it, so sleep and a restart are no special case.

import { paged } from '../../shared/contracts/paging.ts';
import { messageOf } from '../../shared/errors.ts';
import { scheduleContracts } from '../../shared/operations/schedules.ts';
import { SCHEDULE } from '../../shared/run/starters.ts';
import { createSleeper } from '../platform/async/sleeper.ts';
import type { Clock } from '../platform/system/clock.ts';
import { loadChokidar } from '../platform/system/heavy-packages.ts';
import { implement } from '../registry/index.ts';
import type { FoundWorkflow } from '../workflows/index.ts';
import { WorkflowCatalog } from './catalog/workflow-catalog.ts';
import type { RunService } from './run-service.ts';
import {
  listScheduledWorkflows,
  readScheduleStates,
  type ScheduledWorkflow,
  type ScheduleState,
  type ScheduleStates,
  saveScheduleStates,
} from './schedule-state.ts';

/** The longest sleep between checks, which notice that the machine has woken or that a blocked run can start. */
const CHECK_INTERVAL_MS = 10_000;
/** Deep enough for a workflow in a package in a folder, and not for what a package has installed. */
const WATCHED_DEPTH = 2;
/** A clock that goes back by less is being adjusted, and must not make a schedule fire twice. */
const CLOCK_RESET_MS = 3 * 3_600_000;

function getCurrentState(states: ScheduleStates, name: string, schedule: string, now: Date): ScheduleState {
  const known = states.get(name);
  const isCurrent = known?.schedule === schedule && Date.parse(known.since) < now.getTime() + CLOCK_RESET_MS;
  return isCurrent ? known : { schedule, since: now.toISOString(), lastRun: known?.lastRun };
}

export class Scheduler {
  readonly #runs: RunService;
  readonly #clock: Clock;
  readonly #onError: (message: string) => void;
  readonly #stop = new AbortController();
  /** The problems of the previous check, so that each is reported once. */
  #reported = new Set<string>();
  /** Whether a due run could not start, for example because the previous one is still going. */
  #isBlocked = false;
  #serving?: Promise<void>;

  constructor(runs: RunService, clock: Clock, onError: (message: string) => void) {
    this.#runs = runs;
    this.#clock = clock;
    this.#onError = onError;
  }

  operations() {
    return implement(scheduleContracts, {
      list_schedules: async (page) => {
        const { home } = this.#runs;
        const states = readScheduleStates(home);
        const schedules = (await listScheduledWorkflows(home)).map(({ found: { name, file }, times, problem }) => {
          const about = { workflow: name, file, lastRun: states.get(name)?.lastRun };
          if (!times) return { ...about, problem };
          const { schedule, since, problem: refusal } = getCurrentState(states, name, times.text, this.#clock.now());
          return {
            ...about,
            schedule,
            words: times.words,
            next: times.after(new Date(since))?.toISOString(),
            problem: refusal,
          };
        });
        return paged(page, (take) => ({ schedules: take(schedules) }));
      },
    });
  }

  /** Resolves after the first check. Only the app may call this. */
  async serve(): Promise<void> {
    const { signal } = this.#stop;
    const sleeper = createSleeper(signal);
    const { watch } = await loadChokidar();
    const files = watch(this.#runs.home.path('workflows'), { ignoreInitial: true, depth: WATCHED_DEPTH });
    // A file may change while the watcher starts. If the watcher fails, the next check still finds the change.
    files
      .on('ready', sleeper.wake)
      .on('all', sleeper.wake)
      .on('error', () => {});
    const stopWatching = this.#runs.watch(() => this.#isBlocked && sleeper.wake());
    const first = this.#check();
    this.#serving = (async () => {
      for (await sleeper.sleep(await first); !signal.aborted; ) await sleeper.sleep(await this.#check());
      stopWatching();
      await files.close();
    })();
    await first;
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#serving;
  }

  /** Fires what is due, and returns the milliseconds until the next check. */
  async #check(): Promise<number> {
    const { upcoming, problems } = await this.#fireDue().catch((error) => ({
      upcoming: [],
      problems: [`Schedules cannot fire: ${messageOf(error)}`],
    }));
    for (const problem of problems) if (!this.#reported.has(problem)) this.#onError(problem);
    this.#reported = new Set(problems);
    const now = this.#clock.now().getTime();
    return Math.max(1, Math.min(CHECK_INTERVAL_MS, ...upcoming.map((time) => time.getTime() - now)));
  }

  async #fireDue() {
    const { home } = this.#runs;
    const all = await listScheduledWorkflows(home);
    const states = readScheduleStates(home);
    const before = JSON.stringify([...states]);
    // A broken file keeps its state, so that a time missed meanwhile fires once the file is fixed.
    for (const name of states.keys()) if (!all.some(({ found }) => found.name === name)) states.delete(name);

    const [upcoming, problems]: [Date[], string[]] = [[], []];
    this.#isBlocked = false;
    for (const scheduled of all) {
      const next = await this.#fireIfDue(scheduled, states);
      if (next) upcoming.push(next);
      const problem = scheduled.problem ?? states.get(scheduled.found.name)?.problem;
      if (problem) problems.push(`The schedule of '${scheduled.found.name}' cannot fire: ${problem}`);
    }
    if (JSON.stringify([...states]) !== before) await saveScheduleStates(home, states);
    return { upcoming, problems };
  }

  /** Returns the schedule's next time, or undefined if its run is blocked. */
  async #fireIfDue({ found, times }: ScheduledWorkflow, states: ScheduleStates): Promise<Date | undefined> {
    if (!times || this.#stop.signal.aborted) return undefined;
    const now = this.#clock.now();
    const state = getCurrentState(states, found.name, times.text, now);
    states.set(found.name, state);
    const next = times.after(new Date(state.since));
    if (!next || next > now) return next;

    // Set first, so that the end of a run is not missed during the check below.
    this.#isBlocked = true;
    const activeRun = await this.#findActiveRun(found.name);
    if (activeRun) {
      // A crash may have come between recording that run and remembering it.
      if (
        activeRun.origin.startedBy === SCHEDULE &&
        activeRun.id !== state.lastRun?.runId &&
        activeRun.createdAt > state.since
      )
        states.set(found.name, markFired(state, activeRun.id, activeRun.createdAt));
      return undefined;
    }
    try {
      await this.#start(found, (runId) => {
        states.set(found.name, markFired(state, runId, now.toISOString()));
        return saveScheduleStates(this.#runs.home, states);
      });
      return times.after(now);
    } catch (error) {
      states.set(found.name, { ...state, problem: messageOf(error) });
      return undefined;
    }
  }

  /** A failed or interrupted run does not count, since nobody might ever resume it; nor does a paused one begun by hand. */
  async #findActiveRun(name: string) {
    for (const { id, status } of await this.#runs.engine.list({ statuses: ['pending', 'running', 'paused'] })) {
      const record = await this.#runs.readRecord(id);
      if (!record || record.parent || !this.#runs.isOnThisMachine(record)) continue;
      if (record.workflow.name === name && (record.origin.startedBy === SCHEDULE || status !== 'paused')) return record;
    }
    return undefined;
  }

  /** If `onRecorded` throws, there is no run. */
  async #start(found: FoundWorkflow, onRecorded: (runId: string) => Promise<void>): Promise<void> {
    const catalog = await WorkflowCatalog.forApp(this.#runs.home, undefined, undefined);
    await this.#runs.submit(catalog, found, { origin: { startedBy: SCHEDULE } }, onRecorded);
  }
}

const markFired = ({ schedule }: ScheduleState, runId: string, at: string): ScheduleState => ({
  schedule,
  since: at,
  lastRun: { runId, at },
});
