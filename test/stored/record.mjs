// Uses the built `tarmac` for a while, and keeps what it stored, for later releases to open.
//   TARMAC_TEST_POSTGRES=URL node test/stored/record.mjs       needs git and pg_dump

import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';

const { version } = createRequire(import.meta.url)('../../package.json');
const target = path.join(import.meta.dirname, version);
if (fs.existsSync(target)) throw new Error(`${version} is recorded. What a release has stored never changes.`);
const { TARMAC_TEST_POSTGRES, PATH } = process.env;
if (!TARMAC_TEST_POSTGRES) throw new Error('Set TARMAC_TEST_POSTGRES to the URL of a database.');

const BIN = path.resolve(import.meta.dirname, '../../bin/tarmac.cjs');
const AGENT = path.resolve(import.meta.dirname, '../support/scripted-agent.mjs');
const SCHEMA = 'tarmac_recording';
/** Runs store absolute paths, so those that the tests carry on work in the one folder that every machine has. */
const EVERYWHERE = '/';
const scratch = '/tmp/tarmac-recording';
const [home, repo] = ['home', 'site'].map((name) => path.join(scratch, name));
const env = { PATH, HOME: scratch, TARMAC_HOME: home };

const after = (id, ...ids) => ({ depends_on: [id, ...ids] });
const WORKFLOWS = {
  merged: [
    { id: 'plan', prompt: 'Plan: $ARGUMENTS' },
    { id: 'edit', ...after('plan'), bash: 'echo fixed > login.txt' },
    { id: 'gate', ...after('edit'), approval: { message: 'Keep it?', on_reject: { prompt: 'Rework' } } },
  ],
  paused: [
    { id: 'draft', bash: String.raw`printf 'Grüße\0 "🙂"\n\n'` },
    { id: 'gate', ...after('draft'), approval: { message: 'Send it?', capture_response: true } },
    { id: 'send', ...after('gate'), bash: 'echo sent $gate.output' },
  ],
  part: [{ id: 'work', bash: 'echo part' }],
  failed: [
    { id: 'block', include: 'part' },
    { id: 'child', ...after('block'), workflow: 'part' },
    {
      id: 'rounds',
      loop_group: { max_iterations: 2, until_bash: 'true', nodes: [{ id: 'step', bash: 'echo round' }] },
    },
    { id: 'never', ...after('child'), when: "$child.output == 'other'", bash: 'false' },
    { id: 'check', ...after('child', 'rounds'), bash: 'test "$MENDED" && echo $child.output' },
  ],
  interrupted: [
    { id: 'first', bash: 'echo first' },
    { id: 'last', ...after('first'), bash: 'test "$MENDED" || { kill $PPID; sleep 60; }; echo $first.output' },
  ],
  cancelled: [{ id: 'stop', cancel: 'Not today' }],
};

const CONFIG = {
  execution_system_repo_path: 'vault',
  execution_system_dir: '.',
  areas: [{ name: 'Work', kebab: 'work' }],
  agents: { scripted: { command: 'scripted-agent', args: ['--quiet'], env: { LEVEL: '1' } } },
  default_agent: 'scripted',
  trusted_folders: ['~/code'],
  repositories: {
    '~/site': {
      setup: 'true',
      check: 'test -f login.txt',
      copyFiles: ['.env'],
      permissions: 'ask',
      answers: [{ rule: 'execute: npm test', decision: 'approve' }],
    },
  },
  repo_paths: { '~/work/site': '~/site' },
};
const PREFERENCES = {
  review_interval_days: 14,
  max_concurrent_runs: 2,
  capture_shortcut: 'Mod+Alt+K',
  notify_approval: false,
  notify_failed: false,
  notify_finished: false,
  notify_brief: true,
  brief_time: '07:30',
  notification_sound: true,
  hide_titles: true,
};

function write(file, value, mode) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof value === 'string' ? value : `${JSON.stringify(value, null, 2)}\n`, { mode });
}
const run = (program, ...args) => execFileSync(program, args, { cwd: repo, env, encoding: 'utf8' });

