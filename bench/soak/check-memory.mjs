// The memory of the processes that are not killed, each time just after a full collection.
import { setTimeout as sleep } from 'node:timers/promises';
import { linesOf } from './home.mjs';

const SAMPLES = 150;
const MB = 2 ** 20;
/** How far each may rise. Resident memory gets more room, since the allocator keeps pages that are free. */
const MEASURES = [
  { key: 'heap', name: 'heap', unit: MB, suffix: ' MB', room: 3 },
  { key: 'rss', name: 'resident', unit: MB, suffix: ' MB', room: 30 },
  { key: 'files', name: 'open files', unit: 1, suffix: '', room: 10 },
];

export async function sampleMemory({ processes }, duration, signal) {
  while (await sleep(duration / SAMPLES, true, { signal }).catch(() => false))
    for (const child of processes.steady.values()) child.kill('SIGUSR2');
}

/** Its life in fifths: two are warm-up, and the least of the third is held against the least of the last. */
export function checkMemory({ home, processes }) {
  const all = linesOf(home.at('memory.jsonl')).map((line) => JSON.parse(line));
  const [faults, notes] = [[], []];
  for (const name of ['app', 'lone client']) {
    const samples = all.filter(({ pid }) => pid === processes.steady.get(name)?.pid);
    const fifth = Math.floor(samples.length / 5);
    if (fifth === 0) {
      faults.push(`The ${name} did not live long enough to be judged`);
      continue;
    }
    const parts = [samples.slice(2 * fifth, 3 * fifth), samples.slice(-fifth)];
    const figures = MEASURES.map(({ key, name: measure, unit, suffix, room }) => {
      const [early, late] = parts.map((part) => Math.min(...part.map((sample) => sample[key])) / unit);
      if (late - early > room) faults.push(`The ${name}: ${measure} rose by over ${room}${suffix}`);
      return `${measure} ${Number(early.toFixed(1))} → ${Number(late.toFixed(1))}${suffix}`;
    });
    const minutes = (samples.at(-1).at - samples[0].at) / 60_000;
    notes.push(`The ${name}, over ${minutes.toFixed(1)} min: ${figures.join(', ')}`);
  }
  return { faults, notes };
}
