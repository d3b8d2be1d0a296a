// The special cases of known agents, by `agentInfo.name`. Everything else follows the capabilities that an agent
// advertises.
import path from 'node:path';
import { z } from 'zod';
import { findCommand } from '../../platform/processes/find-program.ts';
import { getToolName, type OptionName, type SessionRequest, type ToolCall } from '../../workflows/index.ts';
import { CLAUDE, CODEX, GEMINI, OPENCODE } from '../catalog/ready-made.ts';
import type { ReportedToolCall } from './tool-call.ts';

export interface Quirks {
  /** The mode in which it asks before it acts. Left alone, most agents do not. */
  askingMode?(request: SessionRequest): string;
  /** Environment variables that it needs at start-up. A value that the user has set wins. */
  env?(request: SessionRequest): Record<string, string>;
  /** The workflow options that it understands. */
  supportedOptions: readonly OptionName[];
  /** The `_meta` to send whenever a session is opened. */
  meta?(request: SessionRequest): Record<string, unknown>;
  /** It drops the MCP servers of a session in a folder that it does not trust, unless this variable is set. */
  trustVariable?: string;
  /** The cost that it reports for a forked session includes the cost of the original session. */
  forkInheritsCost?: true;
  /** Extracts the details of a tool call that this agent reports in a non-standard way. */
  parseToolCall?(call: ReportedToolCall, servers: string[]): ToolCall;
  /** Whether the `_meta` of a `session_info_update` means that the turn has failed, however it ends. */
  isFailureMeta?(meta: unknown): boolean;
  /** The command line that signs in. `command` is the agent's own program. */
  signIn?(command: string): string[];
}

const GEMINI_TRUST_VARIABLE = 'GEMINI_CLI_TRUST_WORKSPACE';

const codexFailureSchema = z.object({
  codex: z.object({ threadStatus: z.object({ type: z.literal('systemError') }) }),
});
const codexMcpInputSchema = z.object({ server: z.string(), tool: z.string(), command: z.undefined().optional() });
const geminiMcpMetaSchema = z.object({
  'gemini-cli': z.object({ mcp: z.object({ server_name: z.string(), tool_name: z.string() }) }),
});

function buildClaudeOptions({ options = {} }: SessionRequest) {
  const { allowed_tools, denied_tools, thinking, sandbox, skills } = options;
  const { maxBudgetUsd, fallbackModel, betas, settingSources, agents } = options;
  // Not `allowedTools`, which would approve the tools in advance. Only the run's permission level may do that.
  const tools =
    allowed_tools &&
    [...new Set([...allowed_tools.map(getToolName), ...(skills?.length ? ['Skill'] : [])])].filter(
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
      supportedOptions: [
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
      meta: (request) => ({ claudeCode: { options: buildClaudeOptions(request) } }),
      signIn: (command) => [command, '--cli', 'auth', 'login'],
    },
  ],
  [
    CODEX,
    {
      askingMode: ({ askToEdit }) => (askToEdit ? 'read-only' : 'workspace-write'),
      supportedOptions: ['effort'],
      // Without this, on a busy machine the first turn may begin before the MCP servers' tools are available.
      meta: () => ({ mcpStartupAwaitTimeoutMs: 30_000 }),
      // The kind of its MCP calls is `execute`, though they are no shell commands.
      parseToolCall({ kind, title, rawInput }) {
        if (kind !== 'execute') return {};
        const [, server, tool] = (rawInput == null && /^([\w-]+): ([\w-]+)$/.exec(title ?? '')) || [];
        const { data } = codexMcpInputSchema.safeParse(rawInput ?? { server, tool });
        return data ? { mcp: { server: data.server, tool: data.tool } } : {};
      },
      isFailureMeta: (meta) => codexFailureSchema.safeParse(meta).success,
      // The adapter brings a `codex` of its own, which need not be on PATH.
      signIn: (command) => [findCommand('codex', path.dirname(command)) ?? 'codex', 'login'],
    },
  ],
  [
    GEMINI,
    {
      askingMode: () => 'default',
      env: ({ trusted }): Record<string, string> => (trusted ? { [GEMINI_TRUST_VARIABLE]: 'true' } : {}),
      supportedOptions: [],
      trustVariable: GEMINI_TRUST_VARIABLE,
      // It sends no input, but the title of a shell call is the whole command.
      parseToolCall({ kind, title, _meta }) {
        const mcp = geminiMcpMetaSchema.safeParse(_meta).data?.['gemini-cli'].mcp;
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
      supportedOptions: ['effort'],
      forkInheritsCost: true,
      parseToolCall({ kind, title }, servers) {
        const server = servers.findLast((name) => kind === 'other' && title?.startsWith(`${name}_`));
        return server && title ? { name: title, mcp: { server, tool: title.slice(server.length + 1) } } : {};
      },
      signIn: (command) => [command, 'auth', 'login'],
    },
  ],
]);

export const findQuirks = (identity: string | undefined): Quirks | undefined => QUIRKS.get(identity);
