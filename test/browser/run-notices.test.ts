import fs from 'node:fs';
import { test } from 'vitest';
import { COMPLETED, handOffBox } from '../support/hand-off.ts';
import { expectAccessible } from './axe.ts';
import { smallVault } from './small-vault.ts';
import { openTab } from './tab.ts';

test('an agent that has been silent for minutes is said to be', async () => {
  const box = smallVault([{ delayMs: 600_000 }]);
  const tab = await openTab(`${(await box.serve()).url}#/project/website`);
  const { page, dialog, button, shown, handOff } = tab;
  await handOff('Fix the redirect');
  await button('View run').click();
  await shown().toContain('Nothing has been written yet.');
  await shown().not.toContain('No output for');
  await page.clock.setFixedTime(Date.now() + 3.5 * 60_000);
  await expectAccessible(tab, 'No output for 3 min');
  await button('Cancel run').click();
  await button('Cancel run', dialog).click();
  await shown().not.toContain('No output for');
});

test('a report that cannot be filed is told of, until it can be', async () => {
  const box = handOffBox([{ id: 'work', bash: 'true' }]);
  box.vault.write({ 'briefs/runs': 'A file, where the folder should be' });
  const tab = await openTab(`${(await box.serve()).url}#/project/website`);
  const { page, shown, handOff, goTo } = tab;
  await handOff('Fix the login redirect', 'flow');
  await goTo('Runs');
  await page.getByRole('row', { name: 'Fix the login redirect' }).click();
  await expectAccessible(tab, 'The report and the action are not seen to yet.');

  fs.rmSync(box.vault.path('briefs/runs'));
  await box.settlesIn(COMPLETED);
  await shown().not.toContain('not seen to yet');
});

test.each([
  ['finished', 'true', /Status\s+Completed/],
  ['failed', 'false', /Status\s+Failed/],
])('a run that has %s out of sight is told of, with a link to it', async (word, last, status) => {
  const box = handOffBox([{ id: 'work', bash: `until test -e go; do sleep 0.05; done; ${last}` }]);
  const { button, shown } = await openTab(`${(await box.serve()).url}#/today`);
  await (await box.connect()).handOff();
  await shown('.sidebar').toMatch(/Runs\s+1/);
  box.repo.write({ go: '' });
  await shown('.toast').toContain(`“Fix the login redirect” ${word}`);
  await button('View run').click();
  await shown().toMatch(status);
});

test('a link to a run that is gone leads on to the others', async () => {
  const { page, shown } = await openTab(`${(await smallVault().serve()).url}#/runs/01GONE`);
  await page.getByRole('link', { name: 'Show all runs' }).click();
  await shown().toContain('Press H on an action');
});
