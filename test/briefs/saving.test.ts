import fs from 'node:fs';
import { expect, test } from 'vitest';
import { HOME, list, project, projectAt, TODAY } from '../vault/support.ts';
import { day, desk } from './support.ts';

const DAILY = `briefs/daily/${TODAY}.md`;

test('each kind has its place, and the list has the newest first', async () => {
  const box = desk({ [projectAt('site')]: project('The site') });
  const paths: string[] = [];
  for (const [offset, kind] of (['weekly', 'daily', 'project'] as const).entries()) {
    box.clock.at = new Date(`${day(offset)}T23:59`);
    paths.push((await box.call('save_brief', { kind, project: 'The site' })).path);
    expect(fs.readFileSync(paths.at(-1)!, 'utf8')).toContain(await box.brief(kind, { project: 'site' }));
  }
  expect(paths).toEqual(
    ['weekly/2026-W11', `daily/${day(1)}`, 'projects/site'].map((name) => box.vault.path(`briefs/${name}.md`)),
  );
  expect((await box.call('list_briefs', {})).briefs).toEqual([
    { kind: 'project', title: 'The site', path: paths[2], date: day(2) },
    { kind: 'daily', title: 'Thursday 12 March 2026', path: paths[1], date: day(1) },
    { kind: 'weekly', title: 'The week to Wednesday 11 March 2026', path: paths[0], date: TODAY },
  ]);
});

test.each([
  ['as it was saved', (text: string) => text],
  ['given other line endings and a byte order mark', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('a brief %s is replaced', async (_, resave) => {
  const { call, vault } = desk();
  await call('save_brief', { kind: 'daily' });
  vault.write({ [DAILY]: resave(vault.read(DAILY)), [HOME]: list(`- [ ] Sweep due:${TODAY}`) });
  await call('save_brief', { kind: 'daily' });
  expect(vault.read(DAILY)).toContain('Sweep');
  await call('save_brief', { kind: 'daily' });
});

test.each([
  ['a note at its end', (text: string) => `${text}\nMine\n`],
  ['tags in its front matter', (text: string) => text.replace('type:', 'tags:\n  - mine\ntype:')],
  ['nothing of ours', () => 'My diary\n'],
])('one with %s is replaced only when asked', async (_, edit) => {
  const { call, vault } = desk();
  await call('save_brief', { kind: 'daily' });
  const saved = vault.read(DAILY);
  vault.write({ [DAILY]: edit(saved) });
  await expect(call('save_brief', { kind: 'daily' })).rejects.toThrow('edited by hand');
  expect(vault.read(DAILY)).toBe(edit(saved));
  await call('save_brief', { kind: 'daily', overwrite: true });
  expect(vault.read(DAILY)).toBe(saved);
});

test("a hand-off's brief is its one report, which keeps the reason for returning the action", async () => {
  const box = desk({ [HOME]: list('- [ ] Look into it') });
  box.save([{ id: 'work', bash: 'echo found' }]);
  const { runId: run_id, report } = await box.handOff('Look into', 'flow', { complete_on_success: false });
  const filed = fs.readFileSync(report!, 'utf8');
  expect(await box.brief('run', { run_id })).toBe(filed);
  expect(await box.call('save_brief', { kind: 'run', run_id })).toEqual({ path: report });
  expect(fs.readFileSync(report!, 'utf8')).toBe(filed);

  for (const edited of [`${filed}Mine\n`, filed.replace('type:', 'tags:\n  - mine\ntype:')]) {
    fs.writeFileSync(report!, edited);
    await expect(box.call('save_brief', { kind: 'run', run_id })).rejects.toThrow('edited by hand');
  }
});

test('any other run has a brief too, filed only when asked', async () => {
  const box = desk();
  box.save([{ id: 'work', bash: 'echo found' }]);
  const { runId: run_id } = await box.stopped((await box.call('run_workflow', { name: 'flow' })).runId);
  expect(await box.brief('run', { run_id })).toMatch(/## Outcome[^#]*found/);
  expect(box.vault.exists('briefs')).toBe(false);
  await box.call('save_brief', { kind: 'run', run_id });
  expect((await box.call('list_briefs', { kind: 'run' })).briefs).toMatchObject([{ title: 'flow' }]);
  await expect(box.brief('run', { run_id: 'nope' })).rejects.toThrow("no run 'nope'");
});
