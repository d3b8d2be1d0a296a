// Whatever happens to the run store, the lists open, the cause is named, and nothing is deleted.
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createCore } from '../../src/main/core/index.ts';
import { startHost } from '../../src/main/host/index.ts';
import { openDatabase } from '../../src/main/platform/files/sqlite.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import type { InputOf, OperationName } from '../../src/shared/operations/index.ts';
import { handOffBox, LAPTOP } from '../support/hand-off.ts';

const JUNK = 'junk\n'.repeat(2000);
const PERSON = { door: 'window' } as const;
const GATE = [{ id: 'gate', approval: { message: 'Go?' } }];

type Box = ReturnType<typeof handOffBox>;

const caller =
  (core: ReturnType<typeof createCore>) =>
  <Name extends OperationName>(name: Name, input = {} as InputOf<Name>) =>
    core.call(name, input, PERSON);

/** A home with one action that waits for a paused run, and one that is due. */
async function usedHome(store = 'sqlite') {
  const box = handOffBox(GATE);
  box.configure({ store });
  const core = createCore({ home: openHome(box.env) });
  const { matches } = await caller(core)('search_actions', { query: 'login' });
  const { runId } = await caller(core)('delegate_action', { id: matches[0]!.id, workflow: 'flow' });
  await core.idle();
  await core.close();
  box.vault.write({ [LAPTOP]: '- [ ] Ring the bank @laptop due:2020-01-01\n' });
  return { box, runId };
}

async function app(box: Box) {
  const host = await startHost(openHome(box.env), { sample: false });
  onTestFinished(host.close);
  const call = caller(host.core());
  const problem = async () => (await call('check_store')).problem;
  async function expectRunsToWork() {
    const { runId } = await call('request_approval', { message: 'Go?' });
    expect((await call('get_run', { run_id: runId, wait_seconds: 20 })).approvals).toHaveLength(1);
  }
  return { host, call, problem, expectRunsToWork };
}

const sql = (text: string) => (box: Box) => openDatabase(box.home.path('workflows.db')).exec(text).close();
const write =
  (name: string, content = JUNK) =>
  (box: Box, runId = '') =>
    box.home.write({ [name.replace('RUN', runId)]: content });

function replace(box: Box, name: string, files: Record<string, string>) {
  fs.rmSync(box.home.path(name), { recursive: true });
  box.home.write(files);
}

function scribbleOnTable(box: Box, table: string) {
  const file = box.home.path('workflows.db');
  const database = openDatabase(file);
  const page = database.prepare('SELECT rootpage FROM sqlite_master WHERE name = ?').pluck().get(table) as number;
  database.close();
  const bytes = fs.readFileSync(file);
  fs.writeFileSync(file, bytes.fill(0x55, (page - 1) * 4096, page * 4096));
}

/** The contents of the store's files, wherever they now are. Locks and SQLite's `-shm` hold no data. */
const stored = (box: Box) =>
  Object.entries(box.home.snapshot())
    .filter(([name, content]) => /^(workflows\.db|runs)/.test(name) && !/locks|-shm/.test(name) && content)
    .map(([, content]) => content);

