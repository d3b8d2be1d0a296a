import net from 'node:net';
import path from 'node:path';
import { digest } from '../platform/files/digest.ts';
import { privateTempFolder } from '../platform/files/temp-folder.ts';
import type { Home } from '../platform/system/home.ts';

// macOS allows 104 bytes with the final NUL, and Node 20 would cut a longer path silently.
const MAX_SOCKET_PATH_BYTES = 103;

/** The address on which the app of this home listens. Every process computes the same one. */
export function socketAddress(home: Home): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\tarmac-${digest(home.root)}`;
  const defaultPath = home.path('mcp.sock');
  if (Buffer.byteLength(defaultPath) <= MAX_SOCKET_PATH_BYTES) return defaultPath;
  return path.join(privateTempFolder(), `${digest(home.root)}.sock`);
}

/** Resolves to undefined if no app is listening. */
export function connectToSocket(home: Home): Promise<net.Socket | undefined> {
  return new Promise((resolve) => {
    const socket = net.connect(socketAddress(home), () => resolve(socket)).on('error', () => resolve(undefined));
  });
}

export async function isAppListening(home: Home): Promise<boolean> {
  const socket = await connectToSocket(home);
  socket?.destroy();
  return socket !== undefined;
}
