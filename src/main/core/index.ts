// Builds the features and binds their ports. Each loads on first use, so that no command pays for another's start-up.

import fs from 'node:fs';
import type { ChangeTopic } from '../../shared/changes.ts';
import { TarmacError } from '../../shared/errors.ts';
import type { Ask, Feature, InputOf, OperationName, OutputOf } from '../../shared/operations/index.ts';
import type { ConfigProblem } from '../../shared/operations/recovery.ts';
import { listReadOnlyTools } from '../../shared/run/agent-use.ts';
import type { HandedAction } from '../../shared/run/origin.ts';
import { lazy } from '../platform/async/lazy.ts';
import { type Clock, systemClock } from '../platform/system/clock.ts';
import { type Home, openHome } from '../platform/system/home.ts';
import { type Caller, callLog, createInvoke, type Invoke, type Operation } from '../registry/index.ts';
import type { Runs } from '../runs/index.ts';
import type { AppPort } from '../settings/index.ts';
import { findFeature } from './feature-lookup.ts';

export interface CoreOptions {
  home?: Home;
  clock?: Clock;
  /** `sqlite`, `fs` or a Postgres URL, which must open. By default the config's store, which need not. */
  store?: string;
  app?: AppPort;
}

export interface Core {
  home: Home;
  invoke: Invoke;
  /** `invoke` for a caller that knows the operation: typed, and it throws the failure. */
  call<Name extends OperationName>(name: Name, input: InputOf<Name>, caller: Caller): Promise<OutputOf<Name>>;
  runs(): Promise<Runs>;
  /** The bad values in the config, or why it cannot be read. */
  configProblems(): Promise<ConfigProblem[]>;
  /** Finishes what a crash left undone, then starts queued runs whenever `mayClaim` allows. */
  serveQueue(mayClaim?: () => boolean): Promise<void>;
  /** Fires schedules until `close`. Only the app of a home may. */
  serveSchedules(): Promise<void>;
  /** Reports changes made by any process, until the function it resolves to is called. */
  watch(onChange: (topic: ChangeTopic) => void): Promise<() => Promise<void>>;
  /** Resolves once the runs that this process started or continued have stopped. */
  idle(): Promise<void>;
  /** Interrupts the runs that this process drives, and lets go of everything. */
  close(): Promise<void>;
}

// The desktop app copies this to its log file.
const onError = (message: string) => console.error(message);

