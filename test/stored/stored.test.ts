// What each release has stored, as record.mjs kept it, must open whole in this one.
import fs from 'node:fs';
import path from 'node:path';
import pg from 'pg';
import { createFsStore, createPostgresStore, createSqliteStore } from '../../src/main/library.ts';
import { describe, expect, onTestFinished, type TestContext, test } from 'vitest';
import { openDatabase } from '../../src/main/platform/files/sqlite.ts';
import { scratchPostgres } from '../support/needs.ts';
import { Folder, sandbox } from '../support/sandbox.ts';

const RELEASES = fs.readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));
const STORES = ['sqlite', 'fs', 'postgres'];
const NEWER = /has format version 99, and this Tarmac reads up to \d+\. Upgrade Tarmac\./;

async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** A user who has come from that release with that kind of store. */
async function upgraded(context: TestContext, release: string, kind: string) {
  const kept = new Folder(path.join(import.meta.dirname, release));
  const store = kind === 'postgres' ? await scratchPostgres(context) : kind;
  if (kind === 'postgres') await query(store, kept.read('postgres/dump.sql'));
  const box = sandbox();
  fs.cpSync(kept.path(`${kind}/home`), box.home.root, { recursive: true });
  box.home.write({ 'config.json': kept.read('config.json') });
  if (kind !== 'sqlite') box.configure({ store });
  const json = async (...args: string[]) => JSON.parse((await box.cli(args, { MENDED: '1' })).stdout);
  const workflow = (...args: string[]) => json('workflow', ...args, '--json');
  return { ...box, store, json, workflow, runs: JSON.parse(kept.read(`${kind}/runs.json`)) };
}

describe.for(RELEASES)('what %s stored', (release) => {
  test.for(STORES)('in %s shows each run as it did', async (kind, context) => {
    const { runs, workflow } = await upgraded(context, release, kind);
    expect((await workflow('status')).runs.map(({ runId }) => runId)).toEqual(runs.map(({ runId }) => runId));
    for (const run of runs) expect(await workflow('status', run.runId)).toMatchObject(run);
  });

  test.for(STORES)('in %s goes on from where it stopped', async (kind, context) => {
    const { runs, workflow, json, home } = await upgraded(context, release, kind);
    const stopped = (status: string) => runs.find((run) => run.status === status);
    for (const [status, verb, node, output] of [
      ['failed', 'resume', 'check', 'part'],
      ['interrupted', 'resume', 'last', 'first'],
      ['paused', 'approve', 'send', 'sent Approved'],
    ]) {
      const { runId, nodes } = stopped(status);
      const done = Object.fromEntries(Object.entries(nodes).filter(([, { state }]) => state === 'completed'));
      const ended = await workflow(verb, runId);
      expect(ended).toMatchObject({ status: 'completed', nodes: { ...done, [node]: { output } } });
    }
    expect(home.read('vault/00k-next-actions/completed.md')).toMatch(/^- \[x\] .*Send the newsletter/m);
    expect(fs.readdirSync(home.path('vault/briefs/runs'))).toHaveLength(2);
    expect((await json('call', 'list_actions')).groups).toEqual([]);
  });

  test('in the config is all read, and kept by a change', async (context) => {
    const { json, home, user } = await upgraded(context, release, 'sqlite');
    const config = JSON.parse(home.read('config.json'));
    const site = new Folder(user.path('site')).root;
    const { preferences, trustedFolders, repoPaths } = await json('call', 'get_settings');
    const { permissions, answers, ...forWorktrees } = config.repositories['~/site'];

    for (const key of Object.keys(config).filter((name) => name in preferences))
      expect(preferences[key]).toBe(config[key]);
    expect([trustedFolders, repoPaths]).toEqual([config.trusted_folders, config.repo_paths]);
    expect(await json('call', 'get_permissions', JSON.stringify({ folder: site }))).toMatchObject({
      permissions,
      answers,
    });
    expect(await json('call', 'get_repository', JSON.stringify({ folder: site }))).toMatchObject({
      settings: forWorktrees,
    });
    expect(await json('call', 'list_agents')).toMatchObject({
      defaultAgent: config.default_agent,
      agents: expect.arrayContaining([expect.objectContaining({ name: 'scripted', command: 'scripted-agent' })]),
    });

    await json('call', 'update_preferences', '{"hide_titles": false}');
    expect(JSON.parse(home.read('config.json'))).toEqual({
      ...config,
      version: expect.any(Number),
      hide_titles: false,
    });
  });
});

