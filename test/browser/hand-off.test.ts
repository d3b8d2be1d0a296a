import { expect, test } from 'vitest';
import { LAPTOP, PROJECT, WAITING } from '../support/hand-off.ts';
import { Folder, sandbox } from '../support/sandbox.ts';
import { ACTION_LINE, projectFile, smallVault } from './small-vault.ts';
import { openTab } from './tab.ts';

async function atTheGate(replies: object[] = []) {
  const box = smallVault(replies);
  const tab = await openTab(`${(await box.serve()).url}#/project/website`);
  await tab.handOff('Fix the redirect');
  await tab.page.getByRole('link', { name: 'Needs you' }).click();
  await tab.shown().toContain('Go ahead?');
  return { box, ...tab };
}

test('in the sample: hand off an action, approve its plan, see it ticked and read the report', async () => {
  const box = sandbox();
  const { page, button, row, shown, goTo, handOff } = await openTab(
    `${(await box.serve('--sample')).url}#/project/ship-version-2`,
  );
  const vault = new Folder(box.home.path('sample/vault/docs/execution_system'));
  await shown().toContain('Its agent is scripted');

  await handOff('Draft the upgrade notes');
  await row('Draft the upgrade notes').getByRole('link', { name: 'Needs you' }).click();
  await shown().toContain('The goal: Draft the upgrade notes');
  await shown().toContain('Scripted demonstration');
  await expect.poll(() => page.title()).toBe('(2) Approvals · Tarmac');
  expect(vault.read(WAITING)).toMatch(/Draft the upgrade notes .*run:/);
  await button('Approve').click();
  await shown('.page-title').toBe('Fix the login redirect');

  await goTo('Projects');
  await page.getByText('Ship version 2').click();
  await shown('[aria-label=Timeline]').toContain('Draft the upgrade notes');
  await page.getByRole('link', { name: 'Report', exact: true }).click();
  await shown().toMatch(/Outcome\s+Scripted demonstration.*Approved at review/s);
  expect(vault.read('00k-next-actions/completed.md')).toMatch(/- \[x\] .*Draft the upgrade notes/);
  expect(vault.read(WAITING)).not.toContain('Draft the upgrade notes');
});

test('Request changes needs a comment, sends it to the agent, and brings back the revision', async () => {
  const { box, page, button, shown } = await atTheGate([{ match: '^Revise', text: 'The second plan' }]);
  await button('Request changes').click();
  expect(await page.locator(':focus').getAttribute('placeholder')).toContain('Say what should change');

  await page.keyboard.type('Cover signing out too');
  await button('Request changes').click();
  await shown().toMatch(/Revision 1\s+The second plan/);
  expect(box.asked().map(({ prompt }) => prompt)).toEqual([
    expect.stringContaining('Plan: Fix the redirect'),
    expect.stringContaining('Revise: Cover signing out too'),
  ]);
});

test('Reject asks first, ends the run and returns the action as it was', async () => {
  const { box, dialog, button, shown, goTo } = await atTheGate();
  await button('Reject').click();
  await button('Go back').click();
  expect(box.vault.read(WAITING)).toContain('Fix the redirect');

  await button('Reject').click();
  await button('Reject', dialog).click();
  await shown().toContain('Nothing needs you.');
  await goTo('Runs');
  await shown().toMatch(/Cancelled\s+Fix the redirect/);
  await expect.poll(() => box.vault.read(LAPTOP)).toBe(ACTION_LINE);
  expect(box.asked()).toHaveLength(1);
});

test('an approval that was answered elsewhere says so, and cannot be answered again', async () => {
  const { box, button, shown } = await atTheGate();
  await box.workflow('approve', box.vault.read(WAITING).match(/run:(\w+)/)![1]!);
  await shown().toContain('This was answered elsewhere');
  expect(await button('Approve').isDisabled()).toBe(true);
});

test("an agent's request for permission waits for the person, and a refusal reaches it", async () => {
  const box = smallVault([{ match: '^Plan', permission: 'Delete *old* files', text: 'Deleted' }]);
  const { button, shown, goTo, handOff } = await openTab(`${(await box.serve()).url}#/project/website`);
  await handOff('Fix the redirect');
  await goTo('Approvals');
  await shown().toContain('Delete *old* files');
  await button('Refuse').click();
  await shown().toMatch(/Go ahead\?.*DENIED/s);
});

test('Recall takes an action back from its run', async () => {
  const { box, dialog, button, pressIn, shown, goTo } = await atTheGate();
  await goTo('Waiting');
  await pressIn('Fix the redirect', 'Recall');
  await button('Recall', dialog).click();
  await shown().toContain('You are waiting on nobody.');
  expect(box.vault.read(LAPTOP)).toBe(ACTION_LINE);
});

test("HTML and javascript: links in an agent's answer stay text", async () => {
  const html = '<img src="x" onerror="alert(1)"><script>alert(2)</script>';
  const markdown = `${html}\n\n[run me](javascript:alert(3)) ![far](https://example.org/a.png) [web](https://example.org/)`;
  const box = smallVault([{ text: markdown }]);
  const text = `Fix ${html} [me](javascript:alert(4))`;
  box.vault.write({ [LAPTOP]: `- [ ] ${text} @laptop +website\n`, [PROJECT]: projectFile(markdown) });
  const { page, button, shown, goTo, handOff } = await openTab(`${(await box.serve()).url}#/project/website`);

  async function expectOnlyText() {
    await shown().toContain(text);
    await shown().toMatch(/run me .*far.*example\.org\/a\.png.* web/);
    await shown('.markdown').toContain(html);
    expect(await page.locator('main :is(img, script)').count()).toBe(0);
    expect(await page.locator('main a:not([href^="#/"], [href^="https://example.org/"])').count()).toBe(0);
    expect(await page.getByRole('link', { name: 'web', exact: true }).getAttribute('rel')).toBe('noreferrer');
  }

  await handOff(text);
  await goTo('Approvals');
  await expectOnlyText();
  await button('Approve').click();
  await shown().toContain('Nothing needs you.');
  await goTo('Runs');
  await page.getByRole('row', { name: 'Completed' }).click();
  await shown().toContain('run me');
  await shown('.log').toContain(html);
  expect(await page.locator('main :is(img, script, a[href^=javascript])').count()).toBe(0);
  await page.getByRole('link', { name: 'Open report' }).click();
  await shown().toContain('Outcome');
  await expectOnlyText();
});

test("an action's details lead to its run, also once it is back in its list", async () => {
  const { box, page, row, press, goTo, shown } = await atTheGate();
  await box.workflow('cancel', /run:(\w+)/.exec(box.vault.read(WAITING))![1]!);
  await goTo('Actions');
  await row('Fix the redirect').getByText('Fix the redirect').click();
  await press('Space');
  const run = page.getByRole('link', { name: /flow.*Cancelled/ });
  await run.waitFor();
  await run.click();
  await shown().toContain('Cancelled');
});
