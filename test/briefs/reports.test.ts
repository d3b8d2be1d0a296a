// Reports are listed from an index, which must follow every way that their files change.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { list } from '../vault/support.ts';
import { day, desk, sectionsOf } from './support.ts';

const report = (number: number, project = 'site') =>
  `---\ntitle: Job ${number}\nrun: R${number}\nproject: ${project}\nstatus: completed\nended: ${day(number - 40)}T09:00:00Z\n---\n`;

test("a project's brief shows its latest work, counts the rest, and follows edits of any report", async () => {
  const numbers = Array.from({ length: 30 }, (_, number) => number);
  const box = desk({
    '10k-projects/active/career/site.md': '---\narea: Career\ntitle: Site\n---\n',
    '00k-next-actions/completed.md': list(...numbers.map((n) => `- [x] ${day(n - 40)} Job ${n} +site`)),
    ...Object.fromEntries(numbers.map((number) => [`briefs/runs/${number}.md`, report(number)])),
  });
  const sections = async () => sectionsOf(await box.brief('project', { project: 'Site' }));
  async function after(change: () => unknown) {
    change();
    const { Reports = [] } = await sections();
    return [Reports[0]?.match(/Job \d+/)?.[0], Reports.at(-1)];
  }
  expect((await sections()).Done?.slice(9)).toEqual([expect.stringContaining('Job 20'), '*and 20 more, of 30*']);

  // A folder that has only just changed is always read again, which would hide a stale index.
  await expect.poll(() => Date.now() - fs.statSync(box.vault.path('briefs/runs')).ctimeMs).toBeGreaterThan(50);
  const write = (name: string, text: string) => () => box.vault.write({ [`briefs/runs/${name}`]: text });
  expect(await after(() => {})).toEqual(['Job 29', '*and 20 more, of 30*']);
  expect(await after(write('0.md', report(0, 'else')))).toEqual(['Job 29', '*and 19 more, of 29*']);
  expect(await after(write('0.md', report(31)))).toEqual(['Job 31', '*and 20 more, of 30*']);
  expect(await after(write('archive/32.md', report(32)))).toEqual(['Job 32', '*and 21 more, of 31*']);
  expect(await after(write('archive/32.md', report(33)))).toEqual(['Job 33', '*and 21 more, of 31*']);
  expect(await after(() => fs.rmSync(box.vault.path('briefs/runs/archive/32.md')))).toEqual([
    'Job 31',
    '*and 20 more, of 30*',
  ]);
});
