// Uses the built command hard on a throwaway home, kills it at random, and then checks that nothing was lost.
//   node bench/soak.mjs [--minutes 10] [--seed 1]
// The seed fixes each actor's dice, and the timing stays the machine's. Needs Linux, for /proc. Exits 1 on a fault.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { createSqliteStore } from 'tarmac';
import { keepAppUp } from './soak/app.mjs';
import { checkCleanup, checkLeftovers, checkLocks } from './soak/check-leftovers.mjs';
import { checkMemory, sampleMemory } from './soak/check-memory.mjs';
import { checkHandOffs, checkNodes, readRuns } from './soak/check-runs.mjs';
import { checkWrites } from './soak/check-writes.mjs';
import { client } from './soak/client.mjs';
import { commands } from './soak/commands.mjs';
import { editor } from './soak/editor.mjs';
import { createHome } from './soak/home.mjs';
import { Ledger } from './soak/ledger.mjs';
import { atRest, personInApp, personInTerminal } from './soak/person.mjs';
import { killer, Processes } from './soak/processes.mjs';

/** The app is killed during this share of the time, and then lives on so that its memory can be followed. */
const STORMY_SHARE = 0.5;
const MOST_SHOWN = 10;

function report(name, { faults, notes = [] }) {
  console.log(`${faults.length > 0 ? '✗' : '✓'} ${name}`);
  for (const note of notes) console.log(`    ${note}`);
  for (const fault of faults.slice(0, MOST_SHOWN)) console.log(`  ! ${fault}`);
  if (faults.length > MOST_SHOWN) console.log(`  ! and ${faults.length - MOST_SHOWN} more`);
  if (faults.length > 0) process.exitCode = 1;
}

const { values } = parseArgs({
  options: { minutes: { type: 'string', default: '10' }, seed: { type: 'string', default: '1' } },
});
const duration = Number(values.minutes) * 60_000;
if (!(duration > 0)) throw new Error(`--minutes must be a number above 0, not '${values.minutes}'`);

const home = createHome();
const store = await createSqliteStore(home.at('home/workflows.db'));
const ledger = new Ledger();
const processes = new Processes(home, ledger, values.seed);
const ends = { storm: new AbortController(), work: new AbortController(), all: new AbortController() };
/** What every actor works with. The store is only read, and `app` is set while one is up. */
const soak = { seed: values.seed, home, store, ledger, processes, app: undefined };
const failed = (error) => ledger.surprises.push(`An actor failed: ${error.stack}`);
const act = (actors) => Promise.all(actors.map((actor) => actor.catch(failed)));

process.on('exit', (code) => {
  processes.stopAll();
  fs.rmSync(home.flag);
  if (code === 0) fs.rmSync(home.root, { recursive: true });
  else console.log(`The files are kept in ${home.root}`);
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

console.log(`Soaking for ${values.minutes} min with seed ${values.seed}, in ${home.root}`);
const staying = act([keepAppUp(soak, ends.storm.signal, ends.all.signal), personInApp(soak, ends.all.signal)]);
const working = act([
  editor(soak, ends.work.signal),
  client(soak, 'client 1', ends.work.signal),
  client(soak, 'client 2', ends.work.signal),
  client(soak, 'lone client', ends.work.signal, { isLone: true }),
  commands(soak, ends.work.signal),
  personInTerminal(soak, ends.work.signal),
  killer(soak, ends.work.signal),
  sampleMemory(soak, duration, ends.work.signal),
]);
await sleep(duration * STORMY_SHARE);
ends.storm.abort();
await sleep(duration * (1 - STORMY_SHARE));
ends.work.abort();
await working;

await atRest(soak).catch(failed);
const locks = await checkLocks(soak);
ends.all.abort();
await staying;

const runs = await readRuns(store);
await store.close();
report('No acknowledged write is lost or doubled', checkWrites(soak, runs));
report('No node completed twice', checkNodes(soak, runs));
report('Each hand-off has one report and one tick', checkHandOffs(soak, runs));
report('No lock is held', locks);
report('No stray process or temporary file', await checkLeftovers(soak));
report('Memory is flat', checkMemory(soak));
report('No crash or unforeseen error', { faults: ledger.surprises, notes: [`kill -9: ${ledger.tally('killed')}`] });
// After a fault, the runs are kept as evidence.
if (!process.exitCode) report('Cleanup leaves nothing of the runs', checkCleanup(soak));
