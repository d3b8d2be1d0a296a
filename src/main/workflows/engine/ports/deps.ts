// All that the engine needs of the world above it.

import type { RunEvent } from '../../../../shared/run/events.ts';
import type { Clock } from '../../../platform/system/clock.ts';
import type { Home } from '../../../platform/system/home.ts';
import type { RunStore } from '../../store/contract/contract.ts';
import type { AppendEvent, Run } from '../run/run.ts';
import type { AgentPort } from './agent-port.ts';
import type { DriveContext, NodeContext, NodeRunners } from './node-runner.ts';
import type { Sharing } from './sharing.ts';

/** The operations that `tool:` nodes may call. */
export interface ToolPort {
  /** Why a workflow may not call that tool, if it may not. */
  findRefusal(name: string): Promise<string | undefined>;
  /** Returns the result's text, or throws the failure. */
  call(name: string, args: Record<string, unknown>, runId: string, signal: AbortSignal): Promise<string>;
}

/** Work that must be done once after a run ends. It is done under the run's lease, and again after a crash or a failure. */
export interface EndHook {
  /** Whether the work is still to be done, and by this machine. */
  isDue(run: Run): boolean;
  /** Whether it has been tried and has failed. Someone who only waits for the run then does not try it again. */
  hasFailed(run: Run): boolean;
  /** Does the work, and stores the event after which it is no longer due. */
  perform(run: Run, append: AppendEvent): Promise<void>;
  /** Follows "Run ID" in the message about a failure. */
  failureNotice: string;
}

/** What the driver needs of git. */
export interface WorktreeHooks {
  /** Before the first node, each time that a run is driven. Throwing fails the run. */
  prepareFolder(drive: DriveContext): Promise<void>;
  /** Before a node pauses for a person. */
  beforeGate(context: NodeContext): Promise<void>;
}

/** What a caller gives the engine. */
export interface EngineDeps {
  store: RunStore;
  home: Home;
  clock: Clock;
  agents: AgentPort;
  tools?: ToolPort;
  /** Tarmac's tools that change nothing. Asynchronous, because loading every contract would slow each start. */
  listReadOnlyTools(): Promise<ReadonlySet<string>>;
  endHook?: EndHook;
  /** Each event of the runs that this engine changes or drives. Must not throw. */
  onEvent?(runId: string, event: RunEvent): void;
  /** For what goes wrong in the background, where no caller waits. */
  onError(message: string): void;
}

/** The same, with the parts of this feature that build on the engine, and so cannot be imported by it. */
export interface EnginePorts extends EngineDeps {
  runners: NodeRunners;
  worktrees: WorktreeHooks;
  /** Only for a store that several machines share. */
  sharing?: Sharing;
}
