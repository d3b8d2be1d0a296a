import fs from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from 'vitest';
import type { Tab } from './tab.ts';

const AXE = fs.readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const RULES = { light: {}, dark: { runOnly: ['color-contrast', 'link-in-text-block'] } };

/** Runs in the page. */
async function graveViolations(options: object) {
  const { violations } = await window.axe.run({ resultTypes: ['violations'], ...options });
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Waits for `text`, then checks the screen in both themes. They differ only in their colours. */
export async function expectAccessible({ page, shown }: Tab, text: string) {
  await shown('body').toContain(text);
  // Loading axe takes longer than a check, so a page loads it once.
  if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(AXE);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    expect.soft(await page.evaluate(graveViolations, RULES[colorScheme]), `“${text}” in ${colorScheme}`).toEqual([]);
  }
}
