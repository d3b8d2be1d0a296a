import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import type { Core } from '../core/index.ts';
import type { ClientTracker } from './client-tracker.ts';
import { type CallTool, serveMcp, toToolResult } from './server.ts';
import { socketAddress } from './socket-address.ts';

/** Serves MCP to any number of local clients. Only the holder of the app's lock may call this. */
export async function listenOnSocket({ home, invoke }: Core, tracker: ClientTracker): Promise<() => Promise<void>> {
  const callTool: CallTool = async (name, input, call) => {
    const outcome = await invoke(name, input, call);
    tracker.recordCall(call.caller.name ?? '', name, !outcome.ok);
    return toToolResult(name, outcome);
  };
  const clients = new Set<net.Socket>();
  const listener = net.createServer((socket) => {
    clients.add(socket);
    const onInitialized = (name: string, readOnly: boolean) => {
      if (!socket.destroyed) socket.once('close', tracker.recordConnection(name, readOnly));
    };
    void serveMcp({ input: socket, output: socket, callTool, onInitialized, closeOnOversizedMessage: true }).finally(
      () => {
        clients.delete(socket);
        socket.destroy();
      },
    );
  });

  const address = socketAddress(home);
  const isFile = process.platform !== 'win32';
  // We hold the app's lock, so an existing socket file was left by an app that has died.
  if (isFile) fs.rmSync(address, { force: true });
  // The file must be private from its first instant, even in a home that others can enter.
  const mask = process.umask(0o177);
  try {
    listener.listen(address);
  } finally {
    process.umask(mask);
  }
  await once(listener, 'listening');

  return async () => {
    for (const socket of clients) socket.destroy();
    await once(listener.close(), 'close');
  };
}
