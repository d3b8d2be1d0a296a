// A throwaway user, and ways to drive the built `tarmac` command as that user.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { onTestFinished } from 'vitest';

export const BIN = path.resolve(import.meta.dirname, '../../bin/tarmac.cjs');

export class Folder {
  constructor(readonly root: string) {
    fs.mkdirSync(root, { recursive: true });
  }
  path(name = '') {
    return path.join(this.root, name);
  }
  write(files: Record<string, string | Uint8Array>) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), content);
    }
    return this;
  }
  read(name: string) {
    return fs.readFileSync(this.path(name), 'utf8');
  }
  exists(name: string) {
    return fs.existsSync(this.path(name));
  }
  /** Every file below, as `{ relativePath: content }`. */
  snapshot() {
    const names = (fs.readdirSync(this.root, { recursive: true }) as string[]).sort();
    return Object.fromEntries(
      names.filter((name) => fs.statSync(this.path(name)).isFile()).map((name) => [name, this.read(name)]),
    );
  }
}

/** A new folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = new Folder(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-'))));
  onTestFinished(() => fs.rmSync(folder.root, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export async function kill(child: ChildProcess, signal: NodeJS.Signals = 'SIGKILL') {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, 'exit');
}

export function sandbox(config: Record<string, unknown> = {}, bin = BIN) {
  const root = scratchFolder();
  const user = new Folder(root.path('user'));
  const home = new Folder(root.path('home'));
  const repo = new Folder(root.path('repo'));
  const vault = new Folder(root.path('vault/docs/execution_system'));
  const env = { PATH: process.env.PATH, LANG: 'C.UTF-8', TZ: process.env.TZ, HOME: user.root, TARMAC_HOME: home.root };

  function configure(changes: Record<string, unknown>) {
    const current = home.exists('config.json') ? JSON.parse(home.read('config.json')) : {};
    home.write({ 'config.json': JSON.stringify({ ...current, ...changes }, null, 2) });
  }
  const areas = ['Health', 'Career'].map((name) => ({ name, kebab: name.toLowerCase() }));
  configure({ execution_system_repo_path: root.path('vault'), areas, ...config });

  /** Puts a shell script first on the user's PATH, as a stand-in for the program `name`. */
  function program(name: string, script: string) {
    const folder = root.path('bin');
    root.write({ [`bin/${name}`]: `#!/bin/sh\n${script}\n` });
    fs.chmodSync(path.join(folder, name), 0o755);
    if (!env.PATH?.startsWith(folder)) env.PATH = `${folder}${path.delimiter}${env.PATH}`;
    return path.join(folder, name);
  }

  const children: ChildProcess[] = [];
  onTestFinished(async () => void (await Promise.all(children.map((child) => kill(child)))));

  function start(args: string[], moreEnv: Record<string, string> = {}) {
    const child = spawn(process.execPath, [bin, ...args], { cwd: repo.root, env: { ...env, ...moreEnv } });
    child.stdin.on('error', () => {});
    children.push(child);
    return child;
  }

  async function cli(args: string[], moreEnv?: Record<string, string>) {
    const child = start(args, moreEnv);
    child.stdin.end();
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { code: code as number, stdout, stderr };
  }

  /** Starts `tarmac mcp` and connects the SDK's own client to it. */
  async function mcp(args: string[] = [], moreEnv?: Record<string, string>) {
    const child = start(['mcp', ...args], moreEnv);
    child.stderr.resume();
    const client = new Client({ name: 'test-client', version: '1' });
    child.once('exit', () => void client.close());
    await client.connect(new StdioServerTransport(child.stdout, child.stdin));

    async function call(name: string, input: Record<string, unknown> = {}) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      return { text: (content as { text: string }[])[0]!.text, isError: Boolean(isError) };
    }
    /** Calls a JSON tool that must succeed. */
    async function json(name: string, input?: Record<string, unknown>) {
      const result = await call(name, input);
      if (result.isError) throw new Error(`${name} failed: ${result.text}`);
      return JSON.parse(result.text);
    }
    return { child, client, call, json };
  }

  /** Starts a command that serves the interface, and waits for its URL. */
  async function ready(args: string[], moreEnv?: Record<string, string>) {
    const child = start(args, moreEnv);
    let printed = '';
    const url = await new Promise<string>((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (chunk) => {
          printed += chunk;
          const found = printed.match(/http:\/\/127\.0\.0\.1:\d+\S*(?=\s)/);
          if (found) resolve(found[0]);
        });
      }
      child.once('close', () => reject(new Error(`tarmac serve ended: ${printed}`)));
    });
    return { child, url, printed };
  }
  const serve = (...args: string[]) => ready(['serve', '--port', '0', ...args]);

  return { root, user, home, repo, vault, env, configure, program, start, cli, mcp, ready, serve };
}

export type Sandbox = ReturnType<typeof sandbox>;
