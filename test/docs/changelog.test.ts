import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editJson } from '../../src/main/docs/formats/json-edit.ts';
import { readLatestChanges } from '../../src/main/docs/index.ts';
import { json, openProject, pluck } from './support.ts';

const FILE = 'coderef/changelog/CHANGELOG.json';
const FIELDS = { severity: 'minor', title: 'T', description: 'D', files: ['a.ts'], reason: 'R', impact: 'I' };
const CHANGE = { version: '1.0.0', change_type: 'feature', ...FIELDS };

const changelog = (change: object = {}) => ({
  team: 'kept',
  project: 'shed',
  changelog_version: '1.0',
  current_version: '1.9.0',
  entries: [
    {
      version: '1.9.0',
      date: '2026-01-01',
      summary: 'S',
      changes: [{ pr: 7, id: 'change-999', type: 'bugfix', ...FIELDS, breaking: false, ...change }],
    },
  ],
});

test('a new changelog meets the schema that is written beside it', async () => {
  const { call, stored } = openProject();
  await call('add_changelog_entry', {
    ...CHANGE,
    change_type: 'breaking_change',
    migration: 'M',
    contributors: ['b', 'a'],
  });
  const isValid = new Ajv().compile(stored('coderef/changelog/schema.json'));
  expect([isValid(stored(FILE)), isValid({ entries: [] })]).toEqual([true, false]);
  expect(stored(FILE).entries).toMatchObject([
    { date: '2026-03-11', contributors: ['a', 'b'], changes: [{ breaking: true }] },
  ]);
});

