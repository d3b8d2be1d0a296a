import { expect, test } from 'vitest';
import { scratchPostgres } from '../support/needs.ts';
import { workflowBox } from '../support/workflows.ts';
import { laptop, startWorker } from '../workers/support.ts';
import { repositoryBox } from '../worktrees/support.ts';

test('200 runs over three workers each run once', { timeout: 400_000 }, async (context) => {
  const url = await scratchPostgres(context);
  const box = await laptop(url);
  box.save([{ id: 'a', bash: `echo $WORKFLOW_ID $TARMAC_HOME >> ${box.root.path('ran')}; sleep 0.05` }]);
  const workers = [workflowBox(), workflowBox(), workflowBox()];
  await Promise.all(workers.map((worker) => startWorker(worker, url)));
  const mcp = await box.mcp();
  const ids: string[] = [];
  for (let count = 0; count < 200; count++)
    ids.push((await mcp.json('run_workflow', { name: 'flow', on_worker: true })).runId);

  await expect
    .poll(async () => (await box.store.list({ statuses: ['completed'] })).length, { timeout: 300_000 })
    .toBe(200);
  const lines = box.root
    .read('ran')
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
  expect(lines.map(([id]) => id).sort()).toEqual(ids.sort());
  expect(new Set(lines.map(([, home]) => home))).toEqual(new Set(workers.map(({ home }) => home.root)));
});

test('huge files and floods of files are listed without their diffs, which can be asked for one at a time', {
  timeout: 600_000,
}, async () => {
  const box = repositoryBox();
  const flood =
    'seq 60000 > long; seq 1000000 > longer; head -c 21M /dev/zero > huge; mkdir many; cd many; seq 3100 | xargs touch';
  const { runId } = await box.work([flood]);
  const changes = async (more = {}) => (await box.call('get_run_changes', { run_id: runId, ...more })).changes;
  const all = await changes();
  expect([all.fileCount, all.files.length, all.additions]).toEqual([3103, 3000, 1_060_000]);
  expect([
    all.files.find(({ path }) => path === 'long').omitted,
    all.files.filter(({ patch }) => patch).length,
  ]).toEqual(['on_request', 298]);
  expect((await changes({ path: 'long' })).files[0].patch).toMatch(/\+60000\n$/);
  for (const path of ['longer', 'huge'])
    expect((await changes({ path })).files).toMatchObject([{ omitted: 'too_large' }]);
});
