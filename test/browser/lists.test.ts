import { expect, test } from 'vitest';
import { LAPTOP, PROJECT } from '../support/hand-off.ts';
import { projectFile, smallVault } from './small-vault.ts';
import { openTab } from './tab.ts';

test('an edit made to a file appears without a reload, and leaves the typing alone', async () => {
  const box = smallVault();
  const { page, shown } = await openTab(`${(await box.serve()).url}#/project/website`);
  await page.getByLabel('Add an action').pressSequentially('Half a thou');

  box.vault.write({
    [LAPTOP]: '- [ ] Mend the footer @laptop +website\n',
    [PROJECT]: projectFile('The second notes.'),
  });
  await shown().toMatch(/Mend the footer.*The second notes\./s);
  await shown().not.toContain('Fix the redirect');

  await page.keyboard.type('ght\n');
  await shown().toContain('Half a thought');
  expect(box.vault.read(LAPTOP)).toMatch(/Half a thought @laptop \+website/);
});

test('a project with an open action is not completed, and says which', async () => {
  const box = smallVault();
  const { action, button, shown } = await openTab(`${(await box.serve()).url}#/project/website`);
  await button('Complete project').click();
  await shown('[role=alert]').toContain('Fix the redirect');

  await action('Fix the redirect').click();
  await shown('[aria-label=Done]').toContain('Fix the redirect');
  await button('Complete project').click();
  await shown('.facts').toContain('Completed');
  expect(box.vault.exists('10k-projects/completed/career/website.md')).toBe(true);
});

test('a long list is drawn a part at a time, and the filter searches all of it', async () => {
  const box = smallVault();
  box.vault.write({ [LAPTOP]: Array.from({ length: 3000 }, (_, n) => `- [ ] Task ${n} @laptop\n`).join('') });
  const { page, shown } = await openTab(`${(await box.serve()).url}#/actions`);
  await shown().toContain('2,970 left');
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect.poll(() => page.getByRole('checkbox').count()).toBe(130);

  await page.keyboard.type('/task 2999');
  await shown('[data-row]').toMatch(/^Task 2999\s+Hand off$/);
});

test('HTML and javascript: links in an action, a note or an answer stay text', async () => {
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

  await expectOnlyText();
  await handOff(text);
  await goTo('Approvals');
  await expectOnlyText();
  await button('Approve').click();
  await shown().toContain('Nothing needs you.');
  await goTo('Runs');
  await page.getByRole('link', { name: 'Completed' }).click();
  await page.getByRole('link', { name: 'Open report' }).click();
  await shown().toContain('Outcome');
  await expectOnlyText();
});
