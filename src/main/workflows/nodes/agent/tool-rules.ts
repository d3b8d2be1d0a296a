// A node's tool lists, and the rules under which answers are remembered.
import type { AgentOptions, ToolCall } from '../../engine/ports/agent-port.ts';
import { getToolName } from '../../format/inspection/agent-options.ts';

/** A person is shown only this much of a command, so an answer to a longer one is not remembered. */
const MAX_COMMAND_CHARS = 20_000;
const WRITING_TOOLS = ['edit', 'write'];

/** Archon's names for the protocol's kinds of tool call. */
const NAMES_OF_KIND = new Map([
  ['execute', ['bash']],
  ['edit', WRITING_TOOLS],
  ['delete', WRITING_TOOLS],
  ['move', WRITING_TOOLS],
  ['read', ['read']],
  ['search', ['grep', 'glob']],
  ['fetch', ['webfetch', 'websearch']],
]);

const mcpName = ({ server, tool }: NonNullable<ToolCall['mcp']>) => `mcp__${server}__${tool}`;

/** Whether `denied`, which may end in `*`, covers `name`. */
const covers = (denied: string, name: string) =>
  denied.endsWith('*') ? name.startsWith(denied.slice(0, -1)) : name === denied;

export function isDeniedByToolLists({ kind = '', name, mcp }: ToolCall, lists: AgentOptions): boolean {
  const lower = (names: (string | undefined)[] = []) => names.flatMap((item) => item?.trim().toLowerCase() ?? []);
  const isDenied = (names: string[]) =>
    lower(lists.denied_tools).some((denied) => names.some((item) => covers(denied, item)));
  if (mcp) return isDenied(lower([mcpName(mcp), `mcp__${mcp.server}`, mcp.tool, name]));

  const names = [...(NAMES_OF_KIND.get(kind) ?? []), ...lower([name])];
  const allowed = lists.allowed_tools && lower(lists.allowed_tools.map(getToolName));
  return isDenied(names) || (allowed !== undefined && !names.some((item) => allowed.includes(item)));
}

/** A kind with its exact command or files, or a tool's name. Undefined if the call says too little to be known again. */
export function toPermissionRule({ kind = 'other', name, mcp, command, paths = [] }: ToolCall): string | undefined {
  if (mcp) return `tool: ${mcpName(mcp)}`;
  if (command) return command.length > MAX_COMMAND_CHARS ? undefined : `${kind}: ${command}`;
  // By its name alone, one answer would cover every command, or every file on the machine.
  if (kind === 'execute') return undefined;
  if (paths.length > 0) return `${kind}: ${paths.length > 1 ? JSON.stringify(paths.toSorted()) : paths[0]}`;
  return name && (kind === 'fetch' || !NAMES_OF_KIND.has(kind)) ? `tool: ${name}` : undefined;
}
