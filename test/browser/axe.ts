import { AxeBuilder } from '@axe-core/playwright';
import { expect } from 'vitest';
import type { Tab } from './tab.ts';

/** Waits for `text`, then checks the screen in both themes. They differ only in their colours. */
export async function expectAccessible({ page, shown }: Tab, text: string) {
  await shown('body').toContain(text);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    // Legacy mode spares a second page for each check, which only frames would need.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({
        resultTypes: ['violations'],
        ...(colorScheme === 'dark' && { runOnly: ['color-contrast', 'link-in-text-block'] }),
      })
      .analyze();
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const found = grave.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(found, `“${text}” in ${colorScheme}`).toEqual([]);
  }
}
