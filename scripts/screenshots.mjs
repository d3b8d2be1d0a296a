// Photographs the sample for docs/images: npm run screenshots
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { launchBrowser } from '../test/support/chromium.mjs';
import { root } from './npm.mjs';

async function printedUrl(output) {
  for await (const line of readline.createInterface(output)) {
    const [url] = line.match(/http:\S+/) ?? [];
    if (url) return url;
  }
  throw new Error('tarmac serve ended before it was ready');
}

const browser = await launchBrowser();
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-'));
const app = spawn(process.execPath, [path.join(root, 'bin/tarmac.cjs'), 'serve', '--sample', '--port', '0'], {
  env: { ...process.env, HOME: home, TARMAC_HOME: home },
  stdio: ['ignore', 'pipe', 'inherit'],
});
const ended = once(app, 'exit');

try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 760 }, deviceScaleFactor: 1.5 });
  async function photograph(name) {
    await page.mouse.move(0, 0);
    await page.screenshot({ path: path.join(root, 'docs/images', name), animations: 'disabled' });
  }

  await page.goto(await printedUrl(app.stdout));
  const waiting = page.getByRole('row', { name: 'Fix the login redirect' });
  await waiting.waitFor();
  await photograph('today.png');

  await waiting.click();
  await page.getByRole('button', { name: 'Approve' }).click({ trial: true });
  await photograph('approval.png');
} finally {
  await browser.close();
  app.kill();
  await ended;
  fs.rmSync(home, { recursive: true });
}
