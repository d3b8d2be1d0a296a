// Times the built `tarmac mcp` on a vault of the usual size and on one ten times as large.
// Each time is set beside a "scan" taken in the same run: reading every file once, with no parsing.
// Exits 1 if a figure misses its target. Use it on a quiet machine.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { makeVault, projectFilename, projectTitle } from './make-vault.mjs';
import { fastest, scan, startServer } from './measure.mjs';

const USUAL = { projects: 2000, actions: 10_000 };
const GROWTH = 10;
// Past the processor's caches even a bare scan grows faster than its input.
const MOST_TIME_GROWTH = 1.5 * GROWTH;
const MOST_MB = 150;
const ROUNDS = 15;

const project = projectFilename(0);

/** Each tool with its arguments, and the most scans that it may take at the usual size. */
const CALLS = [
  ['list_actions', { filter_project: project }, 0.2],
  ['search_actions', { query: 'no such words' }, 0.1],
  ['search_projects', { query: 'no such words' }, 0.25],
  ['list_active_projects', {}, 0.2],
  ['audit_orphan_projects', {}, 0.2],
  ['get_project', { title: projectTitle(0) }],
  ['list_completed_actions', {}],
  ['add_action', (round) => ({ text: `Errand ${round}`, context: '@phone', project }), 0.15],
  ['complete_action', { file_path: 'contexts/@phone.md', line_number: 5 }],
];

/** The peak where the system keeps it, and otherwise the size now. */
function residentKilobytes(pid) {
  if (process.platform === 'linux') return Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`))[1]);
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)]));
}

async function measure(factor) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-bench-'));
  const root = path.join(home, 'vault');
  const servers = [];
  try {
    const config = makeVault(root, { projects: USUAL.projects * factor, actions: USUAL.actions * factor });
    fs.writeFileSync(path.join(home, 'config.json'), JSON.stringify(config));
    const times = { scan: await fastest(7, () => scan(root)) };
    times['start to first answer'] = await fastest(3, async () => {
      servers.push(await startServer(home));
      await servers.at(-1).call('list_active_projects', {});
    });
    const server = servers.at(-1);
    for (const [name, input] of CALLS) {
      times[name] = await fastest(ROUNDS, (round) =>
        server.call(name, typeof input === 'function' ? input(round) : input),
      );
    }
    return { times, megabytes: residentKilobytes(server.pid) / 1024 };
  } finally {
    await Promise.all(servers.map((server) => server.close()));
    fs.rmSync(home, { recursive: true });
  }
}

const [usual, large] = [await measure(1), await measure(GROWTH)];
const misses = [];
const check = (what, figure, most = Infinity) =>
  figure > most && misses.push(`${what}: ${figure.toFixed(2)} > ${most}`);
const rounded = (figure, digits) => Number(figure.toFixed(digits));

const rows = Object.entries(usual.times).map(([name, ms]) => {
  const target = CALLS.find(([tool]) => tool === name)?.[2];
  const [scans, growth] = [ms / usual.times.scan, large.times[name] / ms];
  check(`${name}, scans`, scans, target);
  check(`${name}, growth`, growth, MOST_TIME_GROWTH);
  const row = { ms: rounded(ms, 1), scans: rounded(scans, 2), ...(target && { target }) };
  return [name, { ...row, [`ms at ${GROWTH}x`]: rounded(large.times[name], 1), growth: rounded(growth, 1) }];
});
console.table(Object.fromEntries(rows));

console.log(`Memory: ${usual.megabytes.toFixed(0)} MB, and ${large.megabytes.toFixed(0)} MB at ${GROWTH}x`);
check('memory, MB', usual.megabytes, MOST_MB);
check('memory, growth', large.megabytes / usual.megabytes, GROWTH);
console.log(misses.length > 0 ? `Short of its target:\n${misses.join('\n')}` : 'Every figure is within its target.');
process.exitCode = misses.length > 0 ? 1 : 0;
