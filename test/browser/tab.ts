// Real Chromium on the built page, served by the built `tarmac serve`.
import type { Browser, Page } from 'playwright-core';
import { expect, onTestFinished, TestRunner, vi } from 'vitest';
import { browserPath, launchBrowser, NO_BROWSER } from '../support/chromium.mjs';
import { need } from '../support/needs.ts';

/** One for all the files of a worker. Playwright ends it with the worker. */
let browser: Promise<Browser> | undefined;

function controls(page: Page) {
  const dialog = page.getByRole('dialog');
  const button = (name: string, scope: Pick<Page, 'getByRole'> = page) =>
    scope.getByRole('button', { name, exact: true });
  const action = (text: string) => page.getByRole('checkbox', { name: text, exact: true });
  const row = (text: string) => page.locator('[data-row]', { has: action(text) });
  /** Waits for `text` to show, or with `.not` to go. A failure prints all that does show. */
  const shown = (selector = 'main') =>
    expect.poll(async () => (await page.locator(selector).allInnerTexts()).join('\n'));

  async function goTo(place: string) {
    await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: place }).click();
  }
  /** A row shows its buttons once it is pointed at, and keeps them with the focus, though it move from under the pointer. */
  async function pressIn(text: string, name: string) {
    await vi.waitFor(
      async () => {
        await row(text).hover();
        await button(name, row(text)).focus({ timeout: 2000 });
      },
      { timeout: 30_000 },
    );
    await button(name, row(text)).click();
  }
  async function press(...keys: string[]) {
    for (const key of keys) await page.keyboard.press(key);
  }
  /** The text of the row that the keys act on. */
  const selected = () => shown('[data-current]');
  async function openHandOff(text: string) {
    await pressIn(text, 'Hand off');
    // The workflow on offer is known once the button can be pressed.
    await button('Hand off', dialog).click({ trial: true });
  }
  async function handOff(text: string, workflow?: string) {
    await openHandOff(text);
    if (workflow) await dialog.getByLabel('Workflow', { exact: true }).selectOption(workflow);
    await button('Hand off', dialog).click();
    await dialog.waitFor({ state: 'hidden' });
  }
  return { page, dialog, button, action, row, shown, selected, press, pressIn, goTo, openHandOff, handOff };
}

/** The test also fails if the page throws, logs an error, opens an alert or asks any other server for anything. */
export async function openTab(url: string, expectedError?: RegExp) {
  need(TestRunner.getCurrentTest()!.context, browserPath, NO_BROWSER);
  browser ??= launchBrowser();
  const context = await (await browser).newContext({
    viewport: { width: 1200, height: 800 },
    reducedMotion: 'reduce',
    timezoneId: process.env.TZ,
  });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (alert) => faults.push(alert.message()));
  page.on('console', (message) => {
    const isNetwork = /^(Failed to load resource|WebSocket connection)/.test(message.text());
    if (message.type() === 'error' && !isNetwork && !expectedError?.test(message.text())) faults.push(message.text());
  });
  page.on('request', (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return controls(page);
}

export type Tab = Awaited<ReturnType<typeof openTab>>;