test('other keys keep their places, ids go on from the highest, and versions are ordered as numbers', async () => {
  const { call, repo, stored } = openProject({ [FILE]: `\uFEFF${json(changelog())}` });
  for (const version of ['1.10.0', '0.1.0', '1.9.0'])
    await call('add_changelog_entry', { ...CHANGE, version, title: version });
  const { entries, current_version } = stored(FILE);
  expect([current_version, ...pluck(entries, 'version')]).toEqual(['1.10.0', '1.10.0', '1.9.0', '0.1.0']);
  expect(pluck(entries[1].changes, 'id')).toEqual(['change-999', 'change-1002']);
  expect(repo.read(FILE)).toMatch(/^\{\n {2}"team": "kept",[\s\S]*\{\n +"pr": 7,[\s\S]*\}\n$/);
  expect(pluck(await readLatestChanges(repo.root, 3), 'title')).toEqual(['1.10.0', '1.9.0', 'T']);
});

test.for([
  ['  ', '\n'],
  ['\t', '\r\n'],
  ['    ', '\n'],
])('adding to a file indented by %j, with %j, changes no other byte', async ([step, ending]) => {
  const saved = (value: object) =>
    `${JSON.stringify(value, null, step)}\n`
      .replace('"team": "kept"', '"team": [12345678901234567890, 1.0, "\\u00e9"], "2": 1e999')
      .replaceAll('\n', ending!);
  const file = 'coderef/changelog/changelog.json';
  const { call, repo } = openProject({ [file]: saved(changelog()) });
  await call('add_changelog_entry', { ...CHANGE, version: '1.9.0', contributors: ['a'] });
  const expected = changelog();
  const [entry] = expected.entries;
  Object.assign(entry!, { contributors: ['a'] }).changes.push({
    id: 'change-1000',
    type: 'feature',
    ...FIELDS,
    breaking: false,
  });
  expect(repo.snapshot()).toEqual({ [file]: saved(expected) });
});

test('an edit of any JSON, however it is laid out, only inserts, and gives the value asked for', () => {
  const layout = fc.tuple(fc.constantFrom('\t', ' ', '    '), fc.constantFrom('\n', '\r\n', ' \n\n'));
  fc.assert(
    fc.property(fc.array(fc.jsonValue()), fc.jsonValue(), fc.nat(), layout, (list, value, place, [step, ending]) => {
      const at = place % (list.length + 1);
      const old = `{"list": 0,${JSON.stringify({ list }, null, step).slice(1)}\n`.replaceAll('\n', ending);
      const next = editJson(old, [{ parentPath: ['list'], key: at, value }]);
      expect(json(JSON.parse(next))).toBe(json({ list: list.toSpliced(at, 0, value) }));
      const same = old.split('').findIndex((unit, index) => unit !== next[index]);
      expect(next.endsWith(old.slice(same))).toBe(true);
    }),
  );
});

test.for([
  [json(changelog({ own: JSON.parse(`${'['.repeat(101)}${']'.repeat(101)}`) })), /limit of 100 levels of nesting/],
  [json(changelog({ own: Array(1_000_000).fill(0) })), /limit of 1,000,000 values/],
  [json(changelog({ files: [] })), /^❌ Changelog validation failed: .*entries\.0\.changes\.0\.files/],
  ['{\n  "a": made-up-secret\n}', /^❌ Malformed JSON: coderef\/changelog\/CHANGELOG.json .* line 2, column 8\n/],
  ['', /^❌ Malformed JSON/],
  [Buffer.from('\uFEFF{}', 'utf16le'), /^❌ Encoding error/],
] as const)('a broken changelog is named, and left alone (%#)', async ([text, expected]) => {
  expect(await openProject({ [FILE]: text }).refusal('add_changelog_entry', CHANGE)).toMatch(expected);
});

test("a change's files are recorded as the project's own, and one outside it is refused", async () => {
  const { call, refusal, repo } = openProject();
  expect(await refusal('add_changelog_entry', { ...CHANGE, files: ['../a.ts'] })).toMatch(/^❌ Invalid input: files/);
  await call('add_changelog_entry', { ...CHANGE, files: [repo.path('src/a.ts'), 'docs/', 'src/*.ts'] });
  expect((await call('get_changelog')).changes[0].files).toEqual(['src/a.ts', 'docs/', 'src/*.ts']);
});

test('a version that a merge left in two entries gives the changes of both', async () => {
  const entries = [changelog(), changelog({ id: 'change-5' })].flatMap((one) => one.entries);
  const { call } = openProject({ [FILE]: json({ ...changelog(), entries }) });
  expect(pluck((await call('get_changelog', { version: '1.9.0' })).changes, 'id')).toEqual(['change-999', 'change-5']);
});

test('processes that add at once lose nothing', async () => {
  const { box, repo, stored } = openProject();
  const servers = await Promise.all([box.mcp(), box.mcp()]);
  await Promise.all(
    servers.flatMap(({ call }) =>
      Array.from({ length: 10 }, () => call('add_changelog_entry', { project_path: repo.root, ...CHANGE })),
    ),
  );
  expect(new Set(pluck(stored(FILE).entries[0].changes, 'id')).size).toBe(20);
});

test('update_changelog knows the work of its own folder of a repository, and none outside git', async () => {
  const { call, git, repo } = openProject({ 'app/a.ts': '' });
  const work = () => call('update_changelog', { project_path: repo.path('app'), version: '1.0.0' });
  const commit = (subject: string, file: string) => [
    repo.write({ [file]: subject }),
    git('add', '.'),
    git('commit', '-m', subject),
  ];
  expect(await work()).toMatchObject({ commits: [], uncommitted: [] });
  git('init');
  expect(await work()).toMatchObject({ commits: [], uncommitted: ['a.ts'] });
  commit('Start', 'app/a.ts');
  commit('feat: elsewhere', 'other.ts');
  commit('refactor(core)!: rename', 'app/é b.ts');
  repo.write({ 'app/new/c.ts': '', 'other.ts': '' });
  expect(await work()).toMatchObject({
    commits: [
      { hash: git('rev-parse', 'HEAD').trim(), change_type: 'breaking_change', files: ['é b.ts'] },
      { subject: 'Start', change_type: null },
    ],
    uncommitted: ['new/c.ts'],
  });
});
