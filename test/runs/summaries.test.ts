// The summaries that are kept beside runs' events are a cache: they are used, and never change an answer.
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/main/platform/files/sqlite.ts';
import { desk } from '../briefs/support.ts';

async function withPausedRun() {
  const box = desk();
  box.save([
    { id: 'first', bash: 'echo one' },
    { id: 'gate', depends_on: ['first'], approval: { message: 'Go?' } },
  ]);
  const { runId } = await box.stopped((await box.call('run_workflow', { name: 'flow' })).runId);
  const listed = async () => JSON.parse(JSON.stringify((await box.open().call('list_runs', {})).runs));
  const sql = (text: string) => {
    const database = openDatabase(box.home.path('workflows.db'));
    const statement = database.prepare(text);
    const result = statement.reader ? statement.pluck().get() : statement.run();
    database.close();
    return result;
  };
  const first = await listed();
  await expect.poll(() => sql('SELECT count(*) FROM workflow_notes')).toBe(1);
  return { ...box, runId, listed, sql, first };
}

test('a run at rest is listed without reading its events', async () => {
  const { listed, sql, first } = await withPausedRun();
  sql("UPDATE workflow_events SET data = 'not read'");
  expect(await listed()).toEqual(first);
  expect(first).toMatchObject([{ status: 'paused', approvals: [{ message: 'Go?' }] }]);
});

test('a run that has moved on is summed up again', async () => {
  const { listed, call, stopped, runId } = await withPausedRun();
  await call('answer_approval', { run_id: runId, decision: 'approve' });
  await stopped(runId);
  expect(await listed()).toMatchObject([{ status: 'completed', approvals: [] }]);
});

test.each([
  ['missing', 'DELETE FROM workflow_notes'],
  ['cut short', 'UPDATE workflow_notes SET value = substr(value, 1, 50)'],
  ['of no shape', "UPDATE workflow_notes SET value = 'null'"],
  [
    "another release's",
    "UPDATE workflow_notes SET value = json_set(value, '$.format', '0', '$.summary.workflow', 'x')",
  ],
])('a summary that is %s is made again', async (_, damage) => {
  const { listed, sql, first } = await withPausedRun();
  const kept = sql('SELECT value FROM workflow_notes');
  sql(damage);
  expect(await listed()).toEqual(first);
  await expect.poll(() => sql('SELECT value FROM workflow_notes')).toBe(kept);
});

test('a listing does not wait to store a summary while another process holds the write lock', async () => {
  const { listed, sql, first, home } = await withPausedRun();
  sql('DELETE FROM workflow_notes');
  const holder = openDatabase(home.path('workflows.db')).exec('BEGIN IMMEDIATE');
  expect(await listed()).toEqual(first);
  holder.close();
  await expect.poll(() => sql('SELECT count(*) FROM workflow_notes')).toBe(1);
});
