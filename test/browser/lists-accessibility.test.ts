import { test } from 'vitest';
import { COMPLETED } from '../support/hand-off.ts';
import { expectAccessible } from './axe.ts';
import { day, INBOX, openBusyVault } from './busy-vault.ts';

const FILES = {
  [INBOX]: '- [ ] Buy stamps\n',
  [COMPLETED]: `- [x] ${day()} Pay the bill @laptop +website\n`,
  '10k-projects/active/health/torn.md': '---\ntitle: Torn\n',
};

test('axe finds nothing serious on any screen of the vault', async () => {
  const tab = await openBusyVault('#/today', 'Ring the host', FILES);
  const { page, button, press } = tab;
  await button('Done today').click();
  await expectAccessible(tab, 'Pay the bill');
  await press('g', 'a', 'j', 'Space', 'x');
  await expectAccessible(tab, '1 selected');
  await press('Space');
  const screens = {
    inbox: 'Discard',
    waiting: 'The parcel',
    projects: 'No next action',
    'project/website': 'Timeline',
    'review/projects': '1 of 3',
    'review/brief': 'Stalled projects',
    problems: 'never closes',
  };
  for (const [link, text] of Object.entries(screens)) {
    await page.evaluate(`location.assign('#/${link}')`);
    await expectAccessible(tab, text);
  }
});

test('axe finds nothing serious in capture, the palette, a menu or a dialog', async () => {
  const tab = await openBusyVault('#/project/website', 'The first notes.', FILES);
  const { page, button, press } = tab;
  await press('c');
  await page.keyboard.type('Ask due:fri @');
  await expectAccessible(tab, 'Save and stay');
  await press('Escape', 'Escape', 'Control+k');
  await expectAccessible(tab, 'Go to Inbox');
  await press('Escape', '?');
  await expectAccessible(tab, 'Select downwards');
  await press('Escape');
  await button('More').click();
  await expectAccessible(tab, 'Descope project');
  await page.getByRole('menuitem', { name: 'Complete project' }).click();
  await expectAccessible(tab, 'Choose what becomes of each');
});