describe('what a later release stored is refused, and left as it is', () => {
  const latest = RELEASES.at(-1)!;

  function migrateOnward(kind: string, { home, store }: { home: Folder; store: string }) {
    if (kind === 'postgres') return query(store, 'INSERT INTO workflow_format VALUES (99)');
    if (kind === 'fs') return home.write({ 'runs/.version': '99\n' });
    return openDatabase(home.path('workflows.db')).exec('PRAGMA user_version = 99').close();
  }

  test.for(STORES)('in %s', async (kind, context) => {
    const user = await upgraded(context, latest, kind);
    const { runId } = user.runs.find(({ status }) => status === 'paused');
    await migrateOnward(kind, user);
    const before = user.home.snapshot();

    for (const args of [['status'], ['run', 'assist'], ['approve', runId], ['cleanup', '0']])
      expect(await user.cli(['workflow', ...args])).toMatchObject({ code: 2, stderr: expect.stringMatching(NEWER) });
    expect(user.home.snapshot()).toMatchObject(before);
  });

  test.for(STORES)('in %s, by a process that had it open', async (kind, context) => {
    const user = await upgraded(context, latest, kind);
    const { runId } = user.runs.find(({ status }) => status === 'paused');
    const store = await {
      sqlite: () => createSqliteStore(user.home.path('workflows.db')),
      fs: () => createFsStore(user.home.path('runs')),
      postgres: () => createPostgresStore(user.store),
    }[kind]();
    onTestFinished(() => store.close());
    const record = await store.readRecord(runId);
    await migrateOnward(kind, user);

    await expect(store.failWorkflowRun(runId, 'Too late')).rejects.toThrow(NEWER);
    await expect(store.create({ ...record, id: 'NEW' }, [])).rejects.toThrow(NEWER);
    await expect(store.delete(runId)).rejects.toThrow(NEWER);
    expect([(await store.getWorkflowRun(runId)).status, await store.readRecord('NEW')]).toEqual(['paused', undefined]);
  });

  test('in the config', async (context) => {
    const { home, repo, configure, cli } = await upgraded(context, latest, 'sqlite');
    configure({ version: 99 });
    const before = home.snapshot();

    for (const args of [
      ['add', 'Buy milk'],
      ['workflow', 'status'],
      ['init', repo.root],
      ['trust', repo.root],
      ['doctor'],
    ]) {
      const { code, stdout, stderr } = await cli(args);
      expect([args, code > 0, stdout + stderr]).toEqual([args, true, expect.stringMatching(NEWER)]);
    }
    expect([home.snapshot(), repo.snapshot()]).toEqual([expect.objectContaining(before), {}]);
  });
});

test('a config gets its version when Tarmac first writes it', async () => {
  const box = sandbox();
  expect((await box.cli(['trust', box.repo.root])).code).toBe(0);
  expect(JSON.parse(box.home.read('config.json')).version).toBe(1);
});

test('a version that is no number is named', async () => {
  const { stderr } = await sandbox({ version: 'latest' }).cli(['actions']);
  expect(stderr).toContain('version: must be a whole number');
});

test("the version in execution-system-mcp's config is not taken for ours", async () => {
  const box = sandbox();
  box.root.write({ 'theirs.json': JSON.stringify({ ...JSON.parse(box.home.read('config.json')), version: 7 }) });
  expect((await box.cli(['actions'], { EXECUTION_SYSTEM_MCP_CONFIG: box.root.path('theirs.json') })).code).toBe(0);
});
