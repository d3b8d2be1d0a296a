// The short cuts that make a large vault quick must give the answers that the long way gives.
import fs from 'node:fs';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { openHome } from '../../src/main/platform/system/home.ts';
import { datedUntilPattern, doneSincePattern } from '../../src/main/vault/format/day-patterns.ts';
import { createVault } from '../../src/main/vault/index.ts';
import { addDays } from '../../src/shared/days.ts';
import {
  DONE,
  type Files,
  HOME,
  INBOX,
  list,
  openVault,
  PHONE,
  project,
  projectAt,
  TODAY,
  WAITING,
} from './support.ts';

afterEach(() => void vi.restoreAllMocks());

const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));

test('the patterns of days match just the days on their side', () => {
  const day = fc.nat(4000).map((count) => addDays('2019-06-01', count));
  fc.assert(
    fc.property(day, day, (limit, written) => {
      for (const line of [`- [x] ${written} Mop`, `- [x]\u00a0${written} Mop`, `- [x] Mop ✅\uFE0F ${written}`])
        for (const read of [line, Buffer.from(line).toString('latin1')])
          expect(doneSincePattern(limit).test(read)).toBe(written >= limit);
      for (const mark of ['due:', 'DEFER:', '📅 ', '📆', '🗓\uFE0F ', '🛫 '])
        expect(datedUntilPattern(limit).test(`- [ ] Mop ${mark}${written}`)).toBe(written <= limit);
    }),
  );
});

const OLD = times(1500, (index) => `- [x] 2025-01-01 Print the café menu, copy number ${index}`);
const RECENT = `- [x] ${TODAY} Sweep`;

test.each<[string, string, number]>([
  ['at the top', list(RECENT, ...OLD), 1],
  ['far down, with a twin', list(RECENT, ...OLD, RECENT, ...OLD), 2],
  ['in the last line, which has no ending', list(...OLD) + RECENT, 1],
  ['dated by a check mark', list(...OLD, `- [x] Sweep ✅ ${TODAY}`, ...OLD), 1],
  ['among the notes of an old one', list(RECENT, ...OLD, '', `  ${RECENT}`, ...OLD), 1],
  [
    'in code that ends far below',
    list(RECENT, '- Note', '  ```', RECENT, ...OLD.map((line) => line.slice(6)), '```'),
    2,
  ],
  ['between CRLF line endings', list(...OLD, RECENT, ...OLD).replaceAll('\n', '\r\n'), 1],
  ['between CR line endings', list(...OLD, RECENT).replaceAll('\n', '\r'), 1],
  ['in front matter that ends far below', ['---', RECENT, ...OLD, '---', RECENT].join('\n'), 1],
])('a long completed.md gives the same recent actions when one is %s', async (_, text, count) => {
  const { call } = openVault({ [DONE]: text });
  const { actions: recent } = await call('list_completed_actions', { since: TODAY });
  const { actions: all } = await call('list_completed_actions', { limit: 10 });
  expect(recent).toHaveLength(count);
  expect(recent).toEqual(all.filter(({ completed }) => completed === TODAY));
});

test('a long completed.md that turns to UTF-16 far down is named in the brief', async () => {
  const { call } = openVault({ [DONE]: Buffer.concat([Buffer.from(list(...OLD)), Buffer.from(RECENT, 'utf16le')]) });
  expect((await call('get_today')).vaultProblem).toMatch(/completed\.md is not UTF-8/);
});

const DUE = `- [ ] Pay due:${TODAY}`;
const LISTS = {
  [HOME]: list('- [ ] Plain', DUE, `  - [ ] Part 📅 ${TODAY}`, '- [ ] Parent', `  ${DUE}`, '```', DUE, '```'),
  [PHONE]: list('- [ ] 2026-01-01 Ask', '## Waiting', '- [ ] 2026-01-01 Ask'),
  [WAITING]: list('- [ ] 2026-01-02 Hear back +shed'),
  [INBOX]: list(DUE),
  [projectAt('shed', 'incubator')]: project('Shed'),
};

