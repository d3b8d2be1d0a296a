// The tests make, flush and remove hundreds of thousands of files, which is quicker in memory where there is room.
import fs from 'node:fs';

const MEMORY = '/dev/shm';
const MIN_FREE_BYTES = 8 * 2 ** 30;

function isUsable() {
  if (process.platform !== 'linux' || !fs.existsSync(MEMORY)) return false;
  const { bavail, bsize } = fs.statfsSync(MEMORY);
  const mounts = fs.readFileSync('/proc/mounts', 'utf8').split('\n');
  // Tests write scripts and run them.
  const forbidsPrograms = mounts.findLast((line) => line.split(' ')[1] === MEMORY)?.includes('noexec');
  return bavail * bsize >= MIN_FREE_BYTES && !forbidsPrograms;
}

export default function setUp() {
  if (process.env.TMPDIR || !isUsable()) return;
  const scratch = fs.mkdtempSync(`${MEMORY}/tarmac-`);
  // Some tests run as another user.
  fs.chmodSync(scratch, 0o1777);
  process.env.TMPDIR = scratch;
  return () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
