import type { ChangeTopic } from '../shared/changes.ts';
import { TarmacError } from '../shared/errors.ts';
import type { Feature, InputOf, OperationName, OutputOf } from '../shared/operations/index.ts';
import { type Clock, systemClock } from './platform/clock.ts';
import { type Home, openHome } from './platform/home.ts';
import { lazy } from './platform/lazy.ts';
import { type Caller, callLog, createInvoke, type Invoke, type Operation } from './registry/index.ts';

export interface CoreOptions {
  home?: Home;
  clock?: Clock;
}

export interface Core {
  home: Home;
  invoke: Invoke;
  /** `invoke` for a caller that knows the operation: typed, and it throws the failure. */
  call<Name extends OperationName>(name: Name, input: InputOf<Name>, caller: Caller): Promise<OutputOf<Name>>;
  /** Finishes what a crash left undone, then starts queued runs whenever `mayClaim` allows. */
  serveQueue(mayClaim?: () => boolean): Promise<void>;
  /** Reports changes made by any process, until the function it resolves to is called. */
  watch(onChange: (topic: ChangeTopic) => void): Promise<() => Promise<void>>;
  /** Interrupts the runs that this process drives, and lets go of everything. */
  close(): Promise<void>;
}

/** Each feature loads on first use, so that no command pays for another's start-up. */
export function createCore({ home = openHome(), clock = systemClock }: CoreOptions = {}): Core {
  const vault = lazy(async () => (await import('./vault/index.ts')).createVault({ home, clock }));
  const features: Partial<Record<Feature, () => Promise<{ operations: Operation[] }>>> = { vault };

  async function find(name: string): Promise<Operation | undefined> {
    const { contractsByFeature } = await import('../shared/operations/index.ts');
    const feature = (Object.keys(features) as Feature[]).find((key) =>
      contractsByFeature[key].some((one) => one.name === name),
    );
    return feature && (await features[feature]?.())?.operations.find(({ contract }) => contract.name === name);
  }

  const invoke = createInvoke({
    find,
    clock,
    log: callLog(home.path('logs', 'calls.jsonl')),
    insideRun: Boolean(home.env.TARMAC_RUN_ID),
  });

  return {
    home,
    invoke,
    async call(name, input, caller) {
      const outcome = await invoke(name, input, { caller });
      if (!outcome.ok) throw new TarmacError(outcome.error.code, outcome.error.message);
      return outcome.value as OutputOf<typeof name>;
    },
    async serveQueue() {},
    watch: async (onChange) => (await vault()).watch(() => onChange('vault')),
    async close() {},
  };
}
