// What a person has typed is saved, or kept, however they leave the field.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { COMPLETED, WAITING } from '../support/hand-off.ts';
import { lines } from '../vault/support.ts';
import { day, GARDEN, INBOX, openBusyVault, PHONE } from './busy-vault.ts';
import { smallVault } from './small-vault.ts';
import { openTab } from './tab.ts';

test("the review's key saves a rewording and an Add line before it moves on", async () => {
  const { vault, page, press, shown } = await openBusyVault('#/review/waiting', 'The quote');
  await press('j', 'Enter');
  await page.keyboard.type(' for the roof');
  await press('Control+Enter');
  await shown().toContain('The garden');
  await page.keyboard.type('Order seeds @phone');
  await press('Control+Enter');
  await expect.poll(() => vault.read(GARDEN)).toContain(`last_reviewed: ${day()}`);
  expect(vault.read(WAITING)).toContain('The quote for the roof');
  expect(vault.read(PHONE).match(/Order seeds/g)).toHaveLength(1);
});

test('undo works from the Add line that was just used, and a row can be ticked or tagged while it is reworded', async () => {
  const { vault, page, press, action } = await openBusyVault('#/actions/%40phone', 'Ring the host');
  const before = vault.read(PHONE);
  await page.getByLabel('Add an action to').fill('Ring Jo');
  await press('Enter');
  await expect.poll(() => vault.read(PHONE)).toContain('Ring Jo');
  await press('Control+z');
  await expect.poll(() => vault.read(PHONE)).toBe(before);

  const field = page.getByRole('textbox', { name: 'Action', exact: true });
  const reword = async () => {
    await page.getByText('Ring the host', { exact: true }).click();
    await press('Enter');
  };
  await reword();
  await field.fill('+garden');
  await press('Enter');
  await expect.poll(() => vault.read(PHONE)).toContain('Ring the host @phone +garden');
  await reword();
  await action('Ring the host').click();
  await expect.poll(() => vault.exists(COMPLETED) && vault.read(COMPLETED)).toContain('Ring the host');
});

test('a tag inside a captured sentence stays there, and a capture that fails in the palette is kept', async () => {
  const { box, vault, page, press, shown } = await openBusyVault('#/inbox', 'All clear');
  await press('c');
  await page.keyboard.type('Copy from @phone to @laptop today\n');
  await expect.poll(() => vault.read(PHONE)).toContain('Copy from @phone to @laptop today');

  fs.renameSync(box.root.path('vault'), box.root.path('away'));
  await press('Control+k');
  await page.keyboard.type('Zzyzx qwv\n');
  await shown('dialog').toContain('Your text is kept');
  expect(await page.getByRole('combobox', { name: 'Capture' }).inputValue()).toBe('Zzyzx qwv');
});

test('deferring an inbox item asks for a day when its own has passed', async () => {
  const { press, dialog } = await openBusyVault('#/inbox', 'Tyres', { [INBOX]: lines(`- [ ] Tyres defer:${day(-5)}`) });
  await press('4');
  await expect.poll(() => dialog.count()).toBe(1);
});

test('instructions outlast Esc, the approve key asks first from a comment, and a rejected gate is no failure', async () => {
  const box = smallVault();
  const { page, dialog, button, press, shown, goTo, openHandOff, handOff } = await openTab(
    `${(await box.serve()).url}#/project/website`,
  );
  await openHandOff('Fix the redirect');
  await page.getByLabel('Instructions').fill('Only on Safari');
  await press('Escape');
  await handOff('Fix the redirect');
  await page.getByRole('link', { name: 'Needs you' }).click();
  await button('Approve').click({ trial: true });
  await page.getByLabel('Comment', { exact: true }).fill('Not yet');
  await press('Control+Enter');
  await shown('dialog').toContain('Approve with this comment?');
  await button('Go back').click();
  expect(box.asked().map(({ prompt }) => prompt)).toEqual([expect.stringContaining('Only on Safari')]);

  await button('Reject').click();
  await button('Reject', dialog).click();
  await shown().toContain('Nothing needs you.');
  await goTo('Runs');
  await page.getByText('Fix the redirect', { exact: true }).click();
  await shown('[data-step=review]').toContain('Cancelled');
});
