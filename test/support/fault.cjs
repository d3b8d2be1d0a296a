// Preloaded into `tarmac`: at its Nth change to the disk, the process is killed or the disk is full.
// A change is a write to a file, a commit to the database, or a git command that writes.
const childProcess = require('node:child_process');
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');

const [fault, position] = process.env.FAULT.split(':');
// To be killed at a flush leaves the same as to be killed at the next change.
const FILE_CHANGES = ['writeFileSync', 'renameSync', 'unlinkSync', ...(fault === 'full' ? ['fsyncSync'] : [])];
const GIT_CHANGES = ['update-ref', 'worktree', 'checkout', 'reset', 'update-index', 'commit', 'merge', 'branch'];
let left = Number(position);
// Agents and scripts are not the subject.
delete process.env.NODE_OPTIONS;

function strike(code, message) {
  fs.writeSync(2, 'fault injected\n');
  if (fault === 'kill') process.kill(process.pid, 'SIGKILL');
  throw Object.assign(new Error(message), { code });
}

for (const name of FILE_CHANGES) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (String(args[0]).endsWith('calls.jsonl') || --left !== 0) return real(...args);
    if (name === 'writeFileSync') real(args[0], args[1].slice(0, args[1].length / 2), args[2]);
    return strike('ENOSPC', 'ENOSPC: no space left on device');
  };
}

const { spawn } = childProcess;
childProcess.spawn = (file, args, options) => {
  if (fault === 'kill' && path.basename(file) === 'git' && GIT_CHANGES.includes(args[0]) && --left === 0) strike();
  return spawn(file, args, options);
};

const load = Module._load;
Module._load = (request, ...rest) => {
  const loaded = load(request, ...rest);
  if (!request.startsWith('better-sqlite3')) return loaded;
  const statement = Object.getPrototypeOf(new loaded(':memory:').prepare('SELECT 1'));
  const { run } = statement;
  statement.run = function (...args) {
    if (this.source === 'COMMIT' && --left === 0) strike('SQLITE_FULL', 'database or disk is full');
    return run.apply(this, args);
  };
  return loaded;
};
