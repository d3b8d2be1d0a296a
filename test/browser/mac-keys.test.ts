import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { openTab } from './tab.ts';

test('on a Mac, Cmd is Mod and Ctrl is left to the system', async () => {
  const box = sandbox();
  box.vault.write({ '00k-next-actions/inbox.md': '- [ ] First\n- [ ] Second\n' });
  const { page, dialog, press, goTo, selected } = await openTab((await box.serve()).url);
  await page.addInitScript("Object.defineProperty(navigator, 'userAgent', { value: 'Macintosh' })");
  await page.reload();
  await goTo('Inbox');
  await selected().toContain('First');
  await press('j');
  await selected().toContain('Second');

  // Neither the palette nor a plain K, which would move up.
  await press('Control+k');
  expect(await dialog.count()).toBe(0);
  await selected().toContain('Second');

  await press('Meta+k');
  await dialog.waitFor();
});