function tarmac(...args) {
  const searched = { ...env, PATH: `${scratch}:${PATH}` };
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], { env: searched, encoding: 'utf8' });
  if (status === 2) throw new Error(stdout + stderr);
  return stdout;
}
const call = (name, input = {}) => JSON.parse(tarmac('call', name, JSON.stringify(input)));
const workflow = (...args) => JSON.parse(tarmac('workflow', ...args, '--json'));

function furnish(store) {
  fs.rmSync(scratch, { recursive: true, force: true });
  write(`${repo}/login.txt`, 'broken\n');
  write(`${scratch}/.gitconfig`, '[user]\nname = Tarmac\nemail = tarmac@example.com\n');
  for (const command of ['init -qb main', 'add .', 'commit -qm Start']) run('git', ...command.split(' '));

  const usage = { totalTokens: 30, inputTokens: 20, outputTokens: 10 };
  const replies = [{ permission: 'npm test', text: 'The plan', response: { usage } }];
  write(`${scratch}/agent.json`, { log: `${scratch}/agent.jsonl`, replies });
  write(`${scratch}/scripted-agent`, `#!/bin/sh\nexec node '${AGENT}' ${scratch}/agent.json\n`, 0o755);

  for (const [name, nodes] of Object.entries(WORKFLOWS)) {
    const mutates_checkout = name === 'merged' || name === 'paused';
    write(`${home}/workflows/${name}.yaml`, { name, description: 'Recorded', mutates_checkout, nodes });
  }
  write(`${home}/config.json`, { ...CONFIG, store });
  write(`${home}/vault/00k-next-actions/contexts/@laptop.md`, '# Laptop\n');
  call('update_preferences', PREFERENCES);
}

function work() {
  tarmac('add', 'Fix the login redirect @laptop');
  tarmac('delegate', 'login', '--workflow', 'merged', '--cwd', repo, '--permissions', 'all');
  const [{ runId }] = workflow('status').runs;
  for (const verb of ['reject', 'approve', 'merge']) workflow(verb, runId);
  for (const name of ['failed', 'interrupted', 'cancelled']) workflow('run', name, '--cwd', EVERYWHERE);
  tarmac('add', 'Send the newsletter @laptop');
  tarmac('delegate', 'newsletter', '--workflow', 'paused', '--cwd', EVERYWHERE);
  return workflow('status').runs.map((listed) => workflow('status', listed.runId));
}

const psql = (sql) => run('psql', '--quiet', '--command', sql, TARMAC_TEST_POSTGRES);
const dump = () =>
  run('pg_dump', '--no-owner', '--no-privileges', '--inserts', '--schema', SCHEMA, TARMAC_TEST_POSTGRES)
    .replace(/^(--|SET |SELECT |CREATE SCHEMA |\\|$).*\n/gm, '')
    .replaceAll(`${SCHEMA}.`, '');

const postgres = new URL(TARMAC_TEST_POSTGRES);
postgres.searchParams.set('options', `-c search_path=${SCHEMA}`);
const STORES = {
  sqlite: { store: 'sqlite', kept: 'workflows.db' },
  fs: { store: 'fs', kept: 'runs' },
  postgres: { store: postgres.href, kept: 'machine-id' },
};

const withoutHost = (text) => text.replace(new RegExp(`(["'])${os.hostname()}\\1`, 'g'), '$1laptop$1');
const keep = (name, text) => write(path.join(target, name), withoutHost(text));

for (const [kind, { store, kept }] of Object.entries(STORES)) {
  furnish(store);
  if (kind === 'postgres') psql(`CREATE SCHEMA ${SCHEMA}`);
  keep(`${kind}/runs.json`, `${JSON.stringify(work(), null, 2)}\n`);
  for (const name of [kept, 'vault']) {
    const filter = (file) => path.basename(file) !== '.locks';
    fs.cpSync(path.join(home, name), path.join(target, kind, 'home', name), { recursive: true, filter });
  }
  if (kind === 'sqlite') keep('config.json', fs.readFileSync(`${home}/config.json`, 'utf8'));
  if (kind !== 'postgres') continue;
  keep('postgres/dump.sql', dump());
  psql(`DROP SCHEMA ${SCHEMA} CASCADE`);
}
fs.rmSync(scratch, { recursive: true });
