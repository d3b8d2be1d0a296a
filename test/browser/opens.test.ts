import fs from 'node:fs';
import { expect, test } from 'vitest';
import { WAITING } from '../support/hand-off.ts';
import { expectAccessible } from './axe.ts';
import { smallVault } from './small-vault.ts';
import { openTab } from './tab.ts';

const JUNK = 'junk\n'.repeat(2000);
const RUN = '01JGZ8X5N3T7V9W2Y4A6B8C0DE';

test('a damaged store is named, says why a run cannot be read, and is set aside from its banner', async () => {
  const box = smallVault();
  box.home.write({ 'workflows.db': JUNK, 'worktrees/website/old/work.txt': '', [`logs/runs/${RUN}/plan.log`]: '' });
  box.vault.write({ [WAITING]: `- [ ] Write the post @waiting +website run:${RUN}\n` });
  const tab = await openTab(`${(await box.serve()).url}#/project/website`);
  const { dialog, button, shown, handOff, page } = tab;
  await shown('.banner').toContain(`${box.home.path('workflows.db')} is damaged: file is not a database`);
  await shown('.run-status-chip').toMatch(/Run cannot be read.*not a database/);
  await expectAccessible(tab, 'Fix the redirect');

  await button('Set aside…').click();
  await button('Set aside', dialog).click();
  await shown('.banner').toContain('left 1 worktree and 1 waiting action');
  const kept = fs.readdirSync(box.home.root).filter((name) => name.includes('.damaged-'));
  expect(kept.map((name) => box.home.read(name))).toEqual([JUNK]);

  await button('Show what is left…').click();
  await shown('dialog').toMatch(/worktrees.website.old.*Write the post/s);
  await button('Stop reminding me').click();
  await shown('.banner').toBe('');
  await handOff('Fix the redirect');
  await page.getByRole('link', { name: 'Needs you' }).waitFor();
});

test('bad values are named one by one, and Settings mends them', async () => {
  const box = smallVault();
  box.configure({ review_interval_days: 999_999_999, store: 'sqlite3', trusted_folders: 5, areas: 5 });
  const { page, shown, goTo } = await openTab(`${(await box.serve()).url}#/actions`);
  await shown().toContain('Fix the redirect');
  await shown('.banner').toMatch(/4 settings cannot be used.*config\.json: review_interval_days/);
  await page.getByRole('link', { name: 'Change it' }).click();
  await page.getByLabel('Days between reviews').fill('14');
  await page.keyboard.press('Enter');

  await shown('.banner').toContain('config.json: store: must be');
  await page.getByRole('link', { name: 'Change it' }).click();
  await page.getByLabel('Keep runs in').selectOption('SQLite');
  await shown('.banner').toContain('config.json: trusted_folders');
  await shown().not.toContain('restart');
  box.configure({ trusted_folders: [], areas: [{ name: 'Career', kebab: 'career' }] });
  await shown('.banner').toBe('');
  await goTo('Runs');
  await shown('[role=alert]').toBe('');
});

test('a config that cannot be read offers only what works', async () => {
  const box = smallVault();
  box.home.write({ 'config.json': '{' });
  const { shown } = await openTab((await box.serve()).url);
  await shown('[role=alert]').toMatch(/config\.json is not valid JSON.*rename it/s);
  await shown().not.toContain('Open a vault');
  fs.renameSync(box.home.path('config.json'), box.home.path('config.old'));
  await shown().toContain('Open a vault');
});

test('a screen, a dialog or the sidebar that throws shows its error, and the rest goes on', async () => {
  const box = smallVault();
  const { page, dialog, shown, goTo, press, pressIn } = await openTab(
    `${(await box.serve()).url}#/actions`,
    /TypeError|RangeError/,
  );
  const answerWith = (name: string, value: object) =>
    page.route(`**/${name}`, (route) => route.fulfill({ json: { ok: true, value } }));

  await answerWith('list_briefs', { briefs: 5 });
  await goTo('Briefs');
  await shown().toMatch(/This view could not be shown.*is not/s);
  await press('c');
  await dialog.waitFor();
  await press('Escape');
  await page.unrouteAll();
  await goTo('Actions');
  await shown().toContain('Fix the redirect');

  await answerWith('preview_hand_off', { workflows: 5 });
  await pressIn('Fix the redirect', 'Hand off');
  await shown('body').toContain('The dialog could not be shown');
  await page.unrouteAll();
  await press('c');
  await dialog.waitFor();
  await press('Escape');

  // The sidebar counts the files that have problems.
  await page.route('**/mirror_vault', async (route) => {
    const { value } = await (await route.fetch()).json();
    await route.fulfill({ json: { ok: true, value: { ...value, problems: null } } });
  });
  await page.reload();
  await page.locator('.sidebar.plain').waitFor();
  await shown().toContain('Fix the redirect');
  await goTo('Settings');
  await shown().toContain('Days between reviews');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
