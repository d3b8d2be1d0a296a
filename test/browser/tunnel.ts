import { once } from 'node:events';
import net from 'node:net';
import { pipeline } from 'node:stream';
import { onTestFinished } from 'vitest';

/** Forwards to the app from a port of its own, as `ssh -L` does, and can be cut. */
export async function tunnelTo(target: string) {
  const url = new URL(target);
  const port = Number(url.port);
  const sockets = new Set<net.Socket>();
  let isCut = false;
  const server = net.createServer((socket) => {
    if (isCut) return void socket.destroy();
    sockets.add(socket);
    pipeline(socket, net.connect(port, '127.0.0.1'), socket, () => sockets.delete(socket));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  url.port = String((server.address() as net.AddressInfo).port);

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }
  function mend() {
    isCut = false;
  }
  return { url: url.href, cut, mend };
}
