// Times the built `tarmac workflow run`, each figure beside a baseline taken in the same run.
// Exits 1 if a figure misses its target. Use it on a quiet machine.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

// Not from measure.mjs: what that loads would slow each fork of this process, and so flatter the ratios.
const BIN = path.resolve(import.meta.dirname, '../bin/tarmac.cjs');
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-bench-'));
const inHome = (name) => path.join(home, name);
const env = { PATH: process.env.PATH, HOME: home, TARMAC_HOME: home };

async function timed(command, args, times = 1) {
  const start = performance.now();
  for (let count = 0; count < times; count++) {
    const child = spawn(command, args, { cwd: home, env, stdio: ['ignore', 'pipe', 'inherit'] });
    child.stdout.resume();
    const [code] = await once(child, 'close');
    if (code !== 0) throw new Error(`${command} exited with ${code}`);
  }
  return (performance.now() - start) / times;
}

function run(nodes) {
  fs.mkdirSync(inHome('workflows'), { recursive: true });
  fs.writeFileSync(inHome('workflows/timed.yaml'), JSON.stringify({ name: 'timed', description: 'Timed', nodes }));
  return timed(process.execPath, [BIN, 'workflow', 'run', 'timed']);
}

/** From the start of parallel chains to their end, without start-up. The last node also notes the memory in use. */
async function span(...chains) {
  const nodes = chains.map((scripts, chain) =>
    scripts.map((bash, step) => ({
      id: `n${chain}-${step}`,
      bash,
      depends_on: [step ? `n${chain}-${step - 1}` : 'first'],
    })),
  );
  const last = {
    id: 'last',
    bash: ': > last; ps -o rss= -p $PPID > memory',
    depends_on: nodes.map((chain) => chain.at(-1).id),
  };
  await run([{ id: 'first', bash: ': > first' }, ...nodes.flat(), last]);
  return fs.statSync(inHome('last')).mtimeMs - fs.statSync(inHome('first')).mtimeMs;
}

function report(name, figure, target) {
  if (figure > target) process.exitCode = 1;
  console.log(
    `${name.padEnd(52)}${figure.toFixed(2).padStart(7)}  target ${target}${figure > target ? ', missed' : ''}`,
  );
}

/** The least of each over alternating rounds: noise only ever adds. */
async function compare(name, rounds, measure, baseline, target) {
  let [ours, theirs] = [Infinity, Infinity];
  for (let round = 0; round < rounds; round++) {
    theirs = Math.min(theirs, await baseline());
    ours = Math.min(ours, await measure());
  }
  report(`${name} (${theirs.toFixed(1)} ms)`, ours / theirs, target);
}

const emptyNode = () => timed(process.execPath, ['-e', '0']);
const bareSpawn = () => timed('bash', ['-c', 'true'], 100);
const chainOf = (length) => async () => (await span(Array(length - 1).fill('true'))) / length;
const passing = (megabytes) => () => span([`head -c ${megabytes}000000 /dev/zero | tr '\\0' x`, 'v=$n0-0.output']);
const [SLOW, QUICK] = ['sleep 1', 'sleep 0.1'];

try {
  await compare('a run of one node / empty Node', 9, () => run([{ id: 'a', bash: 'true' }]), emptyNode, 6);
  await compare('a node in a chain of 100 / bare spawn', 7, chainOf(100), bareSpawn, 1.5);
  await compare('a node in a chain of 1,000 / bare spawn', 3, chainOf(1000), bareSpawn, 1.5);
  report('MB in use at the end of a chain of 1,000', Number(fs.readFileSync(inHome('memory'), 'utf8')) / 1024, 150);
  const uneven = () => span([SLOW, QUICK, SLOW, QUICK], [QUICK, SLOW, QUICK, SLOW]);
  await compare('two uneven chains / critical path', 2, uneven, () => 2200, 1.05);
  // Ten times the size, with room for noise. Quadratic work would give 100.
  await compare('passing on 30 MB / passing on 3 MB', 3, passing(30), passing(3), 15);
} finally {
  fs.rmSync(home, { recursive: true, force: true });
}
