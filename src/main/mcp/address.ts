import net from 'node:net';
import path from 'node:path';
import { digest } from '../platform/files/digest.ts';
import { privateTempFolder } from '../platform/files/temp-folder.ts';
import type { Home } from '../platform/system/home.ts';

// macOS allows 104 bytes with the final NUL, and Node 20 would cut a longer path silently.
const LONGEST_SOCKET_PATH = 103;

/** Where the app of this home listens. Every process works out the same place. */
export function socketAddress(home: Home): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\tarmac-${digest(home.root)}`;
  const usual = home.path('mcp.sock');
  if (Buffer.byteLength(usual) <= LONGEST_SOCKET_PATH) return usual;
  return path.join(privateTempFolder(), `${digest(home.root)}.sock`);
}

/** A connection to the app, or undefined if none is up. */
export function dial(home: Home): Promise<net.Socket | undefined> {
  return new Promise((resolve) => {
    const socket = net.connect(socketAddress(home), () => resolve(socket)).on('error', () => resolve(undefined));
  });
}
