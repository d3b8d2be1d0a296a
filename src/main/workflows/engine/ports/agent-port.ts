// What the engine needs of an agent. A port may leave out, or overlook, whatever is optional here.
import type { Environment } from '../../../platform/system/home.ts';
import type { AgentDirectory } from '../../format/inspection/agent-inspection.ts';
import type { AgentOptions, OptionName } from '../../format/inspection/agent-options.ts';

export type { AgentOptions, OptionName };

type NameValuePairs = { name: string; value: string }[];

/** In the Agent Client Protocol's own form. */
export type McpServer =
  | { name: string; command: string; args: string[]; env: NameValuePairs }
  | { name: string; type: 'http' | 'sse'; url: string; headers: NameValuePairs };

interface Tuning {
  model?: string;
  effort?: string;
}

export interface SessionRequest extends Tuning {
  agent: string;
  /** For a session that is continued: its original model and effort. Otherwise it would keep the last node's. */
  usual?: Tuning;
  systemPrompt?: string;
  options?: AgentOptions;
  mcpServers?: McpServer[];
  /** Folders besides `cwd` that are the agent's to work in. */
  moreFolders?: string[];
  /** The agent must ask before edits too, if it can be made to. */
  askToEdit?: boolean;
  /** The user has trusted the folder. */
  trusted?: boolean;
  /** A session to continue. If that cannot be done, warn and open a new one. */
  sessionId?: string;
  /** With `sessionId`: never open a new session. Fork it if the agent can, else reopen it if allowed, else throw. */
  branch?: { mayReopen: boolean };
  cwd: string;
  env: Environment;
  signal: AbortSignal;
  /** Call for each process started, so that it is ended if Tarmac is killed; call the result when it exits. */
  onSpawn(pid: number): () => void;
  warn(message: string): void;
  log(text: string): void;
}

/** What an agent asks to do, as far as it says. */
export interface ToolCall {
  /** One of the protocol's kinds, such as `read`, `edit` or `execute`. */
  kind?: string;
  /** The agent's own name for the tool. */
  name?: string;
  mcp?: { server: string; tool: string };
  /** The exact command line, or the URL to fetch. */
  command?: string;
  /** Every file that it names. */
  paths?: string[];
}

export interface UsageReport {
  /** Spent in this turn. */
  tokens?: number;
  /** The session's running total, its earlier turns included. */
  sessionCostUsd?: number;
}

export interface Turn {
  /** Cancels the turn. `prompt` then resolves, with whatever text has come. */
  signal: AbortSignal;
  onText(text: string): void;
  /** Any sign of life, text or not. */
  onActivity(): void;
  onUsage?(report: UsageReport): void;
  /** Whether a tool call may go ahead. Aborting `signal` withdraws the question. */
  askPermission(title: string, signal: AbortSignal, call?: ToolCall): Promise<boolean>;
}

export interface AgentSession {
  id: string;
  /** The model that the agent says it uses. */
  model?: string;
  /** What a new session of this agent begins with. */
  usual?: Tuning;
  /** It is a fork, and its running total includes the cost of its source. */
  inheritsCost?: boolean;
  /** The options that the agent accepted. If `systemPrompt` is not among them, it goes in front of the prompt. */
  took?: readonly (OptionName | 'systemPrompt')[];
  /** The agent was given `mcpServers`, so the run warns if it never connects to Tarmac's. */
  hasMcpServers?: boolean;
  /** Rejects unless the turn ends well or is cancelled. */
  prompt(text: string, turn: Turn): Promise<void>;
  close(): Promise<void>;
}

export interface AgentPort extends AgentDirectory {
  open(request: SessionRequest): Promise<AgentSession>;
}
