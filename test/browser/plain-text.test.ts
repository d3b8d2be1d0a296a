import { expect, test } from 'vitest';
import { LAPTOP, PROJECT } from '../support/hand-off.ts';
import { openBusyVault } from './busy-vault.ts';
import { projectFile } from './small-vault.ts';

test('HTML and javascript: links in an action or a note stay text', async () => {
  const html = '<img src="x" onerror="alert(1)"><script>alert(2)</script>';
  const markdown = `${html}\n\n[run me](javascript:alert(3)) ![far](https://example.org/a.png) [web](https://example.org/)`;
  const text = `Fix ${html} [me](javascript:alert(4))`;
  const files = { [LAPTOP]: `- [ ] ${text} @laptop +website\n`, [PROJECT]: projectFile(markdown) };
  const { page, press, shown } = await openBusyVault('#/project/website', text, files);
  await shown('.markdown').toContain(html);
  await shown().toMatch(/run me .*far.*example\.org\/a\.png.* web/);
  await press('j', 'Space', 'Control+k');
  await page.keyboard.type('fix img');
  await shown('aside').toContain(text);
  await shown('dialog').toContain(text);

  expect(await page.locator(':is(main, dialog) :is(img, script)').count()).toBe(0);
  expect(await page.locator('a:not([href^="#/"], [href^="https://example.org/"])').count()).toBe(0);
  expect(await page.locator('a[href^=https]').getAttribute('rel')).toBe('noreferrer');
});
