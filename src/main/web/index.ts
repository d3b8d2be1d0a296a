// The browser's door: the page, its calls, and a WebSocket of change topics, all on loopback.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { WebSocketServer } from 'ws';
import { TarmacError } from '../../shared/errors.ts';
import { KB } from '../../shared/limits.ts';
import type { Host } from '../host/index.ts';
import { errnoOf } from '../platform/files/read.ts';
import { createRoutes } from './routes.ts';

interface WebServer {
  /** Includes the access token. */
  url: string;
  close(): Promise<void>;
}

const HOST = '127.0.0.1';
const DEFAULT_PORT = 4717;
// Windows reserves whole ranges of ports, and other systems those below 1024.
const PORT_ERRORS: Record<string, string> = { EADDRINUSE: 'is in use', EACCES: 'is reserved' };

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, HOST), 'listening');
  } catch (error) {
    const reason = PORT_ERRORS[errnoOf(error) ?? ''];
    if (!reason) throw error;
    if (port === undefined) return listen(server, 0);
    throw new TarmacError('conflict', `Port ${port} ${reason}. Choose another with --port, or any with --port 0.`);
  }
}

/** Without a `port` it uses the default one, or any free one if that is taken. */
export async function startWebServer(host: Host, port?: number): Promise<WebServer> {
  const token = randomBytes(24).toString('hex');
  // Not server-sent events: each tab's stream would use up one of the browser's six connections to a host.
  const pages = new WebSocketServer({ noServer: true, maxPayload: KB });
  const { fetch } = createRoutes(host.invoke, token, host.about);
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
