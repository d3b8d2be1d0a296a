import { addDays, localDay } from '../../src/shared/days.ts';
import { LAPTOP, PROJECT, WAITING } from '../support/hand-off.ts';
import { sandbox } from '../support/sandbox.ts';
import { lines, list } from '../vault/support.ts';
import { projectFile } from './small-vault.ts';
import { openTab } from './tab.ts';

export const PHONE = '00k-next-actions/contexts/@phone.md';
export const DEFERRED = '00k-next-actions/@deferred.md';
export const SOMEDAY = '00k-next-actions/@incubating.md';
export const INBOX = '00k-next-actions/inbox.md';
export const GARDEN = '10k-projects/active/health/garden.md';

/** The day this many from today. */
export const day = (ahead = 0) => addDays(localDay(new Date()), ahead);

export const projectNamed = (title: string, reviewed: string) =>
  lines('---', 'area: Health', `title: ${title}`, `last_reviewed: ${reviewed}`, '---', `# ${title}`);

/** A vault with something in every list, open at the view `link` once that shows `text`. */
export async function openBusyVault(link: string, text: string, files: Record<string, string> = {}) {
  const box = sandbox();
  box.vault.write({
    [LAPTOP]: list(
      `- [ ] ${day(-9)} Fix the redirect @laptop +website due:${day(-2)}`,
      `- [ ] ${day(-9)} Mend the footer @laptop +website`,
      `- [ ] ${day(-9)} Back up the photos @laptop`,
    ),
    [PHONE]: list(`- [ ] ${day(-9)} Ring the host @phone due:${day()}`),
    [WAITING]: list(`- [ ] ${day(-2)} The parcel @waiting`, `- [ ] ${day(-12)} The quote @waiting +website`),
    [DEFERRED]: list(`- [ ] ${day(-30)} Order tyres @deferred defer:${day()}`),
    [SOMEDAY]: list(`- [ ] ${day(-30)} Learn to sail @incubating`),
    [PROJECT]: projectFile('The first notes.'),
    [GARDEN]: projectNamed('The garden', day(-20)),
    '30k-goals/active/health/fit.md': lines('---', 'title: Be fit', 'area: Health', 'type: goal', '---'),
    ...files,
  });
  const tab = await openTab((await box.serve()).url + link);
  await tab.shown().toContain(text);
  return { box, vault: box.vault, ...tab };
}
