// What the benchmarks of a vault share: their yardstick, and the built `tarmac mcp` and `tarmac serve`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import readline from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

export const BIN = path.resolve(import.meta.dirname, '../bin/tarmac.cjs');

export function openDatabase(file) {
  const driver = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';
  return new (createRequire(import.meta.url)(driver))(file);
}

/** The least of several times: noise only ever adds. */
export async function fastest(rounds, work) {
  let best = Infinity;
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await work(round);
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

export function scan(root, names = /\.md$/) {
  for (const name of fs.readdirSync(root, { recursive: true })) {
    if (names.test(name)) fs.readFileSync(path.join(root, name), 'utf8');
  }
}

export async function startServer(home) {
  const env = { HOME: home, TARMAC_HOME: home };
  const transport = new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], env, stderr: 'ignore' });
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(transport);
  async function call(name, input) {
    const { isError, content } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(`${name}: ${content[0].text}`);
  }
  return { call, close: () => client.close(), pid: transport.pid };
}

/** Resolves once the interface is served. */
export async function serve(home, ...flags) {
  const env = { PATH: process.env.PATH, HOME: home, TARMAC_HOME: home };
  const app = spawn(process.execPath, [BIN, 'serve', '--port', '0', ...flags], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(app, 'exit');
  const close = () => app.kill() && ended;
  for await (const line of readline.createInterface(app.stdout)) {
    const [url] = line.match(/http:\S+/) ?? [];
    if (url) return { url, close, pid: app.pid };
  }
  throw new Error('tarmac serve ended before it was ready');
}
