import fs from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { openTab, type Tab } from './tab.ts';

const BREAKS = 'name: breaks\ndescription: Fails.\nnodes:\n  - { id: check, bash: "echo No >&2; exit 1" }\n';

/** Waits for `text`, then checks the screen in both themes. */
async function expectAccessible({ page, shown }: Tab, text: string) {
  await shown('body').toContain(text);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    // Legacy mode spares a second page for each check, which only frames would need.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const found = grave.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(found, `“${text}” in ${colorScheme}`).toEqual([]);
  }
}

test('axe finds nothing serious in the lists and their dialogs', async () => {
  const tab = await openTab((await sandbox().serve('--sample')).url);
  const { page, button, goTo, openHandOff } = tab;
  await expectAccessible(tab, 'Needs you');
  await button('New project').click();
  await expectAccessible(tab, 'The outcome, such as');
  await button('Cancel').click();
  await page.getByRole('link', { name: 'Relaunch the website' }).click();
  await expectAccessible(tab, 'What done looks like');
  await goTo('Waiting');
  await expectAccessible(tab, 'With agents');
  await goTo('Actions');
  await expectAccessible(tab, 'Back up the photo library');
  await openHandOff('Back up the photo library');
  await expectAccessible(tab, 'asks you');
});

test('axe finds nothing serious in approvals, runs and reports', async () => {
  const box = sandbox();
  const tab = await openTab((await box.serve('--sample')).url);
  const { page, dialog, button, goTo, openHandOff } = tab;
  box.home.write({ 'sample/workflows/breaks.yaml': BREAKS });
  await openHandOff('Draft the upgrade notes');
  await page.getByLabel('Workflow', { exact: true }).selectOption('breaks');
  await button('Hand off', dialog).click();
  await page.getByRole('link', { name: 'Failed' }).click();
  await expectAccessible(tab, 'Retry failed steps');
  await goTo('Runs');
  await expectAccessible(tab, 'plan-and-build · Relaunch the website');

  await goTo('Approvals');
  await button('Approve').click({ trial: true });
  await expectAccessible(tab, 'Sign-in forgets');
  await button('Reject').click();
  await expectAccessible(tab, 'Reject and end the run?');
  await button('Go back').click();
  await goTo('Briefs');
  await expectAccessible(tab, 'Outcome');
});

test('axe finds nothing serious in the first run, an empty screen and the drawer of a small window', async () => {
  const box = sandbox();
  fs.rmSync(box.home.path('config.json'));
  const tab = await openTab((await box.serve()).url);
  await tab.page.setViewportSize({ width: 720, height: 520 });
  await expectAccessible(tab, 'Vault folder');
  await tab.button('Open or create vault').click();
  await expectAccessible(tab, 'There are no projects here yet.');
  await tab.button('Sidebar').click();
  await expectAccessible(tab, 'Approvals');
});
