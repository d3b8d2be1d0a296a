import { expect, test } from 'vitest';
import { WAITING } from '../support/hand-off.ts';
import { kill } from '../support/sandbox.ts';
import { smallVault } from './small-vault.ts';
import { openTab } from './tab.ts';

test('a bad workflow file is named with its line, and a refused hand-off keeps the action and the typing', async () => {
  const box = smallVault();
  box.home.write({ 'workflows/torn.yaml': 'name: torn\nnodes:\n  - id: [a\n' });
  box.save([{ id: 'work', command: 'no-such-command' }], { name: 'lacking' });
  const before = box.vault.snapshot();
  const { page, dialog, button, shown, openHandOff } = await openTab(`${(await box.serve()).url}#/project/website`);
  await openHandOff('Fix the redirect');
  await dialog.getByText('1 workflow file cannot be used').click();
  await shown('dialog').toMatch(/torn\.yaml:\d+:\d+: \w+/);

  await page.getByLabel('Workflow', { exact: true }).selectOption('lacking');
  await page.getByLabel('Instructions').fill('Typed with care');
  await shown('[role=alert]').toContain('no-such-command');
  expect(await button('Hand off', dialog).isDisabled()).toBe(true);
  expect(await page.getByLabel('Instructions').inputValue()).toBe('Typed with care');
  expect(box.vault.snapshot()).toEqual(before);
});

test('a dead agent fails the run with its last words; the action waits, and a retry goes on', async () => {
  const box = smallVault();
  const dying = { command: process.execPath, args: ['-e', 'console.error("Out of luck"); process.exit(3)'] };
  box.configure({ agents: { scripted: dying } });
  const { page, button, shown, handOff } = await openTab(`${(await box.serve()).url}#/project/website`);
  await handOff('Fix the redirect');
  await page.getByRole('link', { name: 'Failed' }).click();
  await shown('[role=alert]').toMatch(/exit 3.*Out of luck.*The action is still in Waiting/s);
  expect(box.vault.read(WAITING)).toContain('Fix the redirect');

  box.configure(box.agentSettings);
  await button('Retry failed steps').click();
  await page.getByRole('link', { name: 'Review', exact: true }).click();
  await shown().toContain('Go ahead?');
});

test('after a crash the page asks for the new link, and the interrupted run resumes', async () => {
  const box = smallVault([{ match: '^Plan', delayMs: 600_000, times: 1 }]);
  const first = await box.serve();
  const { page, button, shown, handOff } = await openTab(`${first.url}#/project/website`);
  await handOff('Fix the redirect');
  await page.getByRole('link', { name: 'plan 1/3' }).click();
  await expect.poll(box.asked).toHaveLength(1);

  await kill(first.child);
  const second = await box.ready(['serve', '--port', new URL(first.url).port]);
  await shown('[role=alert]').toContain('needs the link that Tarmac printed');
  await (await page.context().newPage()).goto(second.url);

  await shown().toContain('Resuming keeps the steps that completed and repeats plan');
  await shown('[aria-label=Steps]').toMatch(/plan\s+Interrupted.*review.*Not started/s);
  await button('Resume').click();
  await shown().toMatch(/Status\s+Needs you/);
});
