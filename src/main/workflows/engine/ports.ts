// All that the engine needs of the world above it.
import type { RunEvent } from '../../../shared/run/events.ts';
import type { HandedAction } from '../../../shared/run/origin.ts';
import type { RunState } from '../../../shared/run/state.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Home } from '../../platform/home.ts';
import type { AgentRoster } from '../format/inspection.ts';
import type { RunRecord, RunStore } from '../store/contract.ts';

export interface SessionRequest {
  agent: string;
  model?: string;
  /** A session to continue. If that cannot be done, warn and open a new one. */
  sessionId?: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  /** Call for each process started, so that it is ended if Tarmac is killed; call the result when it exits. */
  onSpawn(pid: number): () => void;
  warn(message: string): void;
  log(text: string): void;
}

export interface Turn {
  /** Cancels the turn. `prompt` then resolves, with whatever text has come. */
  signal: AbortSignal;
  onText(text: string): void;
  /** Any sign of life, text or not. */
  onActivity(): void;
  /** Whether a tool call may go ahead. Aborting `signal` withdraws the question. */
  askPermission(title: string, signal: AbortSignal): Promise<boolean>;
}

export interface AgentSession {
  id: string;
  /** Rejects unless the turn ends well or is cancelled. */
  prompt(text: string, turn: Turn): Promise<void>;
  close(): Promise<void>;
}

export interface AgentPort {
  roster(): AgentRoster;
  open(request: SessionRequest): Promise<AgentSession>;
}

export interface Run {
  readonly record: RunRecord;
  readonly state: RunState;
}

export interface EngineDeps {
  store: RunStore;
  home: Home;
  clock: Clock;
  agents: AgentPort;
  /** Sees to a hand-off that has ended. Called by one process at a time, and again after a crash or a failure. */
  settle?(run: Run, action: HandedAction): Promise<{ report?: string }>;
  /** Each event of the runs that this engine changes or drives. Must not throw. */
  onEvent?(runId: string, event: RunEvent): void;
  /** For what goes wrong in the background, where no caller waits. */
  onError(message: string): void;
}
