// A throwaway user whose `tarmac` has a capped heap, and whose time and peak memory are counted.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { BIN } from './measure.mjs';

const NOTE_PEAK = `process.on('exit', () =>
  require('node:fs').appendFileSync(__dirname + '/peaks', process.resourceUsage().maxRSS + '\\n'));`;

/** Its folders are `home` (also TARMAC_HOME), `repo` (where commands run) and `vault/docs/execution_system`. */
export function cappedUser(megabytes) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-bench-')));
  const at = (name) => path.join(root, name);

  function write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(at(name)), { recursive: true });
      fs.writeFileSync(at(name), content);
    }
  }
  const config = { execution_system_repo_path: at('vault'), areas: [{ name: 'Work', kebab: 'work' }] };
  const configure = (keys) => write({ 'home/config.json': JSON.stringify(Object.assign(config, keys)) });
  configure({});
  write({ 'peak.cjs': NOTE_PEAK, peaks: '0\n' });
  for (const name of ['repo', 'vault/docs/execution_system']) fs.mkdirSync(at(name), { recursive: true });

  const children = [];
  let firstStart;
  function start(args, env = {}) {
    firstStart ??= performance.now();
    const flags = [`--max-old-space-size=${megabytes}`, '--require', at('peak.cjs')];
    const child = spawn(process.execPath, [...flags, BIN, ...args], {
      cwd: at('repo'),
      env: { PATH: process.env.PATH, HOME: at('home'), TARMAC_HOME: at('home'), ...env },
    });
    child.stdin.on('error', () => {});
    children.push({ child, ended: once(child, 'exit') });
    return child;
  }

  async function cli(args, env) {
    const child = start(args, env);
    child.stdin.end();
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { ok: code === 0, text: stdout + stderr };
  }

  let connected;
  async function connect() {
    const child = start(['mcp']);
    child.stderr.resume();
    const client = new Client({ name: 'bench', version: '1' });
    child.once('exit', () => void client.close());
    await client.connect(new StdioServerTransport(child.stdout, child.stdin, { maxBufferSize: Infinity }));
    return client;
  }
  /** Calls a tool on this user's one `tarmac mcp`. */
  async function call(name, input = {}) {
    connected ??= connect();
    const { isError, content } = await (await connected).callTool({ name, arguments: input }, undefined, {
      timeout: 600_000,
    });
    return { ok: !isError, text: content[0].text };
  }

  async function close() {
    const seconds = (performance.now() - (firstStart ?? performance.now())) / 1000;
    for (const { child, ended } of children) {
      child.kill();
      const stubborn = setTimeout(() => child.kill('SIGKILL'), 5000);
      await ended;
      clearTimeout(stubborn);
    }
    const peaks = fs.readFileSync(at('peaks'), 'utf8').split('\n').map(Number);
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    return { seconds, megabytes: Math.max(...peaks) / 1024 };
  }
  return { at, write, configure, start, cli, call, close };
}