test.each<[string, string, (box: Box, runId: string) => unknown, RegExp]>([
  ['junk', 'sqlite', write('workflows.db'), /not a database/],
  ['a file cut short', 'sqlite', (box) => fs.truncateSync(box.home.path('workflows.db'), 6000), /malformed/],
  ['a bad page', 'sqlite', (box) => scribbleOnTable(box, 'workflow_events'), /malformed/],
  ['a row that is not JSON', 'sqlite', sql("UPDATE workflow_records SET record = 'junk'"), /JSON/],
  ['a hollow record', 'sqlite', sql("UPDATE workflow_records SET record = '{}'"), /record of run \w+ is incomplete/],
  ['a hollow event', 'sqlite', sql("UPDATE workflow_events SET data = 'null'"), /event of run \w+ is incomplete/],
  ['a lost table', 'sqlite', sql('DROP TABLE workflow_events'), /no such table/],
  ['a junk log', 'sqlite', write('workflows.db-wal'), /workflows\.db-wal is not an SQLite log/],
  [
    'junk and a junk log',
    'sqlite',
    (box) => box.home.write({ 'workflows.db': JUNK, 'workflows.db-wal': `${JUNK}!` }),
    /not a database/,
  ],
  ['a log alone', 'sqlite', (box) => replace(box, 'workflows.db', { 'workflows.db-wal': JUNK }), /gone, but/],
  ['a folder', 'sqlite', (box) => replace(box, 'workflows.db', { 'workflows.db/mine': JUNK }), /is a folder/],
  ['a junk run.json', 'fs', write('runs/RUN/run.json'), /run\.json is damaged/],
  ['a hollow run.json', 'fs', write('runs/RUN/run.json', '{}'), /run\.json has a format version that is no number/],
  ['junk events', 'fs', write('runs/RUN/events.jsonl'), /events\.jsonl is damaged/],
  ['a junk .version', 'fs', write('runs/.version'), /format version that is no number/],
  ['a file', 'fs', (box) => replace(box, 'runs', { runs: JUNK }), /is a file/],
])('with %s for the %s store, the app opens, and can set it aside', async (_, store, spoil, cause) => {
  const { box, runId } = await usedHome(store);
  spoil(box, runId);
  const before = stored(box);
  const { call, problem, expectRunsToWork } = await app(box);

  const { overdue, runsProblem } = await call('get_today');
  expect(JSON.stringify(overdue)).toContain('Ring the bank');
  expect(runsProblem).toMatch(cause);
  for (const kind of ['daily', 'weekly', 'project'] as const)
    expect((await call('get_brief', { kind, project: 'website' })).markdown).toMatch(/^# /m);
  const file = box.home.path(store === 'fs' ? 'runs' : 'workflows.db');
  expect(await problem()).toEqual({ kind: 'damaged', message: expect.stringContaining(`${file} is damaged`) });
  await expect(call('get_run', { run_id: runId })).rejects.toThrow(cause);
  expect(stored(box)).toEqual(before);

  const { keptAs } = await call('set_store_aside');
  expect(fs.existsSync(keptAs)).toBe(true);
  expect(stored(box)).toEqual(expect.arrayContaining(before));
  expect((await problem())?.kind).not.toBe('damaged');
  await expectRunsToWork();
});

test.each([
  ['sqlite', 'workflows.db-wal'],
  ['fs', 'runs/.version'],
  ['fs', 'runs/01JGZ8X5N3T7V9W2Y4A6B8C0DE/run.json'],
])('setting aside a part of the %s store, %s, keeps the sound runs', async (store, name) => {
  const { box, runId } = await usedHome(store);
  box.home.write({ [name]: JUNK });
  const { call, problem } = await app(box);
  await call('set_store_aside');
  expect([await problem(), (await call('get_run', { run_id: runId })).status]).toEqual([null, 'paused']);
});

test.each<[string, (box: Box) => unknown, RegExp]>([
  ['is of a later version', sql('PRAGMA user_version = 99'), /workflows\.db has format version 99/],
  [
    'is on a drive that is away',
    (box) => {
      fs.renameSync(box.home.path('workflows.db'), box.root.path('elsewhere.db'));
      fs.symlinkSync(box.root.path('drive/workflows.db'), box.home.path('workflows.db'));
    },
    /workflows\.db cannot be used/,
  ],
  ['is sound', () => {}, /^$/],
])('a store that %s is never set aside', async (_, spoil, cause) => {
  const { box } = await usedHome();
  spoil(box);
  const { call, problem } = await app(box);
  expect((await problem())?.message ?? '').toMatch(cause);
  await expect(call('set_store_aside')).rejects.toThrow('is not damaged');
  expect(fs.readdirSync(box.home.root).join()).not.toContain('damaged');
});

// Root may read any file.
test.skipIf(process.getuid?.() === 0)('a store that may not be read says so', async () => {
  const { box } = await usedHome();
  fs.chmodSync(box.home.path('workflows.db'), 0);
  expect(await (await app(box)).problem()).toEqual({
    kind: 'unavailable',
    message: expect.stringContaining('permission denied'),
  });
});

test('a store is not set aside under a run that is at work', async () => {
  const { box } = await usedHome();
  sql("UPDATE workflow_records SET record = 'junk'")(box);
  box.save([{ id: 'wait', bash: 'sleep 60' }], { name: 'slow' });
  const { call } = await app(box);
  const { runId } = await call('run_workflow', { name: 'slow' });
  await expect(call('set_store_aside')).rejects.toThrow(`Run ${runId} is still at work`);
});

test('damage that is mended by hand is no longer reported', async () => {
  const { box, runId } = await usedHome('fs');
  const events = box.home.read(`runs/${runId}/events.jsonl`);
  write('runs/RUN/events.jsonl')(box, runId);
  const { call, problem } = await app(box);
  await call('get_today');
  expect((await problem())?.kind).toBe('damaged');
  write('runs/RUN/events.jsonl', events)(box, runId);
  expect(await problem()).toBeNull();
});

test('junk in a lock file stops nothing', async () => {
  const { box, runId } = await usedHome();
  for (const name of ['app', 'vault', 'queue', 'config']) box.home.write({ [`locks/${name}`]: JUNK });
  box.home.write({ [`workflows.db-locks/${runId}`]: JUNK });
  const { call, expectRunsToWork } = await app(box);
  await call('update_preferences', { hide_titles: true });
  expect((await call('cancel_run', { run_id: runId })).status).toBe('cancelled');
  await expectRunsToWork();
  await expect(startHost(openHome(box.env), { sample: false })).rejects.toThrow('already running');
});

test.each(['sqlite3', 5])('the store %j is mended in Settings, with no restart', async (store) => {
  const { box, runId } = await usedHome();
  box.configure({ store });
  const { call, problem } = await app(box);
  expect(await problem()).toEqual({ kind: 'config', message: expect.stringMatching(/config\.json: store: must be/) });
  expect((await call('get_settings')).store.invalid).toBe(true);
  expect(await call('set_store', { store: 'sqlite' })).toEqual({ needsRestart: false });
  expect((await call('get_run', { run_id: runId })).status).toBe('paused');
  expect(await call('set_store', { store: 'fs' })).toEqual({ needsRestart: true });
});

describe('a store that has gone missing', () => {
  const WORKTREE = 'worktrees/website/fix-the-login';

  test.each([
    ['sqlite', 'workflows.db'],
    ['fs', 'runs'],
  ])('is reported, through a restart and new runs, until it is dismissed (%s)', async (store, name) => {
    const { box } = await usedHome(store);
    replace(box, name, { [`${WORKTREE}/work.txt`]: 'unmerged' });
    const first = await app(box);
    await first.expectRunsToWork();
    await first.host.close();

    const { call, problem } = await app(box);
    expect(await problem()).toEqual({
      kind: 'missing',
      message: expect.stringContaining(`${box.home.path(name)} went missing`),
      worktrees: [box.home.path(WORKTREE)],
      handOffs: ['Fix the login redirect'],
    });
    await call('dismiss_missing_store');
    expect([await problem(), box.home.read(`${WORKTREE}/work.txt`)]).toEqual([null, 'unmerged']);
  });

  test('is noticed while the app is up, and no longer reported once it is back', async () => {
    const { box, runId } = await usedHome();
    fs.copyFileSync(box.home.path('workflows.db'), box.root.path('backup.db'));
    const first = await app(box);
    for (const end of ['', '-wal', '-shm']) fs.rmSync(box.home.path(`workflows.db${end}`));
    expect((await first.problem())?.kind).toBe('missing');
    await first.host.close();

    fs.renameSync(box.root.path('backup.db'), box.home.path('workflows.db'));
    const { call, problem } = await app(box);
    expect([await problem(), (await call('get_run', { run_id: runId })).status]).toEqual([null, 'paused']);
  });

  test('can be put back from a backup while the app is up, without the log of the one that it replaces', async () => {
    const { box, runId } = await usedHome();
    fs.copyFileSync(box.home.path('workflows.db'), box.root.path('backup.db'));
    const { call, problem, expectRunsToWork } = await app(box);
    await expectRunsToWork();
    fs.renameSync(box.root.path('backup.db'), box.home.path('workflows.db'));
    expect([(await call('list_runs')).runs, await problem()]).toMatchObject([[{ runId }], null]);
    expect(fs.readdirSync(box.home.root).join()).toMatch(/workflows\.db\.replaced-.*-wal/);
    await expectRunsToWork();
  });

  test('is no longer reported once its action has been recalled', async () => {
    const { box } = await usedHome();
    fs.truncateSync(box.home.path('workflows.db'));
    const { call, problem } = await app(box);
    expect((await problem())?.message).toContain('left 1 waiting action.');
    await call('recall_action', { id: (await call('search_actions', { query: 'login' })).matches[0]!.id });
    expect(await problem()).toBeNull();
  });

  test('is not what a change of store looks like', async () => {
    const { box } = await usedHome();
    box.configure({ store: 'fs' });
    expect(await (await app(box)).problem()).toBeNull();
  });
});

test('on the command line, doctor says how, and the app that is up follows', async () => {
  const { box } = await usedHome();
  sql("UPDATE workflow_records SET record = 'junk'")(box);
  const { call, problem, expectRunsToWork } = await app(box);
  await call('get_today');

  expect(await box.cli(['doctor'])).toMatchObject({ code: 1, stdout: expect.stringContaining('--set-store-aside') });
  const asAgent = await box.cli(['doctor', '--set-store-aside'], { TARMAC_RUN_ID: 'R' });
  expect(asAgent).toMatchObject({ code: 2, stderr: expect.stringContaining('Only a person') });
  expect((await box.cli(['doctor', '--set-store-aside'])).stdout).toMatch(
    /kept as \S+workflows\.db\.damaged-.*1 waiting action/s,
  );
  expect((await problem())?.kind).toBe('missing');
  await expectRunsToWork();
  expect((await box.cli(['doctor', '--dismiss-missing-store'])).code).toBe(0);
});

test('with junk in the store, MCP serves the vault, and a --store fails at once', async () => {
  const box = handOffBox(GATE);
  box.home.write({ 'workflows.db': JUNK });
  const { json, call } = await box.mcp();
  await json('capture', { text: 'Buy milk' });
  expect(await json('get_today')).toMatchObject({ inbox: 1, runsProblem: expect.stringContaining('workflows.db') });
  expect((await call('set_store_aside')).text).toContain('Only a person');
  expect(await box.cli(['workflow', 'list', '--store', 'sqlite'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/workflows\.db is damaged.*--set-store-aside/s),
  });
  expect(box.home.read('workflows.db')).toBe(JUNK);
});

test('a run whose own rows are damaged is named', async () => {
  const { box, runId } = await usedHome();
  sql("UPDATE workflow_events SET data = '{x' WHERE seq = 1; DELETE FROM workflow_notes")(box);
  await expect((await app(box)).call('list_runs')).rejects.toThrow(`(in run ${runId})`);
});
