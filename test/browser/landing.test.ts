// What becomes of a finished run's worktree, from its screen.
import { expect, test } from 'vitest';
import { COMPLETED } from '../support/hand-off.ts';
import { chain, repositoryBox } from '../worktrees/support.ts';
import { expectAccessible } from './axe.ts';
import { openTab } from './tab.ts';

const WORK = chain('echo "$ARGUMENTS" >>login.txt; echo built >site.out');

async function finishedRun({ inChild = false } = {}) {
  const box = repositoryBox({ 'login.txt': 'broken\n', '.gitignore': '*.out\n' });
  box.save(WORK, { name: 'child' });
  const child = { id: 'part', workflow: 'child', input: '$ARGUMENTS', isolation: 'worktree' };
  box.save(inChild ? [child] : WORK, { worktree: { enabled: !inChild } });
  box.program('gh', `echo "$@" >>${box.root.path('gh-calls')}; echo https://example.invalid/site/pull/7`);
  const origin = box.addOrigin();
  const tab = await openTab(`${(await box.serve()).url}#/project/website`);
  await tab.handOff('Fix the login redirect', 'flow');
  // The action that takes its place leads to the work.
  await tab.page.getByRole('row', { name: 'Review and merge' }).getByRole('link', { name: 'Review' }).click();
  await tab.shown('.diff').toContain('Fix the login redirect');
  async function choose(item: string) {
    await tab.button('More').click();
    await tab.page.getByRole('menuitem', { name: item }).click();
  }
  const branch = box.git('branch', '--list', 'tarmac/*', '--format=%(refname:short)');
  return { box, tab, origin, branch, choose, ...tab };
}

test('Merge warns of the ignored files that it deletes, and says what stands in its way', async () => {
  const { box, tab, dialog, button, shown } = await finishedRun();
  box.repo.write({ 'login.txt': 'my own\n' });
  await button('Merge').click();
  await shown('dialog').toMatch(/1 ignored file \(site\.out\), which a merge cannot take, and deletes/);
  await expectAccessible(tab, 'Nothing has been changed.');
  expect(await button('Merge', dialog).isDisabled()).toBe(true);
  await button('Cancel').click();

  box.git('checkout', 'login.txt');
  await button('Merge').click();
  await dialog.getByLabel('Commit message').fill('Keep the page');
  await button('Merge', dialog).click();
  await shown('.toast').toContain('Merged into main');
  expect(box.git('log', '--format=%s')).toContain('Keep the page');
});

test('the work of a child run with a worktree of its own is merged from that run', async () => {
  const { box, dialog, button, shown } = await finishedRun({ inChild: true });
  await button('Merge').click();
  await button('Merge', dialog).click();
  await shown('.toast').toContain('Merged into main');
  expect(box.repo.read('login.txt')).toContain('Fix the login redirect');
});

test('Discard asks first, then removes the worktree and the branch and ticks the follow-up', async () => {
  const { box, tab, branch, dialog, button, shown, choose } = await finishedRun();
  await choose('Discard the work');
  await expectAccessible(tab, 'which will be deleted too');
  await button('Go back').click();
  expect(box.worktrees()).toHaveLength(1);

  await choose('Discard the work');
  await button('Discard', dialog).click();
  await shown().toContain(`${branch}, discarded`);
  expect([box.worktrees(), box.git('branch', '--list', branch)]).toEqual([[], '']);
  await expect.poll(() => box.vault.read(COMPLETED)).toContain(`Review and merge ${branch}`);
});

test('a pull request is pushed, opened and linked, and later work is pushed to it', async () => {
  const { box, origin, branch, page, dialog, button, shown, choose } = await finishedRun();
  await choose('Open pull request');
  await dialog.getByLabel('Title').fill('Keep the page');
  await dialog.getByLabel('As a draft').check();
  await button('Push and open').click();
  expect(await page.getByRole('link', { name: '7', exact: true }).getAttribute('href')).toMatch(/pull\/7$/);
  expect(box.root.read('gh-calls')).toMatch(/^pr create .*--draft --title=Keep the page/s);
  expect(box.gitIn(origin, 'show', `${branch}:login.txt`)).toContain('Fix the login redirect');

  box.gitIn(box.worktrees()[0]!, 'commit', '--allow-empty', '-m', 'By hand');
  await choose('Update the pull request');
  await button('Push').click();
  await shown('.toast').toContain('Updated');
  expect(box.gitIn(origin, 'log', '-1', '--format=%s', branch)).toBe('By hand');
});

test('Follow up starts another run in the same worktree', async () => {
  const { box, tab, branch, page, dialog, button, shown, press } = await finishedRun();
  const first = page.url().match(/runs\/(\w+)/)![1]!;
  await button('Follow up').click();
  await expectAccessible(tab, `goes on from this one’s work, on ${branch}`);
  await page.keyboard.type('Cover signing out');
  await button('Run', dialog).click();
  await expect.poll(() => page.url()).not.toContain(first);
  await shown().toMatch(/Status\s+Completed/);
  await press('2');
  await button('All that main lacks').click();
  await shown('.diff').toMatch(/Fix the login redirect.*Cover signing out/s);
  expect(box.worktrees()).toHaveLength(1);
});

test('a large diff is left out until it is asked for', async () => {
  const box = repositoryBox({ 'login.txt': 'broken\n' });
  box.save(chain('seq -f "row %g" 40000 >large.txt'), { worktree: { enabled: true } });
  const { page, button, shown, handOff } = await openTab(`${(await box.serve()).url}#/project/website`);
  await handOff('Fix the login redirect', 'flow');
  await page.getByRole('row', { name: 'Review and merge' }).getByRole('link', { name: 'Review' }).click();
  await shown('.diff').toContain('large.txt');
  await shown('.diff').not.toContain('row 17');
  await button('Show this diff').click();
  await shown('.diff').toContain('row 17');
});
