import type net from 'node:net';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { type CallToolResult, CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../platform/system/package.ts';
import { wholeLines } from './lines.ts';

const PATIENCE_MS = 10 * 60_000;

/** Speaks to the app in a client's name. The socket's framing is stdio's, so that transport serves. */
export async function connectToApp(socket: net.Socket, clientName: string, readOnly: boolean) {
  const capabilities = readOnly ? { experimental: { tarmacReadOnly: {} } } : {};
  const client = new Client({ name: clientName, version }, { capabilities });
  socket.once('close', () => void client.close());
  // The limit on requests does not bind answers, which may list a whole vault.
  await client.connect(new StdioServerTransport(socket.pipe(wholeLines()), socket, { maxBufferSize: Infinity }));
  return (name: string, input: Record<string, unknown> | undefined, signal?: AbortSignal): Promise<CallToolResult> =>
    client.request({ method: 'tools/call', params: { name, arguments: input } }, CallToolResultSchema, {
      signal,
      timeout: PATIENCE_MS,
    });
}
