// The app, two MCP clients and the command line, all at work on one home.
import { expect, test } from 'vitest';
import { COMPLETED, handOffBox, LAPTOP, PROJECT, WAITING } from '../support/hand-off.ts';
import { kill } from '../support/sandbox.ts';

const EACH = 4;
const numbered = (prefix: string) => Array.from({ length: EACH }, (_, index) => `${prefix}-${index}`);
const sorted = (text: string, pattern: RegExp) => (text.match(pattern) ?? []).sort();

function crowded() {
  const box = handOffBox();
  const note = (step: string) => `echo "${step} $ACTION_TEXT" >> ${box.root.path('done.log')}`;
  // The folder `busy` can be made only while no other run works there.
  box.save([
    { id: 'first', bash: `mkdir busy && ${note('first')}` },
    { id: 'gate', depends_on: ['first'], approval: { message: 'Go?' } },
    { id: 'second', depends_on: ['gate'], bash: `rmdir busy && ${note('second')}` },
  ]);
  box.configure({ max_concurrent_runs: 2 });
  box.vault.write({ [LAPTOP]: '# Laptop\n' });
  const jobs = ['a', 'b', 'c'].flatMap((door) => numbered(`job-${door}`));

  type Client = Awaited<ReturnType<typeof box.mcp>>;
  const folders = (job: string) => box.root.write({ [`folder-${job.at(-1)}/keep`]: '' }).path(`folder-${job.at(-1)}`);

  async function overMcp(client: Client, job: string) {
    const { action } = await client.json('capture', { text: `${job} @laptop +website` });
    await client.json('delegate_action', { id: action.id, workflow: 'flow', cwd: folders(job) });
    await client.json('capture', { text: `kept-${job} @laptop` });
  }
  async function typed(job: string) {
    await box.cli(['add', `${job} @laptop +website`]);
    const { code, stderr } = await box.cli(['delegate', job, '-w', 'flow', '--cwd', folders(job)]);
    // With no app it follows its run, which may pause, or be approved before it has been seen to.
    expect([[0, 3].includes(code), stderr]).toEqual([true, '']);
    await box.cli(['add', `kept-${job} @laptop`]);
  }

  /** Answers each gate twice at once, until every job is ticked. */
  async function approveAll(client: Client) {
    while (sorted(box.vault.read(COMPLETED), /job-\w-\d/g).length < jobs.length) {
      const [gate] = (await client.json('list_approvals')).approvals;
      if (!gate) await new Promise((resolve) => setTimeout(resolve, 50));
      else {
        const answers = await Promise.all([1, 2].map(() => box.cli(['workflow', 'approve', gate.runId])));
        expect(answers.map(({ code }) => code).sort()).toEqual([0, 2]);
      }
    }
  }

  async function expectEachOnce(client: Client) {
    expect(sorted(box.root.read('done.log'), /.+/g)).toEqual(
      ['first', 'second'].flatMap((step) => jobs.map((job) => `${step} ${job}`)),
    );
    expect(sorted(box.vault.read(COMPLETED), /job-\w-\d/g)).toEqual(jobs);
    expect(sorted(box.vault.read(LAPTOP), /\S*job-\w-\d/g)).toEqual(jobs.map((job) => `kept-${job}`));
    expect(box.vault.read(WAITING)).not.toContain('job');
    expect([box.reports().length, sorted(box.vault.read(PROJECT), /(?<=\[)job-\w-\d/g)]).toEqual([jobs.length, jobs]);
    const { runs } = await client.json('list_runs', { limit: 1000 });
    expect(runs.filter(({ workflow }) => workflow === 'flow').map(({ status }) => status)).toEqual(
      jobs.map(() => 'completed'),
    );

    // No folder, place in the queue or lock is still held.
    box.save([{ id: 'work', bash: 'true' }], { name: 'after' });
    for (const job of numbered('job-a')) {
      const { runId } = await client.json('run_workflow', { name: 'after', cwd: folders(job) });
      expect((await client.json('get_run', { run_id: runId, wait_seconds: 50 })).status).toBe('completed');
    }
  }
  return { ...box, overMcp, typed, approveAll, expectEachOnce };
}

test.each(['throughout', 'from halfway', 'never'])('with the app up %s, each job is done once', async (when) => {
  const box = crowded();
  box.save([{ id: 'work', bash: 'true' }], { name: 'tick', schedule: '* * * * * *' });
  if (when === 'throughout') await box.serve();
  const [a, b] = await Promise.all([box.mcp(), box.mcp()]);
  await Promise.all([
    ...numbered('job-a').map((job) => box.overMcp(a, job)),
    ...numbered('job-b').map((job) => box.overMcp(b, job)),
    ...numbered('job-c').map(box.typed),
    when === 'from halfway' && box.serve(),
    box.approveAll(a),
  ]);
  await box.expectEachOnce(b);
});

test('when the app is killed, the clients take over its queue', async () => {
  const box = crowded();
  const app = await box.serve();
  const [a, b] = await Promise.all([box.mcp(), box.mcp()]);
  await Promise.all([
    ...numbered('job-a').map((job) => box.overMcp(a, job)),
    ...numbered('job-b').map((job) => box.overMcp(b, job)),
    ...numbered('job-c').map(box.typed),
  ]);
  // Each folder's first run is then at its gate, and the others are queued behind it.
  await expect.poll(async () => (await a.json('list_runs', { status: 'paused' })).runs.length).toBe(EACH);
  await kill(app.child);
  await box.approveAll(a);
  await box.expectEachOnce(b);
});

test('of three who hand off one action at once, one succeeds', async () => {
  const box = handOffBox([{ id: 'gate', approval: { message: 'Go?' } }]);
  const [a, b] = await Promise.all([box.connect(), box.connect()]);
  const request = { id: (await a.action()).id, workflow: 'flow' };
  const [first, second, third] = await Promise.all([
    a.call('delegate_action', request),
    b.call('delegate_action', request),
    box.cli(['call', 'delegate_action', JSON.stringify(request)]),
  ]);
  expect([first.isError, second.isError, third.code !== 0].sort()).toEqual([false, true, true]);
  expect([(await a.json('list_runs')).runs.length, box.whereabouts()]).toEqual([1, [WAITING]]);
});
