import { expect, onTestFinished, test, vi } from 'vitest';
import { createSqliteStore } from '../../src/main/library.ts';
import { StoreWatcher } from '../../src/main/runs/store-watcher.ts';
import { flow, workflowBox } from '../support/workflows.ts';

test('at rest it looks twice a minute, and a change by another wakes it with no timer', async () => {
  const { home, repo, env } = workflowBox();
  const [store, other] = [await createSqliteStore(home.path('runs.db')), await createSqliteStore(home.path('runs.db'))];
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const watcher = new StoreWatcher(store as never, { store } as never);
  onTestFinished(async () => {
    vi.useRealTimers();
    await watcher.stop();
    await Promise.all([store.close(), other.close()]);
  });
  const looks: boolean[] = [];
  watcher.subscribe((changed) => looks.push(changed));
  async function untilAsleep() {
    while (vi.getTimerCount() === 0) await new Promise(setImmediate);
  }
  async function looksIn(ms: number) {
    looks.length = 0;
    for (let passed = 0; passed < ms; passed += 1000) await untilAsleep().then(() => vi.advanceTimersByTimeAsync(1000));
    return [...looks];
  }

  await looksIn(60_000);
  expect(await looksIn(60_000)).toEqual([false, false]);

  const woken = new Promise((resolve) => watcher.subscribe(resolve));
  await other.createWorkflowRun(flow([{ id: 'a', bash: 'true' }]), { cwd: repo.root }, { env });
  expect(await woken).toBe(true);
  // While a run waits to start, a crash or a freed place must be noticed soon.
  await looksIn(10_000);
  expect(await looksIn(10_000)).toHaveLength(5);
});
