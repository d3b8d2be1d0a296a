// The one test of the real thing. It needs Electron's binary, which `npm start` downloads, and a display.
import fs from 'node:fs';
import path from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');
// Importing the package to ask for the path would start the download.
const PATH_FILE = path.join(ROOT, 'node_modules/electron/path.txt');
const { DISPLAY, WAYLAND_DISPLAY, TARMAC_TEST_REQUIRE_ELECTRON } = process.env;

test('the window opens on the sample, and its approval can be answered', async ({ skip }) => {
  if (!TARMAC_TEST_REQUIRE_ELECTRON) {
    skip(!fs.existsSync(PATH_FILE), 'there is no Electron binary');
    skip(process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY, 'there is no display');
  }

  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const app = await _electron.launch({
    executablePath: path.join(PATH_FILE, '../dist', fs.readFileSync(PATH_FILE, 'utf8')),
    args: [ROOT, '--sample'],
    // A real login shell would find this machine's agents.
    env: { ...(env as Record<string, string>), SHELL: '/usr/bin/false', TARMAC_HOME: sandbox().home.root },
  });
  onTestFinished(() => app.close());
  const page = await app.firstWindow();
  expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);

  await page.getByRole('link', { name: 'Approvals' }).click();
  await page.getByRole('button', { name: 'Approve' }).click();
  await page.getByRole('link', { name: 'Briefs' }).click();
  await page.getByRole('heading', { name: 'Outcome' }).waitFor();
});
