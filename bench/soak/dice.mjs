import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

/** One actor's own stream of chance, so that its choices do not shift with another's. */
export function diceFor(seed, actor) {
  let throws = 0;
  const next = () => createHash('sha256').update(`${seed} ${actor} ${throws++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  return {
    between,
    chance: (share) => next() < share,
    pick: (items) => items[between(0, items.length - 1)],
    /** Waits that many milliseconds, and gives whether to go on. */
    pause: (least, most, signal) => sleep(between(least, most), true, { signal }).catch(() => false),
  };
}
