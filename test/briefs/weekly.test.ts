import { expect, test } from 'vitest';
import { isoWeek } from '../../src/main/briefs/weekly.ts';
import { getRunService } from '../support/run-service.ts';
import { DONE, HOME, list, PHONE, project, projectAt, RUN, TODAY, WAITING } from '../vault/support.ts';
import { day, desk, sectionsOf } from './support.ts';

const reviewed = (text: string) => text.replace('last_reviewed: 2026-01-01', `last_reviewed: ${TODAY}`);

test.each([
  ['2026-01-01', '2026-W01'],
  ['2025-12-29', '2026-W01'],
  ['2026-03-08', '2026-W10'],
  ['2026-03-09', '2026-W11'],
  ['2027-01-03', '2026-W53'],
  ['2027-01-04', '2027-W01'],
])('%s is in %s', (date, week) => {
  expect(isoWeek(date)).toBe(week);
});

test('it looks 7 days back and 14 ahead', async () => {
  const { brief } = desk({
    [projectAt('new', 'completed')]: project('Just done', `completed: ${day(-6)}`),
    [projectAt('old', 'completed')]: project('Long done', `completed: ${day(-7)}`),
    [projectAt('idle')]: reviewed(project('Idle', `due: ${day(3)}`)),
    [projectAt('habit')]: reviewed(project('Stretch').replace('standard', 'habit')),
    [projectAt('parked', 'incubator')]: project('Parked'),
    [HOME]: reviewed(list(`- [ ] Near due:${day(14)}`, `- [ ] Far due:${day(15)}`, `- [ ] Late due:${day(-1)}`)),
    [WAITING]: reviewed(list(`- [ ] ${day(-1)} The quote`, `- [ ] ${day(-20)} The refund`)),
    [DONE]: list(`- [x] ${day(-6)} Within`, `- [x] ${day(-7)} Without`),
  });
  const markdown = await brief('weekly');
  expect(markdown).toContain(
    '1 project completed, 1 action done by you. Now 1 overdue, 1 project stalled, 1 to review.',
  );
  expect(sectionsOf(markdown)).toEqual({
    'Projects completed': ['Just done — Thu 5 Mar · Health'],
    'Done by you': ['Within — Thu 5 Mar'],
    'Stalled projects': ['Idle — Health'],
    'Due for review': ['Lists: @phone', 'Parked — reviewed 69 days ago · Health · in the incubator'],
    Waiting: ['The refund — waiting 20 days', 'The quote — waiting 1 day'],
    'Coming up': ['Idle — due Sat 14 Mar · project in Health', 'Near — due Wed 25 Mar · @home'],
  });
});

test('agents get the credit for their work, and you for a failed hand-off that you finished', async () => {
  const box = desk({ [PHONE]: list('- [ ] Draft it', '- [ ] Look into it', '- [ ] Mend it') }, [{ text: 'Done' }]);
  box.save([{ id: 'work', prompt: 'Do $ARGUMENTS' }], { name: 'agent' });
  box.save([{ id: 'work', bash: 'exit 1' }], { name: 'failing' });
  box.save([{ id: 'work', bash: 'true' }], { name: 'chore' });
  await box.handOff('Draft it', 'agent');
  await box.handOff('Look into it', 'agent', { complete_on_success: false });
  await box.handOff('Mend it', 'failing');
  await box.call('complete_action', { id: (await box.call('search_actions', { query: 'Mend' })).matches[0]!.id });
  for (const name of ['agent', 'agent', 'chore']) await box.stopped((await box.call('run_workflow', { name })).runId);

  const sections = sectionsOf(await box.brief('weekly'));
  expect(sections['Done by you']).toEqual([expect.stringMatching(/^Mend it — today · \[report\]/)]);
  expect(sections['Done by agents']).toEqual([
    expect.stringMatching(/^In all, 5 runs ended: 0.0 s/),
    expect.stringMatching(/^Draft it — today · 0.0 s · .*\[report\]\(\.\.\/runs\/.*draft-it/),
    expect.stringMatching(/^Look into it — today · not ticked · 0.0 s · .*\[report\]/),
    expect.stringMatching(/^agent — 2 runs · 0.0 s/),
  ]);
});

test("another machine's run is found by its report", async () => {
  const { brief } = desk({
    [DONE]: list(`- [x] ${TODAY} Elsewhere run:${RUN}`),
    'briefs/runs/a (1).md': `---\nrun: ${RUN}\nstatus: completed\n---\n`,
    'briefs/runs/a (1)-edited-123456.md': `---\nrun: ${RUN}\nstatus: failed\n---\n`,
  });
  expect(sectionsOf(await brief('weekly'))['Done by agents']).toEqual([
    'Elsewhere — today · [report](../runs/a%20%281%29.md)',
  ]);
});

test("a child run is not listed, and its cost counts once, as its parent's", async () => {
  const box = desk({ [PHONE]: list('- [ ] Draft it') }, [{ text: 'Done' }]);
  const gate = { id: 'gate', depends_on: ['work'], approval: { message: 'Keep it?' } };
  box.save([{ id: 'work', prompt: 'Draft' }, gate], { name: 'child' });
  box.save([{ id: 'part', workflow: 'child' }]);
  const { runId, nodes } = await box.handOff('Draft it', 'flow');
  expect(sectionsOf(await box.brief('daily'))).toEqual({ 'Needs you': ['Draft it — asks: Keep it?'] });

  // The scripted agent reports no cost.
  const spent = { type: 'usage_reported', nodeId: 'work', data: { tokens: 900, costUsd: 1.25 } } as const;
  await (await getRunService(box.core)).engine.withLease(nodes.part!.children![0]!, (_, store) => store(spent));
  await box.call('answer_approval', { run_id: runId, decision: 'approve' });
  await box.stopped(runId);
  expect(sectionsOf(await box.brief('weekly'))['Done by agents']).toEqual([
    expect.stringMatching(/^Draft it — today · 0.0 s · \\\$1.25 · \[report\]/),
  ]);
});

test('a section shows its first 15 items', async () => {
  const { brief } = desk({ [WAITING]: list(...Array.from({ length: 20 }, (_, n) => `- [ ] ${TODAY} Wait ${n}`)) });
  expect(sectionsOf(await brief('weekly')).Waiting.slice(14)).toEqual([
    'Wait 14 — waiting since today',
    '*and 5 more, of 20*',
  ]);
});
