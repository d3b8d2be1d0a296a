// A hand-off whose vault cannot be written, or whose run gets there first.

import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { COMPLETED, LAPTOP, PROJECT, WAITING } from './support/hand-off.ts';
import { getRunService } from './support/run-service.ts';
import { boxWith, FIX, firstAction, handedOff, PERSON, settledIn, standing, started } from './support/settling.ts';
import { chain, GATE, type RepositoryBox, repositoryBox } from './worktrees/support.ts';

describe.for<[string, (box: RepositoryBox) => () => void, RegExp]>([
  ['moved', (box) => away(box.root.path('vault')), /vault.* does not exist.*tarmac init/],
  ['an empty mount point', (box) => away(box.root.path('vault/docs')), /execution_system does not exist/],
  ['read-only in its waiting list', (box) => readOnly(box.vault.path(WAITING)), /@waiting\.md.*read-only/],
])('a vault that is %s', ([, spoil, cause]) => {
  test('refuses a hand-off with the cause, and no run is left', async () => {
    const box = boxWith(FIX);
    const id = await started(box, firstAction);
    const mend = spoil(box);
    expect((await box.call('delegate_action', { id, workflow: 'flow' })).error).toMatch(cause);
    mend();
    expect([standing(box), (await box.call('list_runs')).runs]).toEqual([settledIn(LAPTOP, [], 0), []]);
  });

  test('is settled by the running app once it is mended', async () => {
    const box = boxWith(GATE, FIX);
    const { runId } = await handedOff(box);
    const mend = spoil(box);
    await box.connect();
    expect(await box.workflow('approve', runId)).toMatchObject({ code: 0, stderr: expect.stringMatching(cause) });
    expect((await box.workflow('status', runId)).settlingProblem).toMatch(cause);
    expect((await box.workflow('cleanup', '0')).deleted).toBe(0);
    mend();
    await expect.poll(() => standing(box)).toEqual(settledIn(COMPLETED, [LAPTOP]));
  });
});

test.for([PROJECT, COMPLETED, LAPTOP])('settling waits for a read-only %s, and names it', async (file) => {
  const box = boxWith(GATE, FIX);
  const { runId } = await handedOff(box);
  const mend = readOnly(box.vault.path(file));
  expect((await box.workflow('approve', runId)).stderr).toMatch(new RegExp(`will try again.*${file}.*read-only`));
  expect(standing(box).action).toHaveLength(1);
  mend();
  await started(box, async () => {});
  expect(standing(box)).toEqual(settledIn(COMPLETED, [LAPTOP]));
});

function away(folder: string) {
  fs.renameSync(folder, `${folder}-away`);
  return () => fs.renameSync(`${folder}-away`, folder);
}

function readOnly(file: string) {
  fs.chmodSync(file, 0o444);
  return () => fs.chmodSync(file, 0o644);
}

test('a recall that the run overtakes says that it came too late', async () => {
  const box = repositoryBox();
  box.save(chain(GATE));
  const { runId } = await handedOff(box);
  const recalled = started(box, async (core) => {
    const { engine } = await getRunService(core);
    const cancel = engine.cancel.bind(engine);
    vi.spyOn(engine, 'cancel').mockImplementationOnce((...args) =>
      box.workflow('approve', runId).then(() => cancel(...args)),
    );
    return core.call('recall_action', { id: await firstAction(core) }, PERSON);
  });
  await expect(recalled).rejects.toThrow(/Too late/);
  expect(standing(box).action).toEqual([COMPLETED]);
});
