// `npm run dev`: the sample, in a home of its own, with the page and the core reloaded on each change.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import net from 'node:net';
import path from 'node:path';
import readline from 'node:readline';
import react from '@vitejs/plugin-react';
import { build, createLogger, createServer } from 'vite';
import { BUILD_STAMP, root } from './npm.mjs';

process.chdir(root);
// It writes over the build, which `npm start` must then make again.
fs.rmSync(BUILD_STAMP, { force: true });
process.env.TARMAC_HOME = path.join(root, '.tools', 'dev-home');
delete process.env.EXECUTION_SYSTEM_MCP_CONFIG;
delete process.env.ELECTRON_RUN_AS_NODE;

function hasElectron() {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return false;
  try {
    // This downloads the binary on first use.
    return Boolean(createRequire(import.meta.url)('electron'));
  } catch {
    return false;
  }
}

/** Rebuilds the `tarmac` command, which is the browser version's core and every agent's MCP server. */
function watchCommand() {
  // A running command loads its parts on demand, so the old ones must stay.
  const options = { watch: { buildDelay: 100 }, emptyOutDir: false };
  return build({ configFile: 'vite.node.config.ts', mode: 'command', build: options });
}

async function inWindow() {
  await watchCommand();
  const args = ['node_modules/electron-vite/bin/electron-vite.js', 'dev', '--watch', '--', '--sample'];
  // Vite's build has set NODE_ENV to production in this process.
  const child = spawn(process.execPath, args, { stdio: 'inherit', env: { ...process.env, NODE_ENV: 'development' } });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  process.exit((await once(child, 'exit'))[0] ?? 1);
}

async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function inBrowser() {
  let core;
  let coreToken;
  /** The page keeps the first core's token, which the proxy exchanges for that of the present one. */
  let pageToken;
  const exchange = (text) => text.replace(pageToken, coreToken);

  const port = await freePort();
  const api = {
    target: `http://127.0.0.1:${port}`,
    ws: true,
    bypass(request) {
      request.url = exchange(request.url);
      request.headers.authorization &&= exchange(request.headers.authorization);
    },
  };
  const logger = createLogger('info', { allowClearScreen: false });
  // While the core restarts, the page asks for it every second.
  const error = (message, options) => /proxy.* error/.test(message) || logger.error(message, options);
  const page = await createServer({
    configFile: false,
    root: 'src/renderer',
    plugins: [react()],
    customLogger: { ...logger, error },
    server: { host: '127.0.0.1', proxy: { '^/api/(about|changes|call/)': api } },
  });
  await page.listen();

  async function stopCore() {
    if (core?.kill()) await once(core, 'exit');
  }

  function startCore() {
    const args = ['bin/tarmac.cjs', 'serve', '--sample', '--port', String(port)];
    core = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    readline.createInterface(core.stdout).on('line', (line) => {
      const token = /\?token=(\w+)/.exec(line)?.[1];
      if (!token) return;
      coreToken = token;
      pageToken ??= token;
      console.log(`Tarmac is ready at ${page.resolvedUrls.local[0]}?token=${pageToken}`);
      page.ws.send({ type: 'full-reload' });
    });
  }

  let restarts = Promise.resolve();
  (await watchCommand()).on('event', ({ code }) => {
    if (code === 'BUNDLE_END') restarts = restarts.then(stopCore).then(startCore);
  });
  process.on('exit', () => core?.kill());
  process.on('SIGINT', () => process.exit());
}

await (!process.argv.includes('--browser') && hasElectron() ? inWindow() : inBrowser());
