import { once } from 'node:events';
import { expect, test } from 'vitest';
import { scratchPostgres } from '../support/needs.ts';
import { kill } from '../support/sandbox.ts';
import { workflowBox } from '../support/workflows.ts';
import { laptop, startWorker } from './support.ts';

const GATED = [
  { id: 'gate', approval: { message: 'Go on?' } },
  { id: 'where', depends_on: ['gate'], bash: 'echo $TARMAC_HOME' },
];

test('runs that write to one folder take turns in it', async (context) => {
  const url = await scratchPostgres(context);
  const box = await laptop(url);
  const ids = [];
  for (let count = 0; count < 4; count++)
    ids.push(await box.queue([{ id: 'a', bash: 'mkdir busy && sleep 0.4 && rmdir busy' }]));
  await startWorker(workflowBox(), url);
  for (const id of ids) await box.reaches(id, 'completed');
});

test('a queued run is pending until a worker comes, and goes on at a worker whoever approves it', async (context) => {
  const url = await scratchPostgres(context);
  const box = await laptop(url);
  box.save(GATED);
  const { code, runId, status, waitingFor } = await box.workflow('run', 'flow', '--queue');
  expect([code, status, waitingFor]).toEqual([0, 'pending', 'a worker, and none is connected']);

  const first = await startWorker(workflowBox(), url);
  await box.reaches(runId, 'paused');
  await kill(first.child);
  const second = workflowBox();
  await startWorker(second, url);
  expect(await box.workflow('approve', runId)).toMatchObject({
    code: 0,
    status: 'completed',
    nodes: { where: { output: second.home.root } },
  });
});

test('a run with artifacts stays with their host, and says so while that is away', async (context) => {
  const url = await scratchPostgres(context);
  const box = await laptop(url);
  const holder = workflowBox();
  const { child } = await startWorker(holder, url);
  const runId = await box.queue([
    { id: 'write', bash: 'echo kept > $ARTIFACTS_DIR/note' },
    { ...GATED[0], depends_on: ['write'] },
    { ...GATED[1], bash: 'cat $ARTIFACTS_DIR/note' },
  ]);
  await box.reaches(runId, 'paused');
  await kill(child);
  await startWorker(workflowBox(), url);

  const waiting = await box.workflow('approve', runId);
  expect(waiting).toMatchObject({
    code: 0,
    waitingFor: expect.stringMatching(/^a worker on .*, which holds its files and is away$/),
  });
  await startWorker(holder, url);
  expect((await box.reaches(runId, 'completed')).nodes.where.output).toBe('kept');
});

test('a worker finds the folder through repo_paths, and uses its commands only once it trusts it', async (context) => {
  const url = await scratchPostgres(context);
  const box = await laptop(url);
  const worker = workflowBox();
  box.repo.write({ '.archon/commands/step.md': "the laptop's" });
  worker.repo.write({ '.archon/commands/step.md': "the worker's" });
  worker.configure({ repo_paths: { [box.repo.root]: worker.root.path('gone') } });
  await startWorker(worker, url);

  const runId = await box.queue([{ id: 'a', command: 'step' }]);
  expect((await box.reaches(runId, 'failed')).error).toMatch(/gone does not exist on .*repo_paths/);
  worker.configure({ repo_paths: { [box.repo.root]: worker.repo.root } });
  expect(await box.workflow('resume', runId)).toMatchObject({
    code: 1,
    error: expect.stringContaining(`tarmac trust ${worker.repo.root}`),
  });
  await worker.cli(['trust', worker.repo.root]);
  expect(await box.workflow('resume', runId)).toMatchObject({
    code: 0,
    cwd: worker.repo.root,
    nodes: { a: { output: "the worker's" } },
  });
});

test('an agent that the worker lacks fails the run there, and one that only the worker has does not', async (context) => {
  const url = await scratchPostgres(context);
  const box = await laptop(url);
  const worker = workflowBox();
  worker.configure({ agents: { theirs: worker.agentSettings.agents.scripted } });
  await startWorker(worker, url);
  await box.reaches(await box.queue([{ id: 'a', prompt: 'hi', provider: 'theirs' }]), 'completed');
  const failed = await box.reaches(await box.queue([{ id: 'a', prompt: 'hi', provider: 'scripted' }]), 'failed');
  expect(failed.error).toMatch(/^On the worker .*'scripted' names no agent/);
});

test("a machine's own run, approved from another, goes on only where it began", async (context) => {
  const url = await scratchPostgres(context);
  const [mine, theirs] = [await laptop(url), await laptop(url)];
  await startWorker(workflowBox(), url);
  mine.save(GATED);
  const { runId } = await mine.workflow('run', 'flow');
  expect((await theirs.workflow('approve', runId)).waitingFor).toMatch(/^the app on .* is away$/);
  await mine.serve();
  expect((await mine.reaches(runId, 'completed')).nodes.where.output).toBe(mine.home.root);
});

test('a run that waits for a worker can be cancelled', async (context) => {
  const box = await laptop(await scratchPostgres(context));
  expect((await box.workflow('cancel', await box.queue(GATED))).status).toBe('cancelled');
});

test("a worker runs no config file of the queue's library from the folder that it starts in", async (context) => {
  const worker = workflowBox();
  worker.repo.write({ '.graphile-workerrc.cjs': "require('node:fs').writeFileSync('ran', '')" });
  const { child } = await startWorker(worker, await scratchPostgres(context));
  child.kill('SIGTERM');
  expect([(await once(child, 'exit'))[0], worker.repo.exists('ran')]).toEqual([0, false]);
});

test.for([
  [['worker'], /needs a Postgres store/],
  [['worker', '--stor=postgres://me:hunter2@/tarmac'], /unknown option/],
  [['workflow', 'status', 'postgres://me:hunter2@/tarmac', '--json'], /There is no run/],
  [['worker', '--concurrency', '0'], /from 1 to 64/],
  [['workflow', 'run', 'assist', '--queue'], /need a Postgres store/],
  [['worker', '--store', 'postgres://me:hunter2@/nothing?host=/nowhere'], /could not be used/],
  [['worker', '--store', 'postgres://me:hunter2@[broken'], /could not be used/],
])('%j is refused, without the password', async ([args, message]) => {
  const { code, stdout, stderr } = await workflowBox().cli(args);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stdout + stderr).not.toContain('hunter2');
});
