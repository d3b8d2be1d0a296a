import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import type { Core } from '../core/index.ts';
import { socketAddress } from './address.ts';
import type { ClientBook } from './client-book.ts';
import { type CallTool, serveMcp, toolResult } from './server.ts';

/** Serves MCP to any number of local clients. Only the holder of the app's lock may call this. */
export async function listenOnSocket({ home, invoke }: Core, book: ClientBook): Promise<() => Promise<void>> {
  const callTool: CallTool = async (name, input, call) => {
    const outcome = await invoke(name, input, call);
    book.noteCall(call.caller.name ?? '', name, !outcome.ok);
    return toolResult(name, outcome);
  };
  const clients = new Set<net.Socket>();
  const listener = net.createServer((socket) => {
    clients.add(socket);
    const onGreeted = (name: string, readOnly: boolean) => {
      if (!socket.destroyed) socket.once('close', book.arrive(name, readOnly));
    };
    void serveMcp({ input: socket, output: socket, callTool, onGreeted, hangsUp: true }).finally(() => {
      clients.delete(socket);
      socket.destroy();
    });
  });

  const address = socketAddress(home);
  const isFile = process.platform !== 'win32';
  // The lock proves that a file found here is a dead app's.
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
