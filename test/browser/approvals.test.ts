import { expect, test } from 'vitest';
import { COMPLETED, PROJECT } from '../support/hand-off.ts';
import { agentAtWork } from './agent-work.ts';
import { expectAccessible } from './axe.ts';
import { smallVault } from './small-vault.ts';
import { openTab } from './tab.ts';

test('hand off, comment on the plan and on a line, approve, and merge', { timeout: 180_000 }, async () => {
  const box = agentAtWork();
  const tab = await openTab(`${(await box.serve()).url}#/project/website`);
  const { page, dialog, button, shown, press, goTo, openHandOff } = tab;
  const lastPrompt = () => expect.poll(() => box.asked().at(-1)?.prompt);

  await openHandOff('Fix the login redirect');
  await expectAccessible(tab, 'Your files change only when you merge');
  expect(await page.getByLabel('Check command').inputValue()).toBe('npm run test');
  await page.getByLabel('Set-up command').fill('echo ready');
  await button('Hand off', dialog).click();
  await page.getByRole('link', { name: 'Needs you' }).click();
  expect(JSON.parse(box.home.read('config.json')).repositories[box.repo.root].setup).toBe('echo ready');

  await page.getByText('Accept only our own paths.').hover();
  await press('n');
  await page.keyboard.type('And log the others');
  await page.reload();
  await expectAccessible(tab, '1 comment will go out');
  await button('Request changes').click();
  await lastPrompt().toBe('Revise: plan:4\n> 2. Accept only our own paths.\n\nAnd log the others');
  await goTo('Approvals');
  await shown().toContain('Revision 1');
  await button('Approve').click();

  await shown().toContain('<img src="x" onerror="alert(1)"> [me](javascript:alert(2))');
  expect(await page.locator('main :is(img, a[href^=javascript])').count()).toBe(0);
  await button('Comment on line 4').click();
  await button('Comment on line 5').click({ modifiers: ['Shift'] });
  await page.keyboard.type('Say why');
  await expectAccessible(tab, '2 files changed');
  await page.setViewportSize({ width: 1800, height: 800 });
  await shown('.diff-sides').toMatch(/return redirect\('\/'\);\s+4\s+\+\s+const wanted/);
  await button('Request changes').click();
  await lastPrompt().toMatch(/^Mend: login\.js:4\n> +const wanted.*\n> +return redirect\(safePath.*\n\nSay why$/);

  await shown().toMatch(/Since the last round.*1 file changed, 1 line added.*Only paths on this site/s);
  await page.getByRole('button', { name: 'Checks' }).click();
  await expectAccessible(tab, '3 tests passed');
  await button('Approve').click();
  await button('View run').click();
  await button('Merge').click();
  await expectAccessible(tab, 'holds 2 uncommitted files');
  await button('Merge', dialog).click();
  await dialog.waitFor({ state: 'hidden' });
  await shown().toContain(', merged');
  expect(box.repo.read('login.js')).toContain('Only paths on this site');
  await expect.poll(() => box.vault.read(COMPLETED)).toContain('Review and merge');

  await press('3');
  await page.getByRole('link', { name: 'notes.txt' }).click();
  await expectAccessible(tab, '# Notes for you');
  await press('4');
  await button('Make action').click();
  await expectAccessible(tab, 'Added');
  expect(box.vault.read('00k-next-actions/inbox.md')).toContain('Cover signing out +website');
});

test('the small window remembers a permission for the run, and goes on to the next approval', async () => {
  const box = smallVault([{ match: '^(Plan|Build)', permission: 'npm test', text: 'Tested' }]);
  const tab = await openTab(`${(await box.serve()).url}#/project/website`);
  const { page, dialog, button, shown, openHandOff } = tab;
  await openHandOff('Fix the redirect');
  await page.getByLabel('Working folder').fill(box.repo.root);
  await shown('dialog').toContain('Remember the folder');
  await button('Hand off', dialog).click();
  await page.getByRole('link', { name: 'Needs you' }).waitFor();
  expect(box.vault.read(PROJECT)).toContain(`repo: ${box.repo.root}`);

  await page.evaluate("location.assign('#/approval')");
  await button('For this run').click();
  await expectAccessible(tab, 'Always in this repository');
  await button('Allow').click();
  await shown().toContain('Go ahead?');
  await button('Approve').click();
  await expect.poll(() => box.vault.exists(COMPLETED) && box.vault.read(COMPLETED)).toContain('Fix the redirect');
  await shown().toContain('Nothing needs you.');
});

test('the first hand-off asks for an agent', async () => {
  const box = smallVault();
  const { agents } = box.agentSettings;
  box.configure({ agents: { ...agents, other: agents.scripted }, default_agent: undefined });
  const { dialog, button, shown, pressIn } = await openTab(`${(await box.serve()).url}#/project/website`);
  await pressIn('Fix the redirect', 'Hand off');
  await button('Use scripted').click();
  await button('Hand off', dialog).click();
  await shown().toContain('Needs you');
  expect(JSON.parse(box.home.read('config.json')).default_agent).toBe('scripted');
});
