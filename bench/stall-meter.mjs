// The built `tarmac serve`, with bench/stall-probe.cjs in it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import readline from 'node:readline';
import { BIN } from './measure.mjs';

const PROBE = path.join(import.meta.dirname, 'stall-probe.cjs');

/**
 * Resolves once the app is served. `call` calls an operation as the page does. `readStalls` gives the longest stall
 * (`stallMs`) and the main thread's CPU time (`cpuMs`) since it was last called, or else since the start.
 */
export async function serveWithProbe(home, { env, nodeFlags = [] } = {}) {
  const app = spawn(process.execPath, [...nodeFlags, '--require', PROBE, BIN, 'serve', '--port', '0'], {
    env: { PATH: process.env.PATH, HOME: home, TARMAC_HOME: home, TARMAC_STALL_PROBE: '1', ...env },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const ended = once(app, 'exit');
  const url = await addressOf(app);

  async function call(name, input = {}) {
    const response = await fetch(new URL(`/api/call/${name}`, url), {
      method: 'POST',
      headers: { authorization: `Bearer ${url.searchParams.get('token')}`, connection: 'close' },
      body: JSON.stringify(input),
    });
    const { ok, value, error } = await response.json();
    if (!ok) throw new Error(`${name}: ${error.message}`);
    return value;
  }

  async function readStalls() {
    app.send('read');
    return (await once(app, 'message'))[0];
  }

  return { call, readStalls, pid: app.pid, close: () => app.kill() && ended };
}

async function addressOf(app) {
  for await (const line of readline.createInterface(app.stdout)) {
    const [url] = line.match(/http:\S+/) ?? [];
    if (url) return new URL(url);
  }
  throw new Error('tarmac serve ended before it was ready');
}
