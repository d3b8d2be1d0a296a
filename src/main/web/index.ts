// The browser's door: the page, its calls, and a WebSocket of change topics, all on loopback.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { WebSocketServer } from 'ws';
import { TarmacError } from '../../shared/errors.ts';
import { KB } from '../../shared/limits.ts';
import type { Host } from '../host.ts';
import { errnoOf } from '../platform/files/read.ts';
import { webRoutes } from './routes.ts';

interface WebDoor {
  /** With the token. */
  url: string;
  close(): Promise<void>;
}

const HOST = '127.0.0.1';
const USUAL_PORT = 4717;
// Windows reserves whole ranges of ports, and other systems those below 1024.
const PORT_REFUSALS: Record<string, string> = { EADDRINUSE: 'is in use', EACCES: 'is reserved' };

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, HOST), 'listening');
  } catch (error) {
    const why = PORT_REFUSALS[errnoOf(error) ?? ''];
    if (!why) throw error;
    if (port === undefined) return listen(server, 0);
    throw new TarmacError('conflict', `Port ${port} ${why}. Choose another with --port, or any with --port 0.`);
  }
}

/** Without a `port` it takes the usual one, or any if that is in use. */
export async function openWebDoor(host: Host, port?: number): Promise<WebDoor> {
  const token = randomBytes(24).toString('hex');
  // Not server-sent events: each tab's stream would use up one of the browser's six connections to a host.
  const pages = new WebSocketServer({ noServer: true, maxPayload: KB });
  const { fetch } = webRoutes(host.invoke, token, host.about);
  const server = createAdaptorServer({ fetch, websocket: { server: pages } }) as Server;

  host.onChange((topic) => {
    for (const page of pages.clients) page.send(topic);
  });
  await listen(server, port);

  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      for (const page of pages.clients) page.terminate();
      server.close().closeAllConnections();
    },
  };
}
