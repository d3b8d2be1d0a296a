// Loaded into each `tarmac` of the soak. It notes its writes to the vault, reports its memory, and can die mid-edit.
const fs = require('node:fs');
const { now, tasksChanged } = require('./words.cjs');

const { SOAK, SOAK_DIES_AT } = process.env;
const { fsyncSync, renameSync, statSync } = fs;

const note = (name, entry) => fs.appendFileSync(`${SOAK}/${name}.jsonl`, `${JSON.stringify(entry)}\n`);
const isShared = (file) => /\/vault\/(00k|10k).*\.md$/.test(file);

/** The last look at each file. Waiting for the disk takes long enough to make a look stale. */
const looks = new Map();
fs.statSync = (file, options) => {
  if (isShared(file)) looks.set(file, now());
  return statSync(file, options);
};
fs.fsyncSync = (descriptor) => {
  looks.clear();
  fsyncSync(descriptor);
};

// A kill from outside would hardly ever fall between the two files of a move.
let moments = 0;
const mayDie = () => ++moments === Number(SOAK_DIES_AT) && process.kill(process.pid, 'SIGKILL');

fs.renameSync = (temp, file) => {
  if (!file.startsWith(`${SOAK}/vault/`)) return renameSync(temp, file);
  mayDie();
  const from = looks.get(file) ?? now();
  const versions = isShared(file) && [file, temp].map((name) => fs.openSync(name));
  renameSync(temp, file);
  const to = now();
  if (versions) {
    note('renames', { file, from, to, tasks: tasksChanged(...versions.map((one) => fs.readFileSync(one, 'utf8'))) });
    for (const one of versions) fs.closeSync(one);
  }
  mayDie();
};

process.on('SIGUSR2', () => {
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  const files = fs.readdirSync('/proc/self/fd').length;
  note('memory', { pid: process.pid, at: now(), heap: heapUsed + external, rss, files });
});
