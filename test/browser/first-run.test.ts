import fs from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { expectAccessible } from './axe.ts';
import { openTab } from './tab.ts';

async function newcomer() {
  const box = sandbox();
  fs.rmSync(box.home.path('config.json'));
  const tab = await openTab((await box.serve()).url);
  const choose = (way: string) => tab.page.getByRole('button', { name: way }).click();
  return { box, tab, choose, ...tab };
}

test('opening a vault: a preview first, and no file of it is changed', async () => {
  const { box, tab, page, button, shown, choose } = await newcomer();
  box.vault.write({
    '00k-next-actions/contexts/@home.md': '- [ ] Buy shoes @home +run\n- [ ] Stretch @home\n',
    '10k-projects/active/health/run.md': '---\ntitle: Run\narea: Health\n---\n',
    '10k-projects/active/health/broken.md': '---\ntitle: Never closed\n',
  });
  const before = box.vault.snapshot();
  await expectAccessible(tab, 'Your projects and actions, in plain files');
  await choose('Open a vault');
  await page.getByLabel('Vault folder').fill('notes');
  await shown().toContain('must be an absolute path');
  await page.getByLabel('Vault folder').fill(box.root.path('vault'));
  await expectAccessible(tab, '2 projects, 2 actions, 1 file needs a look');
  expect(box.home.exists('config.json')).toBe(false);

  await button('Open').click();
  await shown().toContain('Buy shoes');
  expect(box.vault.snapshot()).toEqual(before);
});

test('creating a vault where none was found, with its own areas and contexts, ends in capture', async () => {
  const { box, tab, page, button, shown, choose, dialog, press } = await newcomer();
  await choose('Open a vault');
  await page.getByLabel('Vault folder').fill('~/Notes');
  await shown().toContain('looked for a folder named 00k-next-actions or 10k-projects');
  await button('Create here').click();

  await button('Remove Finance').click();
  await page.getByLabel('Areas').fill('Choir');
  await press('Enter');
  await button('Remove Choir').waitFor();
  await button('Remove @errands').click();
  await page.getByLabel('Contexts').fill('deep work');
  await press('Enter');
  await shown().toContain('must be one word');
  await page.getByLabel('Contexts').fill('studio');
  await press('Enter');
  await expectAccessible(tab, '@studio.md');
  expect(box.user.exists('Notes')).toBe(false);

  await button('Create').click();
  await dialog.waitFor();
  await page.keyboard.type('Learn the alto part');
  await press('Enter');
  const lists = 'Notes/docs/execution_system/00k-next-actions';
  await expect.poll(() => box.user.read(`${lists}/inbox.md`)).toContain('Learn the alto part');
  expect(fs.readdirSync(box.user.path(`${lists}/contexts`))).toEqual([
    '@home.md',
    '@laptop.md',
    '@phone.md',
    '@studio.md',
  ]);
  const { areas } = JSON.parse(box.home.read('config.json'));
  expect(areas.map(({ name }: { name: string }) => name)).toEqual(['Career', 'Health', 'Home', 'Learning', 'Choir']);
});

test('the sample opens with an approval, Reset undoes what was done, and Use my own leads back', async () => {
  const { box, page, button, shown, choose, press, dialog } = await newcomer();
  const inbox = 'sample/vault/docs/execution_system/00k-next-actions/inbox.md';
  const hasScribble = () => box.home.exists(inbox) && box.home.read(inbox).includes('A scribble');
  const reloading = (click: Promise<void>) => Promise.all([page.waitForEvent('load'), click]);
  await reloading(choose('Try the sample'));
  await shown().toMatch(/Sample vault.*Needs you.*Fix the login redirect/s);
  await press('c');
  await dialog.waitFor();
  await page.keyboard.type('A scribble');
  await press('Enter');
  await expect.poll(hasScribble).toBe(true);

  await reloading(button('Reset').click());
  await shown().toMatch(/Needs you.*Fix the login redirect/s);
  expect(hasScribble()).toBe(false);

  await reloading(button('Use my own').click());
  await shown().toContain('Your projects and actions, in plain files');
  expect([box.home.exists('config.json'), box.home.exists('sample/mcp.sock')]).toEqual([false, false]);
});
