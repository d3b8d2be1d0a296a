// What the engine needs of an agent.
import type { AgentRoster } from '../format/agent-inspection.ts';

export interface SessionRequest {
  agent: string;
  model?: string;
  /** A session to continue. If that cannot be done, warn and open a new one. */
  sessionId?: string;
  /** With `sessionId`: never open a new session. Fork it if the agent can, else reopen it if allowed, else throw. */
  branch?: { mayReopen: boolean };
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
