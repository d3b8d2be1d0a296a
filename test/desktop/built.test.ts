// The three files that Electron loads, as built: the main bundle on a fake Electron, and the preload and the page
// in Chromium, from a file, joined to it as IPC would join them.
import fs from 'node:fs';
import type { Browser } from 'playwright-core';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import type { runDesktopApp } from '../../src/main/desktop/desktop-app.ts';
import { browserPath, launchBrowser, NO_BROWSER } from '../support/chromium.mjs';
import { need } from '../support/needs.ts';
import { sandbox } from '../support/sandbox.ts';
import { startDesktop } from './desktop.ts';

type Desktop = Awaited<ReturnType<typeof startDesktop>>;

const MAIN = new URL('../../out/main/index.js', import.meta.url).href;

/** All that a sandboxed preload may require, as far as ours uses it. */
const ELECTRON_IN_PAGE = `const require = (name) => ({
  electron: {
    contextBridge: { exposeInMainWorld: (key, bridge) => { window[key] = bridge; } },
    ipcRenderer: {
      invoke: (channel, ...args) => window.toMain(channel, args),
      on: (channel, listener) => addEventListener(channel, ({ detail }) => listener({}, detail)),
    },
  },
})[name];`;

beforeEach((context) => need(context, browserPath, NO_BROWSER));

const startBuilt: typeof runDesktopApp = async (electron, { env }) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.doMock('electron', () => ({ default: electron }));
  await import(MAIN);
};

async function renderWindow(browser: Browser, { windows, invoke }: Desktop, index: number) {
  const window = await vi.waitUntil(() => windows[index], 60_000);
  const { webContents: sender, bounds, options } = window;
  const page = await browser.newPage({ viewport: bounds });
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  onTestFinished(() => expect(faults).toEqual([]));

  await page.exposeFunction('toMain', (channel: string, args: unknown[]) =>
    invoke(channel, args, { sender, senderFrame: { parent: null, url: page.url() } }),
  );
  sender.send.mockImplementation((channel: string, detail: string) => {
    page.evaluate(`dispatchEvent(new CustomEvent('${channel}', ${JSON.stringify({ detail })}))`).catch(() => {});
  });
  const preload = fs.readFileSync(options.webPreferences!.preload!, 'utf8');
  await page.addInitScript(`(() => { ${ELECTRON_IN_PAGE} ${preload} })()`);
  await page.goto(sender.url);
  window.finishLoading();
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  return { window, page, button };
}

test('a first day in the window: a vault, quick capture, the menu, Open file and an approval from the tray', async () => {
  const box = sandbox();
  fs.rmSync(box.home.path('config.json'));
  // So many that the vault reaches the page as bytes.
  box.vault.write({ '00k-next-actions/@incubating.md': '- [ ] Learn to sail\n'.repeat(500) });
  const app = await startDesktop({ box, start: startBuilt });
  // Electron's `grantFileProtocolExtraPrivileges` does the same.
  const browser = await launchBrowser('--allow-file-access-from-files');
  onTestFinished(() => browser.close());

  const main = await renderWindow(browser, app, 0);
  await main.page.getByRole('button', { name: 'Open a vault' }).click();
  app.dialog.showOpenDialog.mockResolvedValue({ filePaths: [box.root.path('vault')] });
  await main.button('Choose…').click();
  await main.button('Open').click();
  await main.page.getByText('Write the Q&A').waitFor();

  app.choose('Quick capture');
  const capture = await renderWindow(browser, app, 1);
  await capture.page.getByRole('combobox').fill('Call the dentist');
  await capture.page.keyboard.press('Enter');
  await expect.poll(() => capture.window.state).toBe('hidden');

  app.menuItem('Inbox').click!();
  await main.page.getByText('Call the dentist').waitFor();
  app.menuItem('Open file').click!();
  await expect.poll(() => app.shell.openPath.mock.lastCall).toEqual([box.vault.path('00k-next-actions/inbox.md')]);

  await app.handOff();
  app.choose('Review: Write the Q&&A');
  const approval = await renderWindow(browser, app, 2);
  await approval.button('Approve').click();
  await expect.poll(() => approval.window.state).toBe('closed');
  await expect.poll(() => box.repo.exists('out.txt')).toBe(true);
  expect(app.dialog.showErrorBox).not.toHaveBeenCalled();
});
