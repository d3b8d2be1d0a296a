// All that the engine needs of the world above it.
import type { Machine } from '../../../shared/run/custody.ts';
import type { RunEvent } from '../../../shared/run/events.ts';
import type { HandedAction } from '../../../shared/run/origin.ts';
import type { RunState } from '../../../shared/run/state.ts';
import type { Clock } from '../../platform/system/clock.ts';
import type { Home } from '../../platform/system/home.ts';
import type { RunRecord, RunStore } from '../store/contract.ts';
import type { AgentPort } from './agent-port.ts';

export interface Run {
  readonly record: RunRecord;
  readonly state: RunState;
  /** Set if the run's files are on another machine. All that is known of them here is in the notes that it left. */
  readonly elsewhere?: Machine & { note(name: string): Promise<unknown> };
}

/** The operations that `tool:` nodes may call. */
export interface ToolPort {
  /** Why a workflow may not call that tool, if it may not. */
  objection(name: string): Promise<string | undefined>;
  /** Gives the result's text, or throws the failure. */
  call(name: string, args: Record<string, unknown>, runId: string, signal: AbortSignal): Promise<string>;
}

export interface EngineDeps {
  store: RunStore;
  home: Home;
  clock: Clock;
  agents: AgentPort;
  tools?: ToolPort;
  /** This machine, if the store is shared. */
  machine?: Machine;
  /** Copies to a shared store what other machines will want to see: for a gate about to ask, or for a run that has ended. */
  publish?(run: Run, gate?: string): Promise<void>;
  /** Sees to a hand-off that has ended. Called by one process at a time, and again after a crash or a failure. */
  settle?(run: Run, action: HandedAction): Promise<{ report?: string }>;
  /** Each event of the runs that this engine changes or drives. Must not throw. */
  onEvent?(runId: string, event: RunEvent): void;
  /** For what goes wrong in the background, where no caller waits. */
  onError(message: string): void;
}
