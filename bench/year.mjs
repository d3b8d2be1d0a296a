// The built app after a year of use: what its calls cost, its longest stalls, its memory, and how it rests.
// The yardstick is a scan from the same run: reading every report once, with no parsing.
// Exits 1 if a figure misses its target. Linux only. With TARMAC_TEST_POSTGRES it also rests on Postgres.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeYear, PROJECT } from './make-year.mjs';
import { fastest, openDatabase, scan, serve } from './measure.mjs';
import { serveWithProbe } from './stall-meter.mjs';

const YEAR = { runs: 5000, worktrees: 300 };
const EARLY = { runs: 500, worktrees: 30 };
const MAX_STALL_MS = 100;
const ROUNDS = 9;
const LOCK_MS = 6000;
const REST = { settleMs: 40_000, countMs: 30_000 };
const BRIEF = ['get_brief', { kind: 'project', project: PROJECT }];

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-bench-')));
const misses = [];
const rows = {};
const round = (number, digits = 1) => Number(number.toFixed(digits));
const statusOf = (pid, field) =>
  Number(fs.readFileSync(`/proc/${pid}/status`, 'utf8').match(`\n${field}:\\s+(\\d+)`)[1]);

function check(name, figure, target, unit) {
  if (!(figure <= target)) misses.push(name);
  return `${name}: ${round(figure, 2)} ${unit} (target ${target})`;
}

async function made(name, size) {
  const home = path.join(scratch, name);
  await makeYear(home, size);
  // Files as fresh as these are not yet trusted to a cache.
  await sleep(2500);
  return home;
}

/** Adds a row: the least time of `rounds`, and the longest stall in any of them. */
async function measure(app, name, work, { rounds = 1, target } = {}) {
  await app.readStalls();
  const ms = await fastest(rounds, work);
  const { stallMs } = await app.readStalls();
  if (target) check(name, ms, target);
  check(`${name}, its stall`, stallMs, MAX_STALL_MS);
  rows[name] = { ms: round(ms), scans: round(ms / scanMs, 2), target: target ?? '', 'stall, ms': round(stallMs) };
}

async function toItsEnd({ call }, name) {
  const { runId } = await call('run_workflow', { name });
  const { status, error } = await call('get_run', { run_id: runId, wait_seconds: 50 });
  if (status !== 'completed') throw new Error(`${name} is ${status}: ${error}`);
}

/** The slowest answer about the lists while another process keeps the store from being written. */
async function whileLocked(app, home) {
  const other = openDatabase(path.join(home, 'workflows.db')).exec('BEGIN IMMEDIATE');
  const waiting = toItsEnd(app, 'quiet');
  let slowest = 0;
  for (const end = performance.now() + LOCK_MS; performance.now() < end; await sleep(20))
    slowest = Math.max(slowest, await fastest(1, () => app.call('list_inbox')));
  other.close();
  await waiting;
  return slowest;
}

/** A thread that goes to sleep makes a voluntary switch, so those count its wake-ups. */
async function wakeUpsPerSecond(home) {
  const { pid, close } = await serve(home);
  await sleep(REST.settleMs);
  const before = statusOf(pid, 'voluntary_ctxt_switches');
  await sleep(REST.countMs);
  const wakeUps = statusOf(pid, 'voluntary_ctxt_switches') - before;
  await close();
  return wakeUps / (REST.countMs / 1000);
}

function onPostgres(home, url) {
  const other = path.join(scratch, 'postgres');
  const config = JSON.parse(fs.readFileSync(path.join(home, 'config.json'), 'utf8'));
  fs.mkdirSync(other);
  fs.writeFileSync(path.join(other, 'config.json'), JSON.stringify({ ...config, store: url }));
  return other;
}

const [home, earlyHome] = [await made('year', YEAR), await made('early', EARLY)];
const scanMs = await fastest(ROUNDS, () => scan(path.join(home, 'vault/docs/execution_system/briefs')));
const WORKFLOWS = {
  quiet: [{ id: 'only', bash: 'true' }],
  loud: [
    { id: 'print', bash: "yes 'The “quick” brown fox jumps over the lazy dog' | head -c 30000000" },
    { id: 'read', depends_on: ['print'], bash: 'printf %s $print.output | wc -c' },
  ],
};
fs.mkdirSync(path.join(home, 'workflows'));
for (const [name, nodes] of Object.entries(WORKFLOWS))
  fs.writeFileSync(path.join(home, `workflows/${name}.yaml`), JSON.stringify({ name, description: name, nodes }));

