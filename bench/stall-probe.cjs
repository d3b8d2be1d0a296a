// Preloaded into a process (`node --require`), it finds the longest stall of the event loop: the most CPU time that
// the main thread used between two ticks of a timer. Other processes on the same cores do not add to that.
// bench/stall-meter.mjs reads it.
const fs = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const TICK_MS = 2;

/** Linux counts each thread's time on a CPU, in ns. Elsewhere the wall clock has to do, which can only show more. */
function threadClock() {
  if (process.platform !== 'linux') return () => performance.now();
  const descriptor = fs.openSync('/proc/thread-self/schedstat', 'r');
  const buffer = Buffer.alloc(64);
  return () => Number.parseInt(buffer.toString('latin1', 0, fs.readSync(descriptor, buffer, 0, 64, 0)), 10) / 1e6;
}

// A child that the app forks inherits `--require`, and its channel is the app's own.
if (isMainThread && process.send && process.env.TARMAC_STALL_PROBE) {
  delete process.env.TARMAC_STALL_PROBE;
  const now = threadClock();
  let [start, last, longest] = [now(), now(), 0];
  const tick = () => {
    const time = now();
    longest = Math.max(longest, time - last);
    last = time;
  };
  setInterval(tick, TICK_MS).unref();
  process.on('message', () => {
    tick();
    process.send({ stallMs: longest, cpuMs: last - start });
    [start, longest] = [last, 0];
  });
  process.channel.unref();
}
