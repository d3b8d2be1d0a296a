// What every door holds: `invoke`, and the background work of a process.
import fs from 'node:fs';
import type { ChangeTopic } from '../../shared/changes.ts';
import { TarmacError } from '../../shared/errors.ts';
import type { InputOf, OperationName, OutputOf } from '../../shared/operations/index.ts';
import type { ConfigProblem } from '../../shared/operations/recovery.ts';
import type { Lazy } from '../platform/async/lazy.ts';
import { type Clock, systemClock } from '../platform/system/clock.ts';
import { type Home, openHome } from '../platform/system/home.ts';
import { type Call, type Caller, createCallLog, createInvoke, type Invoke } from '../registry/index.ts';
import type { AppPort } from '../settings/index.ts';
import { createFeatures } from './features.ts';

export interface CoreOptions {
  home?: Home;
  clock?: Clock;
  /** `sqlite`, `fs` or a Postgres URL, which must open. Without it the config's store is used, and may be unavailable. */
  store?: string;
  app?: AppPort;
}

export interface Core {
  home: Home;
  invoke: Invoke;
  /** `invoke` for a caller that knows the operation: typed, and it throws the failure. */
  call<Name extends OperationName>(
    name: Name,
    input: InputOf<Name>,
    caller: Caller,
    options?: Pick<Call, 'signal' | 'onProgress'>,
  ): Promise<OutputOf<Name>>;
  /** The bad values in the config, or why it cannot be read. */
  configProblems(): Promise<ConfigProblem[]>;
  /** Finishes what a crash left undone, then starts queued runs whenever `mayClaim` allows. */
  serveQueue(mayClaim?: () => boolean): Promise<void>;
  /** Fires schedules until `close`. Only the app of a home may. */
  serveSchedules(): Promise<void>;
  /** Reports changes made by any process, until the function it resolves to is called. */
  watch(onChange: (topic: ChangeTopic) => void): Promise<() => Promise<void>>;
  /** Resolves once the runs that this process started or continued have stopped, by default its queued ones too. */
  idle(options?: { includeQueued: boolean }): Promise<void>;
  /** Interrupts the runs that this process executes, and closes the store. */
  close(): Promise<void>;
}

/** Any one of these in the home shows that a workflow has been run. */
const SIGNS_OF_RUNS = ['workflows.db', 'machine-id', 'runs'];

/** Undefined if it was never loaded, or failed to load. */
const getIfLoaded = <Value>(feature: Lazy<Value>) => feature.ifStarted()?.catch(() => undefined);

export function createCore({ home = openHome(), clock = systemClock, store, app }: CoreOptions = {}): Core {
  let mayClaim: (() => boolean) | undefined;

  const invoke: Invoke = createInvoke({
    find: (name) => findOperation(name),
    clock,
    log: createCallLog(home.path('logs', 'calls.jsonl')),
    insideRun: Boolean(home.env.TARMAC_RUN_ID),
  });
  const { findOperation, listConfigProblems, watchVault, runs, runStore, runOperations } = createFeatures({
    home,
    clock,
    store,
    app,
    invoke,
    onRunsCreated: async (created) => mayClaim && created.serveQueue(mayClaim),
  });

  return {
    home,
    invoke,
    configProblems: listConfigProblems,
    async call(name, input, caller, options) {
      const outcome = await invoke(name, input, { caller, ...options });
      if (!outcome.ok) throw new TarmacError(outcome.error.code, outcome.error.message, outcome.error.hint);
      return outcome.value as OutputOf<typeof name>;
    },
    async serveQueue(isAllowed = () => true) {
      const loaded = await getIfLoaded(runs);
      mayClaim = isAllowed;
      if (loaded) await loaded.serveQueue(isAllowed);
      // Someone who has never run a workflow has no queue, and need not load the engine.
      else if (SIGNS_OF_RUNS.some((name) => fs.existsSync(home.path(name)))) await runs();
    },
    serveSchedules: async () => (await runOperations()).scheduler.serve(),
    async watch(onChange) {
      const stopRuns = (await runs()).watch(() => onChange('runs'));
      const stopStore = (await runStore()).onStateChange(() => onChange('runs'));
      const stopVault = await watchVault(() => onChange('vault'));
      return async () => void (await Promise.all([stopVault(), stopRuns(), stopStore()]));
    },
    idle: async (options) => (await getIfLoaded(runs))?.idle(options),
    async close() {
      await (await getIfLoaded(runOperations))?.scheduler.stop();
      // The store may have been opened only to be checked.
      await ((await getIfLoaded(runs)) ?? (await getIfLoaded(runStore))?.store)?.close();
    },
  };
}
