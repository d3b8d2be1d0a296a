import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { LAPTOP, WAITING } from '../support/hand-off.ts';
import { kill } from '../support/sandbox.ts';
import { smallVault } from './small-vault.ts';
import { openTab } from './tab.ts';

/** Forwards to the app from a port of its own, as `ssh -L` does, and can be cut. */
async function tunnelTo(target: string) {
  const url = new URL(target);
  const port = Number(url.port);
  const sockets = new Set<net.Socket>();
  let isCut = false;
  const server = net.createServer((socket) => {
    if (isCut) return void socket.destroy();
    sockets.add(socket);
    pipeline(socket, net.connect(port, '127.0.0.1'), socket, () => sockets.delete(socket));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  url.port = String((server.address() as net.AddressInfo).port);

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }
  function mend() {
    isCut = false;
  }
  return { url: url.href, cut, mend };
}

test('with no config it names the missing file, and opens a vault without changing it', async () => {
  const box = smallVault();
  fs.rmSync(box.home.path('config.json'));
  const before = box.vault.snapshot();
  const { page, button, shown } = await openTab((await box.serve()).url);
  await shown().toContain(`Configuration file not found: ${box.home.path('config.json')}`);

  await page.getByLabel('Vault folder').fill(box.root.path('vault'));
  await button('Open or create vault').click();
  await shown().toContain('Fix the redirect');
  expect(box.vault.snapshot()).toEqual(before);
});

test('a config that breaks is named, is not overwritten, and the view returns when it is mended', async () => {
  const box = smallVault();
  const config = box.home.read('config.json');
  const { button, shown } = await openTab((await box.serve()).url);
  await shown().toContain('Fix the redirect');

  box.home.write({ 'config.json': `${config},` });
  await shown('[role=alert]').toContain(`${box.home.path('config.json')} is not valid JSON`);
  await button('Open or create vault').click();
  await shown('[role=alert]').toMatch(/not valid JSON.*not valid JSON/s);
  expect(box.home.read('config.json')).toBe(`${config},`);

  box.home.write({ 'config.json': config });
  await shown().toContain('Fix the redirect');
});

test('a bad workflow file is named with its line, and a refused hand-off keeps the action and the typing', async () => {
  const box = smallVault();
  box.home.write({ 'workflows/torn.yaml': 'name: torn\nnodes:\n  - id: [a\n' });
  box.save([{ id: 'work', command: 'no-such-command' }], { name: 'lacking' });
  const before = box.vault.snapshot();
  const { page, dialog, button, shown, openHandOff } = await openTab((await box.serve()).url);
  await openHandOff('Fix the redirect');
  await dialog.getByText('1 workflow file cannot be used').click();
  await shown('dialog').toMatch(/torn\.yaml:\d+:\d+: \w+/);

  await page.getByLabel('Workflow', { exact: true }).selectOption('lacking');
  await page.getByLabel('Instructions').fill('Typed with care');
  await button('Hand off', dialog).click();
  await shown('[role=alert]').toContain('no-such-command');
  expect(await page.getByLabel('Instructions').inputValue()).toBe('Typed with care');
  expect(box.vault.snapshot()).toEqual(before);
});

test('a dead agent fails the run with its last words; the action waits, and a retry goes on', async () => {
  const box = smallVault();
  const dying = { command: process.execPath, args: ['-e', 'console.error("Out of luck"); process.exit(3)'] };
  box.configure({ agents: { scripted: dying } });
  const { page, button, shown, handOff } = await openTab((await box.serve()).url);
  await handOff('Fix the redirect');
  await page.getByRole('link', { name: 'Failed' }).click();
  await shown('[role=alert]').toMatch(/exit 3.*Out of luck.*The action is still in Waiting/s);
  expect(box.vault.read(WAITING)).toContain('Fix the redirect');

  box.configure(box.agentSettings);
  await button('Retry failed steps').click();
  await page.getByRole('link', { name: 'Review', exact: true }).click();
  await shown().toContain('Go ahead?');
});

test('a lost connection keeps the view, read-only, and catches up when it returns', async () => {
  const box = smallVault();
  const tunnel = await tunnelTo((await box.serve()).url);
  const { page, action, shown } = await openTab(`${tunnel.url}#/actions`);
  await page.getByLabel('Add an action').fill('Not yet saved');

  tunnel.cut();
  await shown('[role=alert]').toContain('The connection to Tarmac is lost');
  expect(await action('Fix the redirect').isDisabled()).toBe(true);
  box.vault.write({ [LAPTOP]: '- [ ] Written meanwhile @laptop\n' });

  tunnel.mend();
  await shown().toContain('Written meanwhile');
  await shown('[role=alert]').toBe('');
  expect(await page.getByLabel('Add an action').inputValue()).toBe('Not yet saved');
});

test('after a crash the page asks for the new link, and the interrupted run resumes', async () => {
  const box = smallVault([{ match: '^Plan', delayMs: 600_000, times: 1 }]);
  const first = await box.serve();
  const { page, button, shown, handOff } = await openTab(first.url);
  await handOff('Fix the redirect');
  await page.getByRole('link', { name: 'plan 1/3' }).click();
  await expect.poll(box.asked).toHaveLength(1);

  await kill(first.child);
  const second = await box.ready(['serve', '--port', new URL(first.url).port]);
  await shown('[role=alert]').toContain('needs the link that Tarmac printed');
  await (await page.context().newPage()).goto(second.url);

  await shown().toContain('Resuming keeps the steps that completed and repeats plan');
  await button('Resume').click();
  await shown().toMatch(/Status\s+Needs you/);
});