test('the day is the same from excerpts of the lists as from all of them', async () => {
  const [cold, warm] = [openVault(LISTS), openVault(LISTS)];
  await warm.call('mirror_vault');
  const day = await cold.call('get_today');
  expect(day).toEqual(await warm.call('get_today'));
  expect(day.dueToday.actions).toHaveLength(4);
  expect(day.followUp.map(({ projectTitle }) => projectTitle)).toEqual([null, 'Shed']);
});

const LARGE: Files = {
  ...Object.fromEntries(times(100, (index) => [projectAt(`p${index}`), project(`P${index}`, `due: ${TODAY}`)])),
  [HOME]: list(...times(1200, (index) => `- [ ] Task ${index % 900} +p${index % 50} due:${TODAY}`)),
  [DONE]: list(RECENT, ...OLD),
};

/** Has every slice end at its first pause, and counts the turns of the event loop during `work`. */
async function inTinySlices<Result>(work: () => Promise<Result>) {
  // Ends the slice that was begun by another clock.
  await new Promise(setImmediate);
  let [now, turns, isDone] = [performance.now(), 0, false];
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 11));
  const count = () => void (isDone || (++turns && setImmediate(count)));
  setImmediate(count);
  const result = await work();
  isDone = true;
  clock.mockRestore();
  return { result, turns };
}

test.each(['get_today', 'list_actions', 'list_projects', 'list_completed_actions', 'audit_orphan_projects'] as const)(
  '%s lets the event loop turn while it loads, and answers the same',
  async (name) => {
    const { call } = openVault(LARGE);
    const { result, turns } = await inTinySlices(() => call(name));
    expect(turns).toBeGreaterThan(2);
    expect(result).toEqual(await openVault(LARGE).call(name));
  },
);

test("a new process trusts a project's saved title and due date only while its file is unchanged", async () => {
  // A project that is due is read in any case.
  const { box, files } = openVault({ ...LARGE, [projectAt('p1')]: project('P1') });
  const clock = { now: () => new Date(`${TODAY}T12:00`) };
  const agenda = () => createVault({ home: openHome(box.env), clock }).datedItems(TODAY);
  // No file is so fresh that its stamp proves nothing.
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 5000);
  const first = await agenda();
  const cache = box.home.path(`vaults/${fs.readdirSync(box.home.path('vaults'))[0]}/project-heads.json`);
  const saved = fs.readFileSync(cache, 'utf8');
  expect(await agenda()).toEqual(first);

  fs.writeFileSync(cache, saved.replace('"P1"', '"From the cache"'));
  files.write({ [projectAt('p2')]: project('Renamed', 'due: 2027-01-01') });
  fs.rmSync(files.path(projectAt('p3')));
  const { titles, dueProjects } = await agenda();
  expect(['p1', 'p2', 'p3'].map((filename) => titles.get(filename))).toEqual(['From the cache', 'Renamed', undefined]);
  expect(dueProjects).toHaveLength(97);

  for (const damaged of [saved.slice(0, 99), saved.replace(/"heads":.*/, '"heads":[null]}')]) {
    fs.writeFileSync(cache, damaged);
    expect((await agenda()).titles.get('p1')).toBe('P1');
  }
});

test('a read that pauses sees an edit whole or not at all', async () => {
  const { call } = openVault(LARGE);
  await call('list_areas');
  const { result } = await inTinySlices(() =>
    Promise.all([call('mirror_vault'), call('move_project_to_incubator', { title: 'P99' }), call('mirror_vault')]),
  );
  for (const { shelves } of [result[0], result[2]])
    expect(shelves.flatMap(({ items = [] }) => items).filter(({ title }) => title === 'P99')).toHaveLength(1);
});

test('characters that straddle the steps in which a large file is decoded stay whole', async () => {
  const { call } = openVault({ [projectAt('shed')]: project('Shed') + '€😀'.repeat(700_000) });
  expect((await call('get_notes', { filename: 'shed' })).body === `# Notes\n${'€😀'.repeat(700_000)}`).toBe(true);
});

test('a list that stays empty is taken as empty, though it is touched all the time', async () => {
  const { files, call, texts } = openVault({ [HOME]: '' });
  vi.spyOn(Date, 'now').mockReturnValue(Math.ceil(fs.statSync(files.path(HOME)).ctimeMs));
  await call('add_action', { text: 'Fresh', context: '@home' });
  expect(await texts()).toEqual(['Fresh']);
});
