import fs from 'node:fs';
import { expect, test } from 'vitest';
import { repositoryBox } from './support.ts';

test('a log is read by ranges that split no character, and a file only from within the run', async () => {
  const box = repositoryBox();
  const { runId: run_id } = await box.work(['printf abc >"$ARTIFACTS_DIR/a.txt"']);
  const log = `a${'€'.repeat(500_000)}`;
  box.home.write({ [`logs/runs/${run_id}/step0.log`]: log });
  const read = async (from: number) =>
    (await box.call('read_run_logs', { run_id, logs: [{ node_id: 'step0', from }] })).logs[0];
  const first = await read(0);
  expect(first.to).toBeLessThan(first.size);
  expect(first.text + (await read(first.to)).text).toBe(log);

  fs.symlinkSync(box.repo.path('login.txt'), box.home.path(`artifacts/${run_id}/link`));
  expect((await box.call('list_run_files', { run_id })).files).toMatchObject([{ name: 'a.txt', size: 3 }]);
  const file = (name: string) => box.call('read_run_file', { run_id, place: 'artifacts', name });
  expect(await file('a.txt')).toEqual({ text: 'abc', cut: false });
  for (const name of ['link', '../../config.json'])
    expect(await file(name)).toEqual({ error: `The run has no file ${name}` });
});

test('a copy of a workflow has no schedule, and replaces nothing', async () => {
  const box = repositoryBox();
  box.save([{ id: 'a', bash: 'true' }], { schedule: '0 7 * * *' });
  await box.call('duplicate_workflow', { name: 'flow', new_name: 'copy' });
  expect(box.home.read('workflows/copy.yaml')).not.toContain('schedule');
  for (const new_name of ['copy', 'Implement'])
    expect((await box.call('duplicate_workflow', { name: 'flow', new_name })).error).toContain('already');
});