const lines = [];
const [app, early] = [await serveWithProbe(home), await serveWithProbe(earlyHome)];
try {
  const calling = (name, input) => () => app.call(name, input);
  await measure(app, 'The first brief', calling(...BRIEF));
  await measure(app, 'The first list_worktrees, with no cache', calling('list_worktrees'));
  const { total } = await app.call('list_worktrees');
  if (total !== YEAR.worktrees) throw new Error(`${total} worktrees are listed`);
  await measure(app, "A project's brief", calling(...BRIEF), { rounds: ROUNDS, target: 100 });
  await measure(app, 'list_worktrees, nothing changed', calling('list_worktrees'), { rounds: ROUNDS, target: 300 });
  await measure(app, 'list_runs, 200 runs', calling('list_runs', { limit: 200 }), { rounds: ROUNDS, target: 30 });
  await measure(app, "list_runs, one project's", calling('list_runs', { project: PROJECT }), { rounds: ROUNDS });
  await measure(app, 'get_today', calling('get_today'), { rounds: ROUNDS });
  await measure(app, 'The weekly brief', calling('get_brief', { kind: 'weekly' }), { rounds: ROUNDS });
  await measure(app, 'list_briefs', calling('list_briefs'), { rounds: ROUNDS });

  const briefMs = [Infinity, Infinity];
  for (let count = 0; count < 3 * ROUNDS; count++)
    for (const [index, one] of [app, early].entries())
      briefMs[index] = Math.min(briefMs[index], await fastest(1, () => one.call(...BRIEF)));
  lines.push(check("A project's brief", briefMs[0] / briefMs[1], 2, `times its cost at ${EARLY.runs} runs`));
  lines.push(check('Peak memory in those calls', statusOf(app.pid, 'VmHWM') / 1024, 250, 'MB'));

  await measure(app, 'A node that prints 30 MB, and one that reads it', () => toItsEnd(app, 'loud'));
  let slowest;
  await measure(app, 'A run while the write lock is held for 6 s', async () => {
    slowest = await whileLocked(app, home);
  });
  lines.push(check('The slowest answer while the lock was held', slowest, MAX_STALL_MS, 'ms'));
} finally {
  await Promise.all([app.close(), early.close()]);
}

const { TARMAC_TEST_POSTGRES } = process.env;
const resting = { SQLite: home, ...(TARMAC_TEST_POSTGRES && { Postgres: onPostgres(home, TARMAC_TEST_POSTGRES) }) };
await Promise.all(
  Object.entries(resting).map(async ([store, one]) =>
    lines.push(check(`At rest on ${store}`, await wakeUpsPerSecond(one), 1, 'wake-ups a second')),
  ),
);

const cleaner = await serveWithProbe(home);
try {
  const sizes = [];
  const weigh = async () => sizes.push(await cleaner.call('get_disk_usage'));
  await measure(cleaner, 'get_disk_usage', weigh);
  await measure(cleaner, 'Cleaning up all but a week', () => cleaner.call('clean_up_runs'));
  await weigh();
  const inWords = ({ runs, bytes }) =>
    `${runs} runs, ${Object.entries(bytes).map(([part, size]) => ` ${part} ${round(size / 2 ** 20)} MB`)}`;
  lines.push(`Before the cleanup: ${inWords(sizes[0])}`, `After it: ${inWords(sizes[1])}`);
} finally {
  await cleaner.close();
  fs.rmSync(scratch, { recursive: true });
}

console.log(`${YEAR.runs} runs and ${YEAR.worktrees} worktrees. A scan takes ${round(scanMs)} ms.`);
console.table(rows);
console.log(
  [...lines, misses.length > 0 ? `Short: ${misses.join('; ')}` : 'Every figure is within its target.'].join('\n'),
);
process.exitCode = misses.length > 0 ? 1 : 0;
