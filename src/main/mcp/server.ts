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
import { type Contract, type Outcome, outcomeText, TOOLSETS, type Toolset } from '../../shared/contracts/contract.ts';
import { MAX_MESSAGE_BYTES } from '../../shared/limits.ts';
import { contracts, findContract } from '../../shared/operations/index.ts';
import { version } from '../platform/system/package.ts';
import { blankTooDeep, type Call } from '../registry/index.ts';
import { instructionsFor } from './instructions.ts';
import { wholeLines } from './lines.ts';
import { offerReadings } from './readings.ts';
import { TOO_LONG, tooLongAnswer } from './too-long.ts';

export interface ToolFilter {
  toolsets?: readonly Toolset[];
  readOnly?: boolean;
}

export type CallTool = (
  name: string,
  input: Record<string, unknown> | undefined,
  call: Call,
) => Promise<CallToolResult>;

interface Connection {
  input: Readable;
  output: Writable;
  filter?: ToolFilter;
  callTool: CallTool;
  /** Once the client has said who it is. `readOnly` is what a bridge says of its own client. */
  onGreeted?(name: string, readOnly: boolean): void;
  /** Whether a message past the limit ends the connection at once, rather than being read to its end and refused. */
  hangsUp?: boolean;
}

function offers({ toolsets = TOOLSETS, readOnly = false }: ToolFilter, { toolset, effect }: Contract): boolean {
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

export function toolResult(name: string, outcome: Outcome): CallToolResult {
  const contract = findContract(name);
  const structuredContent = outcome.ok ? contract?.structured?.(outcome.value) : undefined;
  return {
    content: [{ type: 'text', text: outcomeText(contract, outcome) }],
    ...(structuredContent && { structuredContent }),
    isError: !outcome.ok,
  };
}

/** Serves one client, and resolves when it has gone. */
export async function serveMcp({
  input,
  output,
  filter = {},
  callTool,
  onGreeted,
  hangsUp,
}: Connection): Promise<void> {
  const offered = contracts.filter((contract) => contract.access !== 'person' && offers(filter, contract));
  // The SDK's McpServer would refuse bad input itself, ahead of the call log and our error formats.
  const server = new Server(
    { name: 'tarmac', version },
    { capabilities: { tools: {} }, instructions: instructionsFor(offered) },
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
      contract && !offers(filter, contract)
        ? `Tool '${params.name}' is left out by the --toolsets or --read-only option of this server`
        : undefined;
    return callTool(params.name, params.arguments, { caller, signal, refusal });
  });

  offerReadings(server, {
    offers: (contract) => offers(filter, contract),
    call: (name, input, signal) => callTool(name, input, { caller, signal }),
  });

  // A script may send this right behind its `initialize`, which the SDK then handles second.
  server.oninitialized = () =>
    setImmediate(() => {
      const isReadOnly = Boolean(server.getClientCapabilities()?.experimental?.tarmacReadOnly);
      if (server.transport && caller.name) onGreeted?.(caller.name, isReadOnly);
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
  const lines = wholeLines({
    bytes: MAX_MESSAGE_BYTES,
    prepare: blankTooDeep,
    onPassed(start) {
      process.stderr.write(`${TOO_LONG}\n`);
      if (!hangsUp) return;
      lines.pause();
      output.end(tooLongAnswer(start), () => void server.close());
    },
    onDropped: (start, end) => hangsUp || output.write(tooLongAnswer(start, end)),
  });
  await server.connect(new StdioServerTransport(input.pipe(lines), output, { maxBufferSize: Infinity }));
  return closed;
}
