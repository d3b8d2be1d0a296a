// Times the briefs through the built `tarmac mcp`, on a vault of the usual size and on one ten times as large.
// Each is set beside a "scan" from the same rounds: reading every file once, with no parsing.
// `tarmac today` is timed as a new process. Exits 1 if it or the daily brief misses its target. Use it on a quiet machine.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { makeVault, projectTitle } from './make-vault.mjs';
import { BIN, fastest, scan, startServer } from './measure.mjs';

const USUAL = { projects: 2000, actions: 10_000 };
const GROWTH = 10;
const ROUNDS = 15;
const MAX_SCANS = { daily: 1, 'tarmac today': 4 };

const BRIEFS = [{ kind: 'daily' }, { kind: 'weekly' }, { kind: 'project', project: projectTitle(0) }];

/** Gives every section of the daily brief something to cut: one open action in 25 is late, due or back today. */
function addDates(root) {
  const lists = path.join(root, 'docs/execution_system/00k-next-actions');
  const day = (offset) => new Date(Date.now() + offset * 86_400_000).toLocaleDateString('sv-SE');
  let count = 0;
  const dated = (line) => (count++ % 5 ? line : `${line} ${count % 3 ? 'due' : 'defer'}:${day((count % 41) - 7)}`);
  for (const name of fs.readdirSync(lists, { recursive: true }).filter((file) => file.endsWith('.md'))) {
    const file = path.join(lists, name);
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/^- \[ \].*/gm, dated));
  }
}

async function measure(factor) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-bench-'));
  const root = path.join(home, 'vault');
  const config = makeVault(root, { projects: USUAL.projects * factor, actions: USUAL.actions * factor });
  fs.writeFileSync(path.join(home, 'config.json'), JSON.stringify(config));
  addDates(root);
  const server = await startServer(home);
  try {
    const work = [
      ['scan', () => scan(root)],
      ...BRIEFS.map((input) => [input.kind, () => server.call('get_brief', input)]),
      [
        'tarmac today',
        () => execFileSync(process.execPath, [BIN, 'today'], { env: { HOME: home, TARMAC_HOME: home } }),
      ],
    ];
    const times = { 'daily, first call': await fastest(1, work[1][1]) };
    for (let round = 0; round < ROUNDS; round++)
      for (const [name, once] of work) times[name] = Math.min(times[name] ?? Infinity, await fastest(1, once));
    return times;
  } finally {
    await server.close();
    fs.rmSync(home, { recursive: true });
  }
}

const [usual, large] = [await measure(1), await measure(GROWTH)];
const row = (name) => ({
  ms: Number(usual[name].toFixed(1)),
  scans: Number((usual[name] / usual.scan).toFixed(2)),
  [`ms at ${GROWTH}x`]: Number(large[name].toFixed(0)),
  growth: Number((large[name] / usual[name]).toFixed(1)),
});
console.table(Object.fromEntries(Object.keys(usual).map((name) => [name, row(name)])));

for (const [name, target] of Object.entries(MAX_SCANS)) {
  const isWithin = usual[name] <= target * usual.scan;
  console.log(`${name}: ${isWithin ? 'within' : 'short of'} its target of ${target} times a scan.`);
  if (!isWithin) process.exitCode = 1;
}
