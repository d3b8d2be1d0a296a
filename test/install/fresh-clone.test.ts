// The README's first command, for someone who has a current Node, git and bash, and no Python or compiler.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { needElectronNode } from '../support/needs.ts';
import { scratchFolder } from '../support/sandbox.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');

// Where there is a display, it would download Electron and open its window.
test.runIf(process.platform === 'linux')(
  '`npm start -- --sample` serves the sample from a fresh clone, with no Python or compiler',
  async (context) => {
    const node = needElectronNode(context);
    const folder = scratchFolder();
    fs.mkdirSync(folder.path('bin'));
    for (const program of [node, ...['git', 'bash', 'sh', 'env'].map((name) => which.sync(name))])
      fs.symlinkSync(program, folder.path(`bin/${path.basename(program)}`));
    execFileSync('git', ['clone', '--quiet', ROOT, folder.path('clone')]);

    const { DISPLAY: _, WAYLAND_DISPLAY: __, ...env } = process.env;
    const start = spawn(node, [process.env.npm_execpath!, 'start', '--', '--sample'], {
      cwd: folder.path('clone'),
      env: { ...env, PATH: folder.path('bin'), TARMAC_HOME: folder.path('home'), npm_config_local_prefix: undefined },
      stdio: ['ignore', 'pipe', 'inherit'],
      detached: true,
    });
    const closed = once(start, 'close');
    onTestFinished(async () => {
      if (start.exitCode === null) process.kill(-start.pid!);
      start.stdout.resume();
      await closed;
    });

    let url: URL | undefined;
    for await (const line of readline.createInterface(start.stdout)) {
      if (!line.startsWith('Tarmac is ready at')) continue;
      url = new URL(line.match(/http:\S+/)![0]);
      break;
    }
    expect(url).toBeDefined();
    const approvals = async () => {
      const headers = { authorization: `Bearer ${url!.searchParams.get('token')}` };
      const response = await fetch(new URL('/api/call/list_approvals', url), { method: 'POST', headers, body: '{}' });
      return (await response.json()).value.approvals;
    };
    await expect.poll(approvals, { timeout: 60_000 }).toHaveLength(1);
  },
);
