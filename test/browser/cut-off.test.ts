import fs from 'node:fs';
import { expect, test } from 'vitest';
import { LAPTOP } from '../support/hand-off.ts';
import { openBusyVault } from './busy-vault.ts';
import { ACTION_LINE, smallVault } from './small-vault.ts';
import { openTab } from './tab.ts';
import { tunnelTo } from './tunnel.ts';

test('a lost connection keeps the view, read-only, and catches up when it returns', async () => {
  const box = smallVault();
  const tunnel = await tunnelTo((await box.serve()).url);
  const { page, action, press, shown } = await openTab(`${tunnel.url}#/actions`);
  await page.getByLabel('Add an action').fill('Not yet saved');
  await press('Escape', 'j');

  tunnel.cut();
  await shown('[role=alert]').toContain('The connection to Tarmac is lost');
  expect(await action('Fix the redirect').isDisabled()).toBe(true);
  await press('e');
  await shown('.toast').toContain('Nothing can be changed');
  expect(box.vault.read(LAPTOP)).toBe(ACTION_LINE);
  box.vault.write({ [LAPTOP]: '- [ ] Written meanwhile @laptop\n' });

  tunnel.mend();
  await shown().toContain('Written meanwhile');
  await shown('[role=alert]').toBe('');
  expect(await page.getByLabel('Add an action').inputValue()).toBe('Not yet saved');
});

test('a machine with no network still reads and writes, since the core is local', async () => {
  const { page, vault, action, shown, goTo } = await openBusyVault('#/actions', 'Ring the host');
  await page.evaluate('dispatchEvent(new Event("offline"))');
  await action('Back up the photos').click();
  await expect.poll(() => vault.read(LAPTOP)).not.toMatch(/\[ \].*Back up the photos/);
  await shown('.toast').toContain('Completed');
  await goTo('Workflows');
  await shown().toContain('implement');
});

test('a vault that goes, or whose config breaks, keeps its last view under a banner until it is back', async () => {
  const { box, action, shown } = await openBusyVault('#/actions', 'Ring the host');
  fs.renameSync(box.root.path('vault'), box.root.path('away'));
  await shown('[role=alert]').toContain('does not exist');
  expect(await action('Ring the host').isDisabled()).toBe(true);
  fs.renameSync(box.root.path('away'), box.root.path('vault'));
  await shown('[role=alert]').toBe('');

  const config = box.home.read('config.json');
  box.home.write({ 'config.json': `${config},` });
  await shown('[role=alert]').toContain(`${box.home.path('config.json')} is not valid JSON`);
  box.home.write({ 'config.json': config });
  await shown('[role=alert]').toBe('');
  expect(await action('Ring the host').isDisabled()).toBe(false);
});

test('a bad file goes to Problems with its line, and leaves when it is mended', async () => {
  const { vault, shown, goTo } = await openBusyVault('#/actions', 'Ring the host');
  vault.write({ [LAPTOP]: Buffer.from('- [ ] Fine\n- [ ] Caf\xe9\n', 'latin1') });
  await goTo('Problems');
  await shown().toMatch(/@laptop\.md:2\s+It is not valid UTF-8/);
  vault.write({ [LAPTOP]: '- [ ] Café\n' });
  await shown().toContain('Every file in the vault reads cleanly.');
  await shown('[aria-label=Main]').not.toContain('Problems');
});
