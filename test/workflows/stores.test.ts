// The one contract that every store keeps.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, onTestFinished, type TestContext, test, vi } from 'vitest';
import { createFsStore, createPostgresStore, createSqliteStore } from '../../src/main/library.ts';
import { openDatabase } from '../../src/main/platform/files/sqlite.ts';
import { scratchPostgres } from '../support/needs.ts';
import { scratchFolder } from '../support/sandbox.ts';
import { flow, statesOf, workflowBox } from '../support/workflows.ts';

const AT = '2026-03-02T09:00:00.000Z';
const event = (seq: number, type: string, nodeId?: string, data = {}) => ({
  seq,
  type,
  ...(nodeId && { nodeId }),
  at: AT,
  data,
});
const STARTED = [event(1, 'workflow_started')];

const record = (id: string, more = {}) => ({
  id,
  createdAt: AT,
  origin: { startedBy: 'person' },
  workflow: flow([{ id: 'a', bash: 'true' }]),
  cwd: `/folders/${id}`,
  ...more,
});

const STORES = {
  sqlite: async () => ({ place: scratchFolder().path('runs.db'), create: createSqliteStore, flag: 'sqlite' }),
  fs: async () => ({ place: scratchFolder().root, create: createFsStore, flag: 'fs' }),
  async postgres(context: TestContext) {
    const url = await scratchPostgres(context);
    return { place: url, create: createPostgresStore, flag: url };
  },
};

