// No value in the config keeps the lists shut or goes unreported, and a file that cannot be read gets advice that works.
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { configSchema } from '../../src/main/platform/config/schema.ts';
import { addDays, isDay } from '../../src/shared/days.ts';
import { preferencesSchema } from '../../src/shared/preferences.ts';
import { HOME, list, openVault, TODAY } from '../vault/support.ts';

const ODD = {
  null: null,
  true: true,
  zero: 0,
  negative: -1,
  fraction: 1.5,
  huge: 999_999_999,
  vast: 1e308,
  empty: '',
  word: 'sqlite3',
  nul: '/a\0b',
  long: `/${'x'.repeat(5000)}`,
  noItems: [],
  words: ['relative'],
  nuls: ['/a\0b'],
  holes: [null],
  noKeys: {},
  numbers: { '/a': 5 },
  entries: { '/a': { command: 5, permissions: 'Edit' } },
  relative: { relative: {} },
};
type Odd = keyof typeof ODD;

/** For each key, the odd values that do mean something. Every other must be reported. */
const VALID: Record<string, Odd[]> = {
  version: [],
  areas: [],
  review_interval_days: [],
  max_concurrent_runs: ['huge'],
  capture_shortcut: ['null'],
  notify_approval: ['true'],
  notify_failed: ['true'],
  notify_finished: ['true'],
  notify_brief: ['true'],
  brief_time: [],
  notification_sound: ['true'],
  hide_titles: ['true'],
  store: ['null', 'empty'],
  agents: ['noKeys'],
  // Whether there is such an agent is for `tarmac doctor` to say.
  default_agent: ['empty', 'word', 'nul', 'long'],
  trusted_folders: ['noItems'],
  repositories: ['null', 'noKeys'],
  repo_paths: ['null', 'noKeys'],
  osv_url: [],
};

function vault() {
  const opened = openVault({ [HOME]: list('- [ ] Sweep @home due:2020-01-01') });
  onTestFinished(opened.core.close);
  return opened;
}

test('the table has every key', () => {
  const keys = Object.keys({ ...preferencesSchema.shape, ...configSchema.shape });
  expect(Object.keys(VALID)).toEqual(expect.arrayContaining(keys));
});

test.each(Object.entries(VALID))('any value of %s leaves the lists and Settings open', async (key, valid) => {
  const { box, call, texts } = vault();
  const file = box.home.path('config.json');
  for (const [odd, value] of Object.entries(ODD)) {
    // A later version is refused, as a test below shows.
    if (key === 'version' && odd === 'huge') continue;
    box.configure({ [key]: value });
    const named = { file, key, message: expect.stringContaining(`${file}: ${key}`) };
    expect({ odd, ...(await call('check_config')) }).toMatchObject({
      odd,
      problems: valid.includes(odd as Odd) ? [] : [named],
    });
    expect(await texts()).toEqual(['Sweep']);
    expect(isDay(addDays(TODAY, -(await call('mirror_vault', { known: [] })).reviewDays))).toBe(true);
    expect(JSON.stringify((await call('get_today')).overdue)).toContain('Sweep');
    await call('get_settings');
  }
});

test.each(['execution_system_repo_path', 'execution_system_dir'])('a %s that is no path is named', async (key) => {
  const { box, call } = vault();
  for (const value of [true, 5, ODD.nul, ODD.long, [], {}]) {
    box.configure({ [key]: value });
    expect((await call('vault_status')).problem).toContain(`${box.home.path('config.json')}: ${key}`);
  }
});

test('bad areas are never written over, and the valid ones still serve', async () => {
  const { box, call, refusal } = vault();
  const areas = [{ name: 'Health', kebab: 'health' }, { name: 'Career' }];
  box.configure({ areas });
  const shed = { title: 'Shed', type: 'standard', folder: 'active' } as const;
  expect(await refusal('add_area', { name: 'Garden' })).toContain('areas.1.kebab');
  expect(await refusal('create_project', { ...shed, area: 'Career' })).toContain('areas.1.kebab');
  await call('create_project', { ...shed, area: 'Health' });
  expect(JSON.parse(box.home.read('config.json')).areas).toEqual(areas);
});

test('the command line warns of a bad value beside the lists', async () => {
  const { box } = vault();
  box.configure({ review_interval_days: 999_999_999 });
  const { code, stdout, stderr } = await box.cli(['today']);
  expect([code, stdout, stderr]).toEqual([
    0,
    expect.stringContaining('Sweep'),
    expect.stringMatching(/^Warning: .*config\.json: review_interval_days/),
  ]);
});

test.each<[string, string | Uint8Array, RegExp]>([
  ['not JSON', '{"areas": [', /is not valid JSON/],
  ['empty', '', /is not valid JSON/],
  ['UTF-16', Buffer.from('\uFEFF{}', 'utf16le'), /is not UTF-8/],
  ['no object', '[]', /must hold a JSON object/],
  ['of a later version', '{"version": 2}', /has format version 2/],
])('a config that is %s gets advice that works', async (_, content, cause) => {
  const { box, call, texts } = vault();
  const file = box.home.path('config.json');
  box.home.write({ 'config.json': content });
  const advice = /rename it and choose your vault anew/;

  const { stderr } = await box.cli(['today']);
  for (const wanted of [file, cause, advice]) expect(stderr).toMatch(wanted);
  const fixes = (await call('check_setup')).checks.filter(({ state }) => state === 'problem');
  expect(fixes).toMatchObject([
    { name: 'config', found: expect.stringMatching(cause), fix: expect.stringMatching(advice) },
  ]);

  fs.renameSync(file, `${file}.old`);
  await call('init_vault', { dir: box.root.path('vault') });
  expect(await texts()).toEqual(['Sweep']);
});
