import { expect, test } from 'vitest';
import { COMPLETED, LAPTOP, PROJECT, WAITING } from '../support/hand-off.ts';
import { lines } from '../vault/support.ts';
import { repositoryBox } from '../worktrees/support.ts';
import { day, GARDEN, INBOX, openBusyVault, PHONE, projectNamed, SOMEDAY } from './busy-vault.ts';
import { openTab } from './tab.ts';

test('a whole weekly review, left half-way and taken up again', async () => {
  const { vault, page, button, press, pressIn, shown, goTo } = await openBusyVault('#/review', 'Empty the inbox', {
    [INBOX]: lines('- [ ] Buy stamps'),
    [COMPLETED]: lines(`- [x] ${day(-3)} Dig the bed +garden`, `- [x] ${day(-40)} Buy a spade +garden`),
    '10k-projects/active/health/choir.md': projectNamed('The choir', day(-10)),
    '10k-projects/active/health/fresh.md': projectNamed('Just reviewed', day(-1)),
  });
  await shown('[aria-label=Main]').toMatch(/Review\s+3/);
  await press('5', 'Control+Enter');
  await shown().toMatch(/The quote.*12 days.*The parcel/s);
  await pressIn('The parcel', 'Received');
  await press('Control+Enter');

  await shown().toMatch(/1 of 3\s+The garden.*Since its review.*Dig the bed/s);
  await shown().not.toContain('Buy a spade');
  await page.keyboard.type('Order seeds @phone\n');
  await press('Control+Enter');
  await shown().toMatch(/2 of 3\s+The choir/);
  await expect.poll(() => vault.read(GARDEN)).toContain(`last_reviewed: ${day()}`);
  expect(vault.read(PHONE)).toContain('Order seeds @phone +garden');

  await goTo('Today');
  await page.reload();
  await goTo('Review');
  await shown().toMatch(/2 of 3\s+The choir/);
  await button('Incubate').click();
  await shown().toMatch(/3 of 3\s+The website/);
  await press(']');
  await shown().toContain('Read your action lists');
  await press('[');
  await button('Mark reviewed').click();

  for (const text of ['Back up the photos', 'No agent has left anything behind.', 'The choir', 'Be fit']) {
    await shown().toContain(text);
    await press('Control+Enter');
  }
  await shown().toMatch(/Your week.*The parcel/s);
  await button('Finish review').click();
  await shown('h1').toBe('Today');

  for (const file of [PROJECT, LAPTOP, PHONE, WAITING, SOMEDAY])
    expect(vault.read(file)).toContain(`last_reviewed: ${day()}`);
  expect(vault.read(SOMEDAY)).toContain('Buy stamps');
  expect(vault.exists('10k-projects/incubator/health/choir.md')).toBe(true);
  expect(Object.keys(vault.snapshot()).join()).toMatch(/briefs.weekly/);
  await goTo('Review');
  await shown().toContain('Empty the inbox');
});

test('Agent work lists failed runs, unmerged branches and spent worktrees, and each leads to its run', async () => {
  const box = repositoryBox();
  await box.work(['exit 1']);
  const { runId } = await box.work(['touch new']);
  await box.work(['true']);
  const { page, press, shown } = await openTab(`${(await box.serve()).url}#/review/agents`);
  await shown().toMatch(
    /interrupted runs\s+1\s+Failed.*Unmerged branches\s+1.*1 uncommitted file.*Old worktrees.*\s+1\s+flow/s,
  );
  await press('j', 'j', 'Enter');
  await expect.poll(() => page.url()).toContain(`#/runs/${runId}`);
});