describe.for(Object.keys(STORES))('the %s store', (kind) => {
  /** Two connections to one empty store. */
  async function connect(context: TestContext) {
    const { place, create } = await STORES[kind](context);
    const stores = await Promise.all([create(place), create(place)]);
    onTestFinished(async () => void (await Promise.all(stores.map((store) => store.close()))));
    return stores;
  }

  test('gives back a record and its events as they were written', async (context) => {
    const [store, other] = await connect(context);
    const output = `nul \0, half a pair \ud83d, quotes '"\\ and ${'é'.repeat(2_000_000)}\n\n`;
    const later = [event(2, 'node_started', 'a', { attempt: 1 }), event(3, 'node_completed', 'a', { output })];
    await store.create(record('R1'), STARTED);
    expect(await store.append('R1', later)).toBe(true);

    expect(await other.readRecord('R1')).toEqual(record('R1'));
    expect(await other.readEvents('R1', 0, true)).toEqual([...STARTED, ...later]);
    expect(await other.readEvents('R1', 2, false)).toEqual([event(3, 'node_completed', 'a', { output: '' })]);
  });

  test('keeps a long output in parts, and gives it back whole', async (context) => {
    const [store, other] = await connect(context);
    const output = `${'x'.repeat(999_999)}😀\ud83d\0${'y'.repeat(1_500_000)}`;
    const later = [
      event(2, 'node_completed', 'a', { output, session: { agent: 'one', id: 'S' } }),
      event(3, 'rework_completed', 'a', { output: `${output}!` }),
    ];
    await store.create(record('R1'), STARTED);
    await store.append('R1', later);
    // A writer that loses the race has stored parts too.
    expect(await other.append('R1', [event(2, 'node_completed', 'a', { output: 'z'.repeat(3_000_000) })])).toBe(false);

    expect(await other.readEvents('R1', 1, true)).toEqual(later);
    expect(await other.readEvents('R1', 1, false)).toEqual([
      { ...later[0], data: { ...later[0].data, output: '' } },
      later[1],
    ]);
  });

  test('keeps notes with their run, and none for a run that is gone', async (context) => {
    const [store, other] = await connect(context);
    for (const id of ['R1', 'R2']) await store.create(record(id), STARTED);
    await store.writeNote('R1', '../name', { round: 1 });
    for (const id of ['R1', 'R2', 'R3']) await store.writeNote(id, '../name', { id });
    await store.delete('R2');
    expect(await other.readNotes(['R1', 'R2', 'R3'], '../name')).toEqual(new Map([['R1', { id: 'R1' }]]));
    expect(await other.readNotes(['R1'], 'another')).toEqual(new Map());
  });

  test('tells a watcher of each change that another makes', async (context) => {
    const [store, other] = await connect(context);
    const stop = new AbortController();
    const told = vi.fn();
    const watching = other.watch(told, stop.signal);
    // Postgres says when it has begun to listen.
    if (kind === 'postgres') await vi.waitUntil(() => told.mock.calls.length, 30_000);
    for (const change of [
      () => store.create(record('R1'), STARTED),
      () => store.append('R1', [event(2, 'workflow_completed')]),
      () => store.delete('R1'),
    ]) {
      told.mockClear();
      await change();
      await expect.poll(() => told.mock.calls.length).toBeGreaterThan(0);
    }
    stop.abort();
    await watching;
  });

  test('knows its size, and gives back the space of deleted runs', async (context) => {
    const [store] = await connect(context);
    const output = randomBytes(2_000_000).toString('hex');
    for (const id of ['R1', 'R2']) await store.create(record(id), STARTED);
    await store.append('R1', [event(2, 'node_completed', 'a', { output })]);
    expect(await store.size()).toBeGreaterThan(3_000_000);
    await store.delete('R1');
    await store.compact();
    // Postgres keeps it for later rows, for as long as any other transaction may still see the old ones.
    if (kind !== 'postgres') expect(await store.size()).toBeLessThan(200_000);
    expect(await store.append('R2', [event(2, 'workflow_completed')])).toBe(true);
  });

  test('knows nothing of a run that it does not hold', async (context) => {
    const [store] = await connect(context);
    for (const id of ['R1', '../R1', "'; DROP TABLE workflow_runs; --", '', 'nul\0']) {
      expect(await store.readRecord(id)).toBeUndefined();
      expect(await store.getWorkflowRun(id)).toBeUndefined();
    }
    expect(await store.readEvents('R1', 0, true)).toEqual([]);
    expect(await store.append('R1', STARTED)).toBe(false);
  });

  test('gives a sequence number to one writer only', async (context) => {
    const stores = await connect(context);
    await stores[0].create(record('R1'), STARTED);
    const won = await Promise.all(
      stores.map((store, index) =>
        store.append('R1', [event(2, 'cancel_requested', undefined, { reason: `${index}` })]),
      ),
    );
    expect(won.toSorted()).toEqual([false, true]);
    expect(await stores[0].append('R1', [event(9, 'workflow_completed')])).toBe(false);
    expect((await stores[1].readEvents('R1', 1, true)).map(({ data }) => data.reason)).toEqual([
      `${won.indexOf(true)}`,
    ]);
  });

  test('gives a folder to one of many runs that start together, and stores none of the rest', async (context) => {
    const stores = await connect(context);
    const tries = await Promise.allSettled(
      [0, 1, 2, 3, 4, 5].map((n) => stores[n % 2].create(record(`R${n}`, { cwd: '/shared' }), STARTED)),
    );
    const winner = `R${tries.findIndex(({ status }) => status === 'fulfilled')}`;
    expect(tries.flatMap((one) => one.reason?.holder ?? [])).toEqual(Array(5).fill(winner));
    expect((await stores[0].list()).map(({ id }) => id)).toEqual([winner]);
  });

  test('keeps a folder for a paused run, frees it at a failure, and refuses a resume into a taken one', async (context) => {
    const [store, other] = await connect(context);
    await store.create(record('R1', { cwd: '/shared' }), [...STARTED, event(2, 'workflow_paused')]);
    expect(await other.findFolderHolder('/shared')).toBe('R1');
    await store.append('R1', [event(3, 'workflow_failed', undefined, { error: 'x' })]);
    expect(await other.findFolderHolder('/shared')).toBeUndefined();

    await other.create(record('R2', { cwd: '/shared' }), STARTED);
    await expect(store.append('R1', [event(4, 'workflow_resumed')])).rejects.toMatchObject({ holder: 'R2' });
    expect(await store.readEvents('R1', 3, true)).toEqual([]);
  });

  test('lets a run that only reads share a folder', async (context) => {
    const [store] = await connect(context);
    const workflow = flow([], { mutates_checkout: false });
    await store.create(record('R1', { cwd: '/shared', workflow }), STARTED);
    await store.create(record('R2', { cwd: '/shared' }), STARTED);
    await store.create(record('R3', { cwd: '/shared', workflow }), STARTED);
    expect(await store.findFolderHolder('/shared')).toBe('R2');
  });

  test('lists newest first, by status, and the hand-offs that are not settled', async (context) => {
    const [store, other] = await connect(context);
    const ended = [...STARTED, event(2, 'workflow_completed')];
    await store.create(record('R1', { origin: { startedBy: 'person', action: { text: 'x' } } }), ended);
    await store.create(record('R2'), ended);
    await store.create(record('R3'), []);
    const ids = async (filter?: object) => (await other.list(filter)).map(({ id }) => id);

    expect(await ids()).toEqual(['R3', 'R2', 'R1']);
    expect(await ids({ statuses: ['pending'] })).toEqual(['R3']);
    expect(await ids({ statuses: ['completed', 'failed'], limit: 1 })).toEqual(['R2']);
    expect(await ids({ ids: ['R1', 'R3', 'R1', '../R2', 'nul\0'] })).toEqual(['R3', 'R1']);
    expect([await other.count(), await other.count(['completed', 'failed'])]).toEqual([3, 2]);
    expect(await ids({ unsettled: true })).toEqual(['R1']);
    await store.append('R1', [event(3, 'settled')]);
    expect(await ids({ unsettled: true })).toEqual([]);
  });

  test('reads a run while its lease is being released', async (context) => {
    const [store] = await connect(context);
    await store.create(record('R1'), STARTED);
    const lease = await store.lease('R1');
    const read = () => store.readEvents('R1', 0, true);
    expect(await Promise.all([read(), lease.release(), read()])).toEqual([STARTED, undefined, STARTED]);
  });

  test('leases a run to one holder at a time', async (context) => {
    const [store, other] = await connect(context);
    const lease = await store.lease('R1');
    expect([await other.isLeased('R1'), await other.isLeased('R2')]).toEqual([true, false]);
    expect([await other.lease('R1'), await store.lease('R1')]).toEqual([undefined, undefined]);
    await lease.release();
    expect(await other.isLeased('R1')).toBe(false);
  });

  test('deletes one run whole, and no other', async (context) => {
    const [store, other] = await connect(context);
    for (const id of ['R1', 'R2'])
      await store.create(record(id), [...STARTED, event(2, 'node_completed', 'a', { output: id })]);
    await other.readEvents('R1', 0, true);
    await store.delete('R1');
    expect([await other.readRecord('R1'), await other.readEvents('R1', 0, true)]).toEqual([undefined, []]);
    expect(await other.findFolderHolder('/folders/R1')).toBeUndefined();
    expect(await other.getCompletedDagNodeOutputs('R2')).toEqual(new Map([['a', 'R2']]));
  });

  test("answers to Archon's names", async (context) => {
    const [store] = await connect(context);
    const { repo, env } = workflowBox();
    const { runId, status } = await store.createWorkflowRun(
      flow([{ id: 'a', bash: 'true' }]),
      { cwd: repo.root },
      { env },
    );
    expect(status).toBe('pending');
    await store.updateWorkflowRun(runId, { status: 'running' });
    expect((await store.getActiveWorkflowRunByPath(repo.root)).runId).toBe(runId);
    expect(
      await store.createWorkflowEvent(runId, { type: 'node_completed', nodeId: 'a', data: { output: 'x' } }),
    ).toMatchObject({ seq: 2 });
    expect(await store.failWorkflowRun(runId, 'gave up')).toMatchObject({ status: 'failed', error: 'gave up' });
    expect(await store.getActiveWorkflowRunByPath(repo.root)).toBeUndefined();

    await expect(store.createWorkflowEvent(runId, { type: 'node_failed', nodeId: 'a' })).rejects.toThrow('its data');
    await store.updateWorkflowRun(runId, { status: 'cancelled' });
    await expect(store.createWorkflowEvent(runId, { type: 'workflow_resumed', data: {} })).rejects.toThrow('already');
  });

  test('carries a run through a kill, a resume and a gate, each in a new process', async (context) => {
    const store = ['--store', (await STORES[kind](context)).flag];
    const box = workflowBox();
    box.save([
      { id: 'once', bash: 'echo ran >> once; echo kept' },
      { id: 'slow', depends_on: ['once'], bash: '[ -e id ] || { echo $WORKFLOW_ID > id; sleep 600; }' },
      { id: 'gate', depends_on: ['slow'], approval: { message: 'Go on?' } },
      { id: 'last', depends_on: ['gate'], bash: 'echo $once.output' },
    ]);
    const child = box.start(['workflow', 'run', 'flow', ...store]);
    const runId = await box.written('id');
    child.kill('SIGKILL');

    await expect.poll(async () => (await box.workflow('status', runId, ...store)).status).toBe('interrupted');
    expect(statesOf(await box.workflow('resume', runId, ...store))).toMatchObject({
      slow: 'completed',
      gate: 'paused',
    });
    expect((await box.workflow('approve', runId, ...store)).nodes.last.output).toBe('kept');
    expect(box.repo.read('once')).toBe('ran\n');
  });
});

