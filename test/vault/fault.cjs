// Preloaded into `tarmac`: at its Nth change to the disk, the process is killed or the disk is full.
const fs = require('node:fs');

const [fault, position] = process.env.FAULT.split(':');
const CHANGES = ['writeFileSync', 'fsyncSync', 'renameSync', 'unlinkSync'];
let left = Number(position);

for (const name of CHANGES) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (String(args[0]).endsWith('calls.jsonl') || --left !== 0) return real(...args);
    fs.writeSync(2, 'fault injected\n');
    if (name === 'writeFileSync') real(args[0], args[1].slice(0, args[1].length / 2), args[2]);
    if (fault === 'kill') process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
  };
}
