// Where real agents differ, by `agentInfo.name`. All else goes by what an agent advertises.
import path from 'node:path';
import { z } from 'zod';
import { findCommand } from '../platform/processes/find-program.ts';
import { type OptionName, type SessionRequest, type ToolCall, toolNamed } from '../workflows/index.ts';
import { CLAUDE, CODEX, GEMINI, OPENCODE } from './ready-made.ts';
import type { KnownCall } from './tool-call.ts';

export interface Quirks {
  /** The mode in which it asks before it acts. Left alone, most agents do not. */
  askingMode?(request: SessionRequest): string;
  /** What it must be started with. The user's own value of a variable stays. */
  env?(request: SessionRequest): Record<string, string>;
  takes: readonly OptionName[];
  /** The `_meta` to send whenever a session is opened. */
  meta?(request: SessionRequest): Record<string, unknown>;
  /** It drops the MCP servers of a session in a folder that it does not trust, unless this variable is set. */
  trustVariable?: string;
  /** The running total of a fork begins at its source's, not at nothing. */
  forkInheritsCost?: true;
  /** What a tool call is, where the agent says so in a way of its own. */
  readCall?(call: KnownCall, servers: string[]): ToolCall;
  /** Whether the `_meta` of a `session_info_update` means that the turn has failed, however it ends. */
  isFailure?(meta: unknown): boolean;
  /** The command to sign in with, given the agent's own. */
  signIn?(command: string): string[];
}

const GEMINI_TRUST = 'GEMINI_CLI_TRUST_WORKSPACE';

const codexFailure = z.object({ codex: z.object({ threadStatus: z.object({ type: z.literal('systemError') }) }) });
const codexMcpInput = z.object({ server: z.string(), tool: z.string(), command: z.undefined().optional() });
const geminiMcpMeta = z.object({
  'gemini-cli': z.object({ mcp: z.object({ server_name: z.string(), tool_name: z.string() }) }),
});

function claudeOptions({ options = {} }: SessionRequest) {
  const { allowed_tools, denied_tools, thinking, sandbox, skills } = options;
  const { maxBudgetUsd, fallbackModel, betas, settingSources, agents } = options;
  // Its `allowedTools` would approve them in advance, which is for the run's level to do.
  const tools =
    allowed_tools &&
    [...new Set([...allowed_tools.map(toolNamed), ...(skills?.length ? ['Skill'] : [])])].filter(
      (tool) => !tool.startsWith('mcp__'),
    );
  return {
    tools,
    disallowedTools: denied_tools,
    thinking: typeof thinking === 'string' ? { type: thinking } : thinking,
    sandbox: sandbox && { ...sandbox, enabled: true },
    maxBudgetUsd,
    fallbackModel,
    betas,
    settingSources,
    skills,
    agents,
    // It would spend a request after each turn on a suggestion that nobody sees.
    promptSuggestions: false,
  };
}

const QUIRKS = new Map<string | undefined, Quirks>([
  [
    CLAUDE,
    {
      askingMode: () => 'default',
      takes: [
        'effort',
        'allowed_tools',
        'denied_tools',
        'maxBudgetUsd',
        'thinking',
        'fallbackModel',
        'betas',
        'settingSources',
        'skills',
        'agents',
        'sandbox',
      ],
      meta: (request) => ({ claudeCode: { options: claudeOptions(request) } }),
      signIn: (command) => [command, '--cli', 'auth', 'login'],
    },
  ],
  [
    CODEX,
    {
      askingMode: ({ askToEdit }) => (askToEdit ? 'read-only' : 'workspace-write'),
      takes: ['effort'],
      // Or on a busy machine its first turn may begin before the servers' tools are there.
      meta: () => ({ mcpStartupAwaitTimeoutMs: 30_000 }),
      // The kind of its MCP calls is `execute`, though they are no shell commands.
      readCall({ kind, title, rawInput }) {
        if (kind !== 'execute') return {};
        const [, server, tool] = (rawInput == null && /^([\w-]+): ([\w-]+)$/.exec(title ?? '')) || [];
        const { data } = codexMcpInput.safeParse(rawInput ?? { server, tool });
        return data ? { mcp: { server: data.server, tool: data.tool } } : {};
      },
      isFailure: (meta) => codexFailure.safeParse(meta).success,
      // The adapter brings a `codex` of its own, which need not be on PATH.
      signIn: (command) => [findCommand('codex', path.dirname(command)) ?? 'codex', 'login'],
    },
  ],
  [
    GEMINI,
    {
      askingMode: () => 'default',
      env: ({ trusted }): Record<string, string> => (trusted ? { [GEMINI_TRUST]: 'true' } : {}),
      takes: [],
      trustVariable: GEMINI_TRUST,
      // It sends no input, but the title of a shell call is the whole command.
      readCall({ kind, title, _meta }) {
        const mcp = geminiMcpMeta.safeParse(_meta).data?.['gemini-cli'].mcp;
        if (mcp) return { mcp: { server: mcp.server_name, tool: mcp.tool_name } };
        return kind === 'execute' && title ? { command: title } : {};
      },
      signIn: (command) => [command],
    },
  ],
  [
    OPENCODE,
    {
      env: () => ({ OPENCODE_PERMISSION: JSON.stringify({ edit: 'ask', bash: 'ask' }) }),
      takes: ['effort'],
      forkInheritsCost: true,
      readCall({ kind, title }, servers) {
        const server = servers.findLast((name) => kind === 'other' && title?.startsWith(`${name}_`));
        return server && title ? { name: title, mcp: { server, tool: title.slice(server.length + 1) } } : {};
      },
      signIn: (command) => [command, 'auth', 'login'],
    },
  ],
]);

export const quirksOf = (identity: string | undefined): Quirks | undefined => QUIRKS.get(identity);
