import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { TarmacError } from '../../shared/errors.ts';
import { digest } from '../platform/digest.ts';
import type { Home } from '../platform/home.ts';

// macOS allows 104 bytes with the final NUL, and Node 20 would cut a longer path silently.
const LONGEST_SOCKET_PATH = 103;

/** Where the app of this home listens. Every process works out the same place. */
export function socketAddress(home: Home): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\tarmac-${digest(home.root)}`;
  const usual = home.path('mcp.sock');
  if (Buffer.byteLength(usual) <= LONGEST_SOCKET_PATH) return usual;
  return path.join(privateTempFolder(), `${digest(home.root)}.sock`);
}

function privateTempFolder(): string {
  // Not TMPDIR, which an MCP client and the app may have set differently.
  const folder = `/tmp/tarmac-${process.getuid?.()}`;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = fs.lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.() || (stats.mode & 0o077) !== 0) {
    throw new TarmacError(
      'permission_denied',
      `${folder} is not private to you. Remove it, or choose a shorter TARMAC_HOME.`,
    );
  }
  return folder;
}

/** A connection to the app, or undefined if none is up. */
export function dial(home: Home): Promise<net.Socket | undefined> {
  return new Promise((resolve) => {
    const socket = net.connect(socketAddress(home), () => resolve(socket)).on('error', () => resolve(undefined));
  });
}