export function createCore({ home = openHome(), clock = systemClock, store, app }: CoreOptions = {}): Core {
  const buildVault = async (configFile?: string | null) =>
    (await import('../vault/index.ts')).createVault({ home, clock, configFile });
  const vault = lazy(buildVault);
  const delegation = () => import('../delegation/index.ts');
  const loadContracts = () => import('../../shared/operations/index.ts');
  let mayClaim: (() => boolean) | undefined;

  /** A hand-off belongs to the vault that it was made in, whichever vault this process serves. */
  async function handOff(action: HandedAction) {
    const isOurs = !action.vaultConfig && !home.env.EXECUTION_SYSTEM_MCP_CONFIG;
    return { home, clock, action, vault: await (isOurs ? vault() : buildVault(action.vaultConfig ?? null)) };
  }

  // The store has an index of its own, so that opening it does not load the engine.
  const runStore = lazy(async () => (await import('../workflows/store/index.ts')).ConfiguredStore.open(home, store));

  async function configProblems(): Promise<ConfigProblem[]> {
    const own = (await import('../platform/config/problems.ts')).configProblems(home);
    return own.concat((await vault()).configProblem() ?? []);
  }

  const runs = lazy(async (): Promise<Runs> => {
    const { Runs, toolPort } = await import('../runs/index.ts');
    const { createConfiguredAgents: configuredAgents } = await import('../agents/index.ts');
    const opened = (await runStore()).store;
    const built: Runs = new Runs({
      home,
      clock,
      store: opened,
      machine: opened.shared && (await (await import('../platform/config/machine.ts')).readMachine(home)),
      agents: configuredAgents(home),
      tools: toolPort(
        () => invoke,
        async (name) => (await loadContracts()).findContract(name),
      ),
      listReadOnlyTools: async () => listReadOnlyTools((await loadContracts()).contracts),
      onError,
      vaultRoot: async () =>
        (await vault()).location().then(
          ({ root }) => root,
          () => undefined,
        ),
      admit: async (record) =>
        record.origin.action && (await delegation()).admit(await handOff(record.origin.action), record),
      settle: async (run, action) => ({
        report: await (await delegation()).settle(await handOff(action), run, built),
      }),
      async spares({ id, origin: { action } }) {
        // A vault that cannot be read may still hold the action.
        return action !== undefined && (await handOff(action)).vault.handOffs.findByRun(id).then(Boolean, () => true);
      },
    });
    if (mayClaim) await built.queue.serve(mayClaim);
    return built;
  });

  const schedules = lazy(async () => {
    const { Schedules } = await import('../runs/tools.ts');
    return new Schedules(await runs(), clock, onError);
  });

  const briefSources = async () => ({ home, vault: await vault(), store: (await runStore()).store, runs, clock, ask });

  const features: Record<Feature, () => Promise<Operation[]>> = {
    vault: async () => (await vault()).operations(),
    runs: lazy(async () => (await import('../runs/tools.ts')).runOperations(await runs())),
    questions: lazy(async () => (await import('../runs/tools.ts')).questionOperations(await runs())),
    inspection: lazy(async () => (await import('../runs/tools.ts')).inspectionOperations(await runs())),
    schedules: lazy(async () => (await schedules()).operations()),
    delegation: lazy(async () => [
      ...(await delegation()).delegationOperations(await vault(), await runs(), clock),
      ...(await import('../runs/tools.ts')).landingOperations(await runs()),
    ]),
    briefs: lazy(async () => (await import('../briefs/index.ts')).briefOperations(await vault(), briefSources)),
    agents: lazy(async () => (await import('../agents/index.ts')).agentOperations(home)),
    docs: lazy(async () => {
      const { docsOperations, docsOperationsInChild } = await import('../docs/index.ts');
      return (app ? docsOperationsInChild : docsOperations)({ home, clock });
    }),
    doctor: lazy(async () => (await import('../doctor.ts')).doctorOperations(home, ask)),
    recovery: lazy(async () =>
      (await import('../recovery.ts')).recoveryOperations({ store: runStore, configProblems, ask }),
    ),
    settings: lazy(async () => (await import('../settings/index.ts')).settingsOperations(home, app, runStore)),
  };

  async function find(name: string): Promise<Operation | undefined> {
    const feature = await findFeature(name);
    return feature && (await features[feature]()).find(({ contract }) => contract.name === name);
  }

  /** For a feature that builds on others. Its own call has been checked and logged, so this one is neither. */
  const ask: Ask = async (name, input) => {
    const operation = await find(name);
    return operation?.run(operation.contract.input.parse(input), { caller: { door: 'cli' } }) as OutputOf<typeof name>;
  };

  const log = callLog(home.path('logs', 'calls.jsonl'));
  const invoke: Invoke = createInvoke({ find, clock, log, insideRun: Boolean(home.env.TARMAC_RUN_ID) });
  const startedRuns = () => runs.ifStarted()?.catch(() => undefined);

  return {
    home,
    invoke,
    runs,
    configProblems,
    async call(name, input, caller) {
      const outcome = await invoke(name, input, { caller });
      if (!outcome.ok) throw new TarmacError(outcome.error.code, outcome.error.message, outcome.error.hint);
      return outcome.value as OutputOf<typeof name>;
    },
    async serveQueue(allowed = () => true) {
      const started = await startedRuns();
      mayClaim = allowed;
      if (started) await started.queue.serve(allowed);
      // Someone who has never run a workflow has no queue, and need not load the engine.
      else if (
        fs.existsSync(home.path('workflows.db')) ||
        fs.existsSync(home.path('machine-id')) ||
        fs.existsSync(home.path('runs'))
      )
        await runs();
    },
    serveSchedules: async () => (await schedules()).serve(),
    async watch(onChange) {
      const stopRuns = (await runs()).watch(() => onChange('runs'));
      const stopStore = (await runStore()).onStateChange(() => onChange('runs'));
      const stopVault = await (await vault()).watch(() => onChange('vault'));
      return async () => void (await Promise.all([stopVault(), stopRuns(), stopStore()]));
    },
    idle: async () => (await startedRuns())?.idle(),
    async close() {
      await (await schedules.ifStarted()?.catch(() => undefined))?.stop();
      // The store may have been opened only to be checked.
      await ((await startedRuns()) ?? (await runStore.ifStarted()?.catch(() => undefined))?.store)?.close();
    },
  };
}
