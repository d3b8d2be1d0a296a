// Builds the features and binds their ports. Each is loaded on first use, and only here, so that no command pays for
// code that it does not run.
import type { Contract } from '../../shared/contracts/contract.ts';
import type { Ask, ContractGroups, GroupName, OutputOf } from '../../shared/operations/index.ts';
import type { ConfigProblem } from '../../shared/operations/recovery.ts';
import { listReadOnlyTools } from '../../shared/run/agent-use.ts';
import type { HandedAction } from '../../shared/run/origin.ts';
import { lazy } from '../platform/async/lazy.ts';
import { readMachine } from '../platform/config/machine.ts';
import type { Clock } from '../platform/system/clock.ts';
import type { Home } from '../platform/system/home.ts';
import type { Caller, Invoke, Operation, Operations } from '../registry/index.ts';
import type { Runs } from '../runs/index.ts';
import type { AppPort } from '../settings/index.ts';

const load = {
  contracts: () => import('../../shared/operations/index.ts'),
  configCheck: () => import('../platform/config/problems.ts'),
  agents: () => import('../agents/index.ts'),
  agentProtocol: () => import('../agents/acp/index.ts'),
  agentOperations: () => import('../agents/operations.ts'),
  briefs: () => import('../briefs/index.ts'),
  today: () => import('../briefs/today.ts'),
  delegation: () => import('../delegation/index.ts'),
  docs: () => import('../docs/index.ts'),
  docsTools: () => import('../docs/tools/index.ts'),
  runs: () => import('../runs/index.ts'),
  runOperations: () => import('../runs/operations.ts'),
  runStore: () => import('../workflows/store/index.ts'),
  settings: () => import('../settings/index.ts'),
  doctor: () => import('../setup/doctor.ts'),
  recovery: () => import('../setup/recovery.ts'),
  vault: () => import('../vault/index.ts'),
  vaultOperations: () => import('../vault/operations.ts'),
  vaultWatcher: () => import('../vault/watch.ts'),
};

/** Building every contract takes about 20 ms, so a name is first looked for in the groups that must start quickly. */
const QUICK_GROUPS: [GroupName, () => Promise<readonly Contract[]>][] = [
  ['terminal', async () => (await import('../../shared/operations/terminal.ts')).terminalContracts],
  ['today', async () => (await import('../../shared/operations/briefs.ts')).todayContracts],
  // `get_today` asks what is wrong with the store.
  ['recovery', async () => (await import('../../shared/operations/recovery.ts')).recoveryContracts],
  ['vault', async () => (await import('../../shared/operations/vault.ts')).vaultContracts],
];

async function findGroup(name: string): Promise<GroupName | undefined> {
  for (const [group, loadContracts] of QUICK_GROUPS)
    if ((await loadContracts()).some((contract) => contract.name === name)) return group;
  return (await load.contracts()).findGroup(name);
}

// The desktop app copies this to its log file.
const onError = (message: string) => console.error(message);

interface FeatureOptions {
  home: Home;
  clock: Clock;
  store?: string;
  app?: AppPort;
  /** For `tool:` nodes, whose calls are checked and logged like a client's. */
  invoke: Invoke;
  /** Called once the runs are built, before anything uses them. */
  onRunsCreated(runs: Runs): Promise<void>;
}

