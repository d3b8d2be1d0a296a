// What the benchmarks of a vault share: their yardstick, and a client of the built `tarmac mcp`.
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

export const BIN = path.resolve(import.meta.dirname, '../bin/tarmac.cjs');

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
