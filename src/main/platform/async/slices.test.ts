import { afterEach, expect, test, vi } from 'vitest';
import { mapInSlices, runInSlices, runWithoutPause, type Sliceable } from './slices.ts';

afterEach(() => vi.restoreAllMocks());

/** Work of 4 ms an item on a clock of its own, which notes the turn of the event loop that each item was done in. */
async function slowWork() {
  await new Promise(setImmediate);
  let [now, turn] = [0, 0];
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const count = () => void (++turn < 100 && setImmediate(count));
  setImmediate(count);
  return () => {
    now += 4;
    return turn;
  };
}

const mostInOneTurn = (turns: number[]) => Math.max(...turns.map((turn) => turns.filter((one) => one === turn).length));

test('jobs that run side by side share each slice', async () => {
  const work = await slowWork();
  const turns = await Promise.all([mapInSlices(Array(9), work), mapInSlices(Array(9), work)]);
  expect(turns.flat()).toHaveLength(18);
  expect(mostInOneTurn(turns.flat())).toBe(3);
});

test('steps give the same result in slices as at once', async () => {
  const work = await slowWork();
  function* steps(): Sliceable<number[]> {
    const turns = [];
    for (let count = 0; count < 9; count++) yield void turns.push(work());
    return turns;
  }
  expect(mostInOneTurn(await runInSlices(steps()))).toBe(3);
  expect(mostInOneTurn(runWithoutPause(steps()))).toBe(9);
});
