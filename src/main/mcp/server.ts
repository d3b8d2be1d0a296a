import type { Readable, Writable } from 'node:stream';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import {
  type Contract,
  isOpenToAgents,
  type Outcome,
  outcomeText,
  TOOLSETS,
  type Toolset,
} from '../../shared/contracts/contract.ts';
import { MAX_MESSAGE_BYTES } from '../../shared/limits.ts';
import { contracts, findContract } from '../../shared/operations/index.ts';
import { version } from '../platform/system/package.ts';
import { blankTooDeep, type Call } from '../registry/index.ts';
import { buildInstructions } from './instructions.ts';
import { createLineSplitter } from './line-splitter.ts';
import { registerPrompts } from './prompts.ts';
import { registerResources } from './resources.ts';
import { formatTooLongResponse, TOO_LONG_MESSAGE } from './too-long-response.ts';
import type { ToolProvider } from './tool-caller.ts';

export interface ToolFilter {
  toolsets?: readonly Toolset[];
  readOnly?: boolean;
}

export type CallTool = (
  name: string,
  input: Record<string, unknown> | undefined,
  call: Call,
) => Promise<CallToolResult>;

interface ServeMcpOptions {
  input: Readable;
  output: Writable;
  filter?: ToolFilter;
  callTool: CallTool;
  /** Called after the handshake. `readOnly` is true for a bridge that runs with `--read-only`. */
  onInitialized?(name: string, readOnly: boolean): void;
  /** Whether a message past the limit ends the connection at once, rather than being read to its end and refused. */
  closeOnOversizedMessage?: boolean;
}

function isOffered({ toolsets = TOOLSETS, readOnly = false }: ToolFilter, { toolset, effect }: Contract): boolean {
  return toolsets.includes(toolset) && (!readOnly || effect === 'read');
}

function describeTool({ name, summary, input, effect, destructive = false, openWorld = false }: Contract): Tool {
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(input, { io: 'input' });
  return {
    name,
    description: summary,
    inputSchema: inputSchema as Tool['inputSchema'],
    annotations: { readOnlyHint: effect === 'read', destructiveHint: destructive, openWorldHint: openWorld },
  };
}

export function toToolResult(name: string, outcome: Outcome): CallToolResult {
  const contract = findContract(name);
  const structuredContent = outcome.ok ? contract?.structured?.(outcome.value) : undefined;
  return {
    content: [{ type: 'text', text: outcomeText(contract, outcome) }],
    ...(structuredContent && { structuredContent }),
    isError: !outcome.ok,
  };
}

/** Serves one client, and resolves when it has disconnected. */
export async function serveMcp({
  input,
  output,
  filter = {},
  callTool,
  onInitialized,
  closeOnOversizedMessage,
}: ServeMcpOptions): Promise<void> {
  const offered = contracts.filter((contract) => isOpenToAgents(contract) && isOffered(filter, contract));
  // The SDK's McpServer would refuse bad input itself, ahead of the call log and our error formats.
  const server = new Server(
    { name: 'tarmac', version },
    { capabilities: { tools: {} }, instructions: buildInstructions(offered) },
  );
  const caller = {
    door: 'mcp' as const,
    get name() {
      return server.getClientVersion()?.name;
    },
  };

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: offered.map(describeTool) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) => {
    const contract = findContract(params.name);
    const refusal =
      contract && !isOffered(filter, contract)
        ? `Tool '${params.name}' is left out by the --toolsets or --read-only option of this server`
        : undefined;
    return callTool(params.name, params.arguments, { caller, signal, refusal });
  });

  const provider: ToolProvider = {
    isOffered: (contract) => isOffered(filter, contract),
    call: (name, input, signal) => callTool(name, input, { caller, signal }),
  };
  registerResources(server, provider);
  registerPrompts(server, provider);

  // A script may send `initialized` without waiting for the reply to `initialize`, and the SDK then handles it first.
  server.oninitialized = () =>
    setImmediate(() => {
      const isReadOnly = Boolean(server.getClientCapabilities()?.experimental?.tarmacReadOnly);
      if (server.transport && caller.name) onInitialized?.(caller.name, isReadOnly);
    });

  const closed = new Promise<void>((resolve) => {
    server.onclose = resolve;
  });
  // The transport does not notice the end of its stream.
  input.once('close', () => void server.close());
  output.on('error', () => void server.close());
  input.on('error', () => void server.close());
  server.onerror = (error) => {
    if (error instanceof SyntaxError || error instanceof z.core.$ZodError)
      process.stderr.write('Passed over a line that is no JSON-RPC message\n');
  };
  const lines = createLineSplitter({
    bytes: MAX_MESSAGE_BYTES,
    prepare: blankTooDeep,
    onExceeded(start) {
      process.stderr.write(`${TOO_LONG_MESSAGE}\n`);
      if (!closeOnOversizedMessage) return;
      lines.pause();
      output.end(formatTooLongResponse(start), () => void server.close());
    },
    onDropped: (start, end) => closeOnOversizedMessage || output.write(formatTooLongResponse(start, end)),
  });
  await server.connect(new StdioServerTransport(input.pipe(lines), output, { maxBufferSize: Infinity }));
  return closed;
}
