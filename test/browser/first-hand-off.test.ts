// What the hand-off sheet asks only once.
import { expect, test } from 'vitest';
import { flow } from '../support/workflows.ts';
import { repositoryBox } from '../worktrees/support.ts';
import { expectAccessible } from './axe.ts';
import { openTab } from './tab.ts';

test('with no agent, the sheet installs one, says why if it cannot, and then hands off', async () => {
  const box = repositoryBox();
  const { command, args } = box.agentSettings.agents.scripted;
  box.configure({ agents: undefined, default_agent: undefined });
  const agent = box.program('scripted', `exec '${[command, ...args].join("' '")}'`);
  box.program('npm', 'echo "npm error ENOSPC" >&2; exit 1');
  const tab = await openTab(`${(await box.serve()).url}#/project/website`);
  const { dialog, button, pressIn, shown, page } = tab;
  await pressIn('Fix the login redirect', 'Hand off');
  await button('Install codex').click();
  await expectAccessible(tab, 'could not be installed: npm error ENOSPC');
  expect(await button('Hand off', dialog).isDisabled()).toBe(true);
  // Where the run would work is not known until it could start.
  await shown('dialog').not.toContain('may change these files');

  const wait = `until test -e ${box.root.path('go')}; do sleep 0.05; done`;
  box.program('npm', `${wait}; mkdir -p node_modules/.bin; cp ${agent} node_modules/.bin/codex-acp`);
  await button('Install codex').click();
  await shown('dialog [role=status]').toContain('Installing codex');
  box.root.write({ go: '' });
  await shown('dialog').toContain('Your files change only when you merge.');
  await dialog.getByLabel('Set-up command').fill('');
  await button('Hand off', dialog).click();
  await page.getByRole('link', { name: 'Needs you' }).click();
  await shown().toContain('The plan');
  expect(JSON.parse(box.home.read('config.json')).default_agent).toBe('codex');
});

test("a folder's own workflows are offered only once it is trusted", async () => {
  const theirs = flow([{ id: 'touch', bash: 'echo ran >ran' }], { name: 'theirs' });
  const box = repositoryBox({ '.archon/workflows/theirs.yaml': JSON.stringify(theirs) });
  const tab = await openTab(`${(await box.serve()).url}#/project/website`);
  const { dialog, button, openHandOff, shown } = tab;
  await openHandOff('Fix the login redirect');
  await expectAccessible(tab, 'can run any command as you');
  await shown('dialog select').not.toContain('theirs');

  await button('Trust folder').click();
  await dialog.getByLabel('Workflow', { exact: true }).selectOption('theirs');
  await shown('dialog').toContain('The run works here, and may change these files.');
  await button('Hand off', dialog).click();
  expect(await box.written('ran')).toBe('ran');
  expect(JSON.parse(box.home.read('config.json')).trusted_folders).toEqual([box.repo.root]);
});
