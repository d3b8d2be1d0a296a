// Runs a second through one worker and through two, beside the job queue's own rate for empty jobs.
// Needs $TARMAC_TEST_POSTGRES, and works in schemas of its own there.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger, makeWorkerUtils, runOnce } from 'graphile-worker';
import pg from 'pg';
import { BIN, startServer } from './measure.mjs';

const RUNS = 300;
const EMPTY_JOBS = 3000;
const CONCURRENCY = 4;
const WORKLOADS = { 'One node, `true`': 'true', 'One node, `sleep 0.2`': 'sleep 0.2' };

const database = process.env.TARMAC_TEST_POSTGRES;
if (!database) throw new Error('Set TARMAC_TEST_POSTGRES to the URL of a database');
const client = new pg.Client(database);
await client.connect();
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-bench-'));
const schemas = async () => (await client.query('SELECT nspname FROM pg_namespace')).rows.map(({ nspname }) => nspname);

async function emptyJobs() {
  const options = { connectionString: database, schema: `bench_${process.pid}`, logger: new Logger(() => () => {}) };
  const queue = await makeWorkerUtils(options);
  await queue.addJobs(Array.from({ length: EMPTY_JOBS }, () => ({ identifier: 'empty', payload: {} })));
  await queue.release();
  const start = performance.now();
  await runOnce({ ...options, concurrency: CONCURRENCY, taskList: { empty() {} } });
  const rate = EMPTY_JOBS / ((performance.now() - start) / 1000);
  await client.query(`DROP SCHEMA ${options.schema} CASCADE`);
  return rate;
}

function newHome(store) {
  const home = fs.mkdtempSync(path.join(scratch, 'home-'));
  fs.writeFileSync(path.join(home, 'config.json'), JSON.stringify({ store }));
  return home;
}

/** The runs are all queued first, and timed by their own events, from the first start to the last end. */
async function runsThrough(workerCount, bash) {
  const schema = `bench_${process.pid}`;
  const before = await schemas();
  await client.query(`CREATE SCHEMA ${schema}`);
  const url = new URL(database);
  url.searchParams.set('options', `-c search_path=${schema}`);

  const home = newHome(url.href);
  fs.mkdirSync(path.join(home, 'workflows'));
  fs.writeFileSync(
    path.join(home, 'workflows/timed.yaml'),
    JSON.stringify({ name: 'timed', description: 'Timed', nodes: [{ id: 'a', bash }] }),
  );
  const server = await startServer(home);
  for (let count = 0; count < RUNS; count++) await server.call('run_workflow', { name: 'timed', on_worker: true });
  await server.close();

  const workers = Array.from({ length: workerCount }, () => {
    const own = newHome(url.href);
    const env = { PATH: process.env.PATH, HOME: own, TARMAC_HOME: own };
    return spawn(process.execPath, [BIN, 'worker', '--concurrency', String(CONCURRENCY)], {
      env,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  });
  const times = async (type) =>
    (await client.query(`SELECT at FROM ${schema}.workflow_events WHERE type = $1`, [type])).rows.map(({ at }) =>
      Date.parse(at),
    );
  while ((await times('workflow_completed')).length < RUNS) await sleep(500);
  const seconds =
    (Math.max(...(await times('workflow_completed'))) - Math.min(...(await times('workflow_started')))) / 1000;

  await Promise.all(workers.map((worker) => worker.kill() && once(worker, 'exit')));
  const made = (await schemas()).filter(
    (name) => !before.includes(name) && (name === schema || name.startsWith('tarmac_jobs_')),
  );
  await client.query(`DROP SCHEMA ${made.join(', ')} CASCADE`);
  return RUNS / seconds;
}

const baseline = await emptyJobs();
console.log(`Empty jobs, ${CONCURRENCY} at a time: ${baseline.toFixed(0)} a second\n`);
console.log(
  '| Runs | One worker, a second | Empty jobs for one run | Two workers, a second | Gain |\n|---|--:|--:|--:|--:|',
);
for (const [name, bash] of Object.entries(WORKLOADS)) {
  const [one, two] = [await runsThrough(1, bash), await runsThrough(2, bash)];
  console.log(
    `| ${name} | ${one.toFixed(1)} | ${(baseline / one).toFixed(0)} | ${two.toFixed(1)} | ${(two / one).toFixed(2)} |`,
  );
}
await client.end();
fs.rmSync(scratch, { recursive: true });
