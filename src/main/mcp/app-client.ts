import type net from 'node:net';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { type CallToolResult, CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../platform/system/package.ts';
import { createLineSplitter } from './line-splitter.ts';

const CALL_TIMEOUT_MS = 10 * 60_000;

/** Connects to the app on behalf of a client. The socket uses the same framing as stdio, hence that transport. */
export async function connectToApp(socket: net.Socket, clientName: string, readOnly: boolean) {
  const capabilities = readOnly ? { experimental: { tarmacReadOnly: {} } } : {};
  const client = new Client({ name: clientName, version }, { capabilities });
  socket.once('close', () => void client.close());
  // The size limit of requests does not apply to responses, which may list a whole vault.
  await client.connect(
    new StdioServerTransport(socket.pipe(createLineSplitter()), socket, { maxBufferSize: Infinity }),
  );
  return (name: string, input: Record<string, unknown> | undefined, signal?: AbortSignal): Promise<CallToolResult> =>
    client.request({ method: 'tools/call', params: { name, arguments: input } }, CallToolResultSchema, {
      signal,
      timeout: CALL_TIMEOUT_MS,
    });
}
