import { once } from 'node:events';
import { expect, test } from 'vitest';
import { scratchPostgres } from '../support/needs.ts';
import { kill } from '../support/sandbox.ts';
import { isAlive, workflowBox } from '../support/workflows.ts';
import { cable, laptop, ownPostgres, startWorker } from './support.ts';

/** The middle node hangs the first time. */
const NODES = [
  { id: 'first', always_run: true, bash: 'echo first >> ran' },
  { id: 'middle', depends_on: ['first'], timeout: 600_000, bash: '[ -e pid ] || { echo $$ > pid; sleep 600; }' },
  { id: 'last', depends_on: ['middle'], bash: 'echo last >> ran; echo $TARMAC_HOME' },
];

async function midRun(url: string, workerUrl = url) {
  const box = await laptop(url);
  const machine = workflowBox();
  const worker = await startWorker(machine, workerUrl);
  const runId = await box.queue(NODES);
  const pid = await box.written('pid');
  async function finishes() {
    const run = await box.reaches(runId, 'completed');
    expect([box.repo.read('ran'), await box.happened(runId, 'node_completed')]).toEqual([
      'first\nlast\n',
      ['first', 'middle', 'last'],
    ]);
    expect(isAlive(pid)).toBe(false);
    return run;
  }
  return { box, machine, worker, runId, finishes };
}

test('when a worker is killed, another with the same home ends what it left and goes on', async (context) => {
  const url = await scratchPostgres(context);
  const { machine, worker, finishes } = await midRun(url);
  await startWorker(machine, url);
  await kill(worker.child);
  await finishes();
});

test('SIGTERM hands the runs back', async (context) => {
  const url = await scratchPostgres(context);
  const { box, worker, runId, finishes } = await midRun(url);
  worker.child.kill('SIGTERM');
  expect((await once(worker.child, 'exit'))[0]).toBe(0);
  expect(worker.printed()).toContain('handed back');
  expect((await box.view(runId)).nodes.middle.state).toBe('pending');
  const other = workflowBox();
  await startWorker(other, url);
  expect((await finishes()).nodes.last.output).toBe(other.home.root);
});

test('a worker whose connection is cut stops its node and writes no more, and takes runs again once it is back', async (context) => {
  const url = await scratchPostgres(context);
  const line = await cable(url);
  const { box, machine, runId, finishes } = await midRun(url, line.url);
  const other = workflowBox();
  const rescuer = await startWorker(other, url);
  line.pull();
  expect((await finishes()).nodes.last.output).toBe(other.home.root);

  const events = await box.store.readEvents(runId, 0, true);
  await kill(rescuer.child);
  line.mend();
  const next = await box.reaches(await box.queue([{ id: 'a', bash: 'echo $TARMAC_HOME' }]), 'completed');
  expect(next.nodes.a.output).toBe(machine.home.root);
  expect(await box.store.readEvents(runId, 0, true)).toEqual(events);
});

test('a store that has lost a lease can add nothing to that run, even before anyone has taken it', async (context) => {
  const url = await scratchPostgres(context);
  const line = await cable(url);
  const { store, repo } = await laptop(line.url);
  const { runId } = await store.createWorkflowRun(
    { name: 'flow', description: 'A test', nodes: NODES },
    { cwd: repo.root },
  );
  const lease = await store.lease(runId);
  line.mend();
  await expect.poll(() => lease.lost.aborted).toBe(true);
  await expect(store.append(runId, [{ seq: 1, at: '', type: 'workflow_started', data: {} }])).rejects.toThrow(/lost/);
  await lease.release();
});

test('a crash of the database in mid-run loses no run, and the same worker finishes them', async (context) => {
  const database = await ownPostgres(context);
  const { box, worker, finishes } = await midRun(database.url);
  const waiting = await box.queue([{ id: 'a', bash: 'true' }]);
  database.crash();
  await expect.poll(worker.printed).toContain('Trying again');
  database.start();
  await finishes();
  await box.reaches(waiting, 'completed');
});

test('a run that keeps killing its worker fails in the end', async (context) => {
  const url = await scratchPostgres(context);
  const box = await laptop(url);
  const runId = await box.queue([{ id: 'a', bash: 'kill -9 $PPID' }]);
  const machine = workflowBox();
  for (let tries = 0; tries < 10; tries++) {
    await once(machine.start(['worker', '--store', url]), 'exit');
  }
  await startWorker(machine, url);
  expect((await box.reaches(runId, 'failed')).error).toMatch(/lost 10 times/);
});

test("a worker that lacks a begun run's folder leaves it to one that has it", async (context) => {
  const url = await scratchPostgres(context);
  const { box, worker, finishes } = await midRun(url);
  const lacking = workflowBox();
  lacking.configure({ repo_paths: { [box.repo.root]: lacking.root.path('gone') } });
  const { printed } = await startWorker(lacking, url);
  await kill(worker.child, 'SIGTERM');
  await expect.poll(printed).toContain('left to other workers');
  await startWorker(workflowBox(), url);
  await finishes();
});