test("a write waits for SQLite's lock without holding up the thread, or any read", async () => {
  const file = scratchFolder().path('runs.db');
  const store = await createSqliteStore(file);
  onTestFinished(() => store.close());
  await store.create(record('R1'), STARTED);
  // The holder is on this thread, so a wait that blocked it would never end.
  const holder = openDatabase(file).exec('BEGIN IMMEDIATE');
  const appending = store.append('R1', [event(2, 'workflow_completed')]);
  await new Promise(setImmediate);
  expect(await store.list()).toMatchObject([{ status: 'running' }]);
  holder.close();
  expect([await appending, await store.list()]).toMatchObject([true, [{ status: 'completed' }]]);
});

test('an output with a part missing is refused, and never given cut short', async () => {
  const file = scratchFolder().path('runs.db');
  const store = await createSqliteStore(file);
  onTestFinished(() => store.close());
  await store.create(record('R1'), STARTED);
  await store.append('R1', [event(2, 'node_completed', 'a', { output: 'x'.repeat(2_000_000) })]);
  openDatabase(file).exec("DELETE FROM workflow_notes WHERE name LIKE '%-1'").close();
  await expect(store.readEvents('R1', 0, true)).rejects.toThrow("a part of the output of 'a' is missing");
});

test('the file store drops a torn last line and writes over it', async () => {
  const folder = scratchFolder();
  await (await createFsStore(folder.root)).create(record('R1'), STARTED);
  fs.appendFileSync(folder.path('R1/events.jsonl'), '{"seq":2,"type":"workflow_comp');

  const store = await createFsStore(folder.root);
  expect(await store.readEvents('R1', 0, true)).toEqual(STARTED);
  await store.append('R1', [event(2, 'workflow_paused')]);
  expect((await store.readEvents('R1', 0, true)).map(({ type }) => type)).toEqual([
    'workflow_started',
    'workflow_paused',
  ]);
});

test('a store written by a newer Tarmac is refused', async () => {
  const folder = scratchFolder().write({ 'runs/R1/run.json': '{"version": 99}' });
  openDatabase(folder.path('runs.db')).exec('PRAGMA user_version = 99').close();
  await expect(createSqliteStore(folder.path('runs.db'))).rejects.toThrow(/version 99.*Upgrade/);
  await expect((await createFsStore(folder.path('runs'))).readRecord('R1')).rejects.toThrow(/version 99.*Upgrade/);
});

test('a Postgres password is never printed', async (context) => {
  const url = new URL(await scratchPostgres(context));
  url.password = 'hunter2';
  url.pathname = '/no_such_database';
  for (const store of [url.href, url.href.replace('postgres', 'postgress')]) {
    const { code, stdout, stderr } = await workflowBox().cli(['workflow', 'status', '--json', '--store', store]);
    expect(code).toBe(2);
    expect(stdout + stderr).not.toContain('hunter2');
  }
});