export function createFeatures({ home, clock, store, app, invoke, onRunsCreated }: FeatureOptions) {
  const openVault = async (configFile?: string | null) => (await load.vault()).createVault({ home, clock, configFile });
  const vault = lazy(openVault);
  const runStore = lazy(async () => (await load.runStore()).ConfiguredStore.open(home, store));
  const agents = lazy(async () => (await load.agents()).createConfiguredAgents(home, load.agentProtocol));

  const listConfigProblems = async (): Promise<ConfigProblem[]> =>
    (await load.configCheck()).configProblems(home).concat((await vault()).configProblem() ?? []);

  /** A hand-off belongs to the vault that it was made in, whichever vault this process serves. */
  async function loadHandOffContext(action: HandedAction) {
    const isDefaultVault = !action.vaultConfig && !home.env.EXECUTION_SYSTEM_MCP_CONFIG;
    return { home, clock, action, vault: await (isDefaultVault ? vault() : openVault(action.vaultConfig ?? null)) };
  }

  const runs = lazy(async (): Promise<Runs> => {
    const { createRuns, createToolPort } = await load.runs();
    const agentPort = await agents();
    const openedStore = (await runStore()).store;
    const created: Runs = createRuns({
      home,
      clock,
      store: openedStore,
      machine: openedStore.shared && (await readMachine(home)),
      agents: agentPort,
      tools: createToolPort(invoke, async (name) => (await load.contracts()).findContract(name)),
      listReadOnlyTools: async () => listReadOnlyTools((await load.contracts()).contracts),
      onError,
      vaultRoot: async () => (await (await vault()).location().catch(() => undefined))?.root,
      ensureActionInWaiting: async (record) =>
        record.origin.action &&
        (await load.delegation()).ensureActionInWaiting(await loadHandOffContext(record.origin.action), record),
      settleHandOff: async (run, action) => ({
        report: await (await load.delegation()).settleHandOff(await loadHandOffContext(action), run, created),
      }),
      // A vault that cannot be read may still hold the action.
      hasOpenAction: async ({ id, origin: { action } }) =>
        action !== undefined &&
        (await loadHandOffContext(action)).vault.handOffs.findByRun(id).then(Boolean, () => true),
    });
    await onRunsCreated(created);
    return created;
  });

  const runOperations = lazy(async () =>
    (await load.runOperations()).createRunOperationsAndScheduler(await runs(), ask, clock, onError),
  );

  const briefSources = async () => ({ home, vault: await vault(), store: (await runStore()).store, runs, clock, ask });

  /** A group that is missing here, or that is given another's operations, does not compile. */
  const groups: { [Group in GroupName]: () => Promise<Operations<ContractGroups[Group]>> } = {
    vault: lazy(async () => (await load.vaultOperations()).createVaultOperations((await vault()).internals)),
    terminal: lazy(async () => (await load.runs()).createTerminalOperations(await runs())),
    runs: async () => (await runOperations()).runs,
    questions: async () => (await runOperations()).questions,
    inspection: async () => (await runOperations()).inspection,
    landing: async () => (await runOperations()).landing,
    schedules: async () => (await runOperations()).scheduler.operations(),
    delegation: lazy(async () =>
      (await load.delegation()).createDelegationOperations({ vault: await vault(), runs: await runs(), clock, askAs }),
    ),
    today: lazy(async () => (await load.today()).createTodayOperations(briefSources)),
    briefs: lazy(async () => (await load.briefs()).createBriefOperations(await vault(), briefSources)),
    agents: lazy(async () => (await load.agentOperations()).createAgentOperations(home, await agents())),
    docs: lazy(async () =>
      (app ? (await load.docs()).docsOperationsInChild : (await load.docsTools()).docsOperations)({ home, clock }),
    ),
    doctor: lazy(async () => (await load.doctor()).createDoctorOperations(home, ask)),
    recovery: lazy(async () =>
      (await load.recovery()).createRecoveryOperations({ store: runStore, configProblems: listConfigProblems, ask }),
    ),
    settings: lazy(async () => (await load.settings()).createSettingsOperations(home, app, runStore)),
  };

  async function findOperation(name: string): Promise<Operation | undefined> {
    const group = await findGroup(name);
    const operations: Record<string, Operation> | undefined = group && (await groups[group]());
    return operations?.[name];
  }

  /** For a feature that builds on others. Its own call has been checked and logged, so these are neither. */
  const askAs =
    (caller: Caller): Ask =>
    async (name, input) => {
      const operation = await findOperation(name);
      return operation?.run(operation.contract.input.parse(input), { caller }) as OutputOf<typeof name>;
    };
  const ask: Ask = askAs({ door: 'feature' });

  const watchVault = async (onChange: () => void) => (await load.vaultWatcher()).watchVault({ home, clock }, onChange);

  return { findOperation, listConfigProblems, watchVault, runs, runStore, runOperations };
}
