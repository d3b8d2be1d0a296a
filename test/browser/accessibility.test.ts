import { test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { expectAccessible } from './axe.ts';
import { openTab } from './tab.ts';

const BREAKS = 'name: breaks\ndescription: Fails.\nnodes:\n  - { id: check, bash: "echo No >&2; exit 1" }\n';

test('axe finds nothing serious in approvals, runs and reports', async () => {
  const box = sandbox();
  const tab = await openTab(`${(await box.serve('--sample')).url}#/project/ship-version-2`);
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

test('axe finds nothing serious in an empty screen and the drawer of a small window', async () => {
  const box = sandbox();
  const tab = await openTab((await box.serve()).url);
  await tab.page.setViewportSize({ width: 720, height: 520 });
  await expectAccessible(tab, 'Nothing is due.');
  await tab.button('Sidebar').click();
  await expectAccessible(tab, 'Approvals');
});
