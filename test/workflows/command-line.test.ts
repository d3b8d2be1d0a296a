import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { flow, isAlive, statesOf, workflowBox } from '../support/workflows.ts';

const GATED = [
  { id: 'draft', bash: 'echo notes for $ARGUMENTS' },
  { id: 'gate', depends_on: ['draft'], approval: { message: 'Publish $draft.output?' } },
  { id: 'publish', depends_on: ['gate'], bash: 'echo published' },
];
const SLOW = [{ id: 'slow', bash: 'sleep 600 & echo $WORKFLOW_ID $! > started; wait' }];

describe('in a pipe', () => {
  test('a run prints plain lines, and at a gate the command that answers it', async () => {
    const box = workflowBox();
    box.save(GATED);
    const paused = await box.cli(['workflow', 'run', 'flow', 'v2']);
    expect(paused.code).toBe(3);
    expect(paused.stdout).toMatch(/▸ draft started\n✓ draft completed in .*\? gate asks:\n {2}Publish notes for v2\?/s);

    const approved = await box.cli(/tarmac (workflow approve .*)/.exec(paused.stdout)[1].split(' '));
    expect(approved).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/\npublished\n\nRun \w+ \(flow\) completed\n$/),
    });
  });

  test("a node's output cannot steer the terminal", async () => {
    const box = workflowBox();
    box.save([{ id: 'a', bash: 'printf "safe\\e[2J\\r\\btext"' }]);
    expect((await box.cli(['workflow', 'run', 'flow'])).stdout).toContain('\nsafetext\n');
  });

  test('with --json stdout is one document, and all after -- is arguments', async () => {
    const box = workflowBox();
    box.save([{ id: 'a', bash: 'echo "$ARGUMENTS" $INPUTS.x', colour: 'red' }]);
    const run = await box.workflow('run', 'FLOW', '--input', 'x=a=b', 'one', '--', '--store', 'two');
    expect(run).toMatchObject({ code: 0, status: 'completed', cwd: box.repo.root, approvals: [] });
    expect(run.nodes.a.output).toBe('one --store two a=b');
    expect(run.stderr).toMatch(/Warning: .*colour.*a completed/s);
    const { events } = await box.workflow('status', run.runId, '--events');
    expect(events.map(({ seq, type }) => `${seq} ${type}`)).toEqual([
      '1 workflow_started',
      '2 node_started',
      '3 node_completed',
      '4 workflow_completed',
    ]);
  });
});

test('what cannot be carried out exits 2, says why, and records no run', async () => {
  const box = workflowBox();
  box.save(GATED);
  box.save([{ id: 'a', prompt: 'x', provider: 'nobody' }], { name: 'lonely' });
  for (const [args, cause] of [
    [['run'], /missing required argument/],
    [['run', 'flo'], /no workflow 'flo'.*flow/],
    [['run', 'lonely'], /nobody/],
    [['run', 'flow', '--input', 'x'], /name=value/],
    [['run', 'flow', '--cwd', 'nowhere'], /nowhere does not exist/],
    [['run', 'flow', '--store', 'mongo'], /Unknown store/],
    [['approve', 'NOPE'], /no run 'NOPE'/],
    [['cleanup', 'soon'], /DAYS/],
  ]) {
    expect(await box.workflow(...args)).toMatchObject({ code: 2, error: expect.stringMatching(cause) });
  }
  expect((await box.workflow('status')).runs).toEqual([]);
});

describe('discovery', () => {
  const file = (name: string, description: string) =>
    JSON.stringify(flow([{ id: 'a', bash: 'pwd' }], { name, description }));

  test('a later place wins, and the folder is the git top level', async () => {
    const box = workflowBox();
    execFileSync('git', ['init', '-q'], { cwd: box.repo.root, env: box.env });
    box.user.write({
      '.archon/workflows/a.yml': file('mine', 'archon'),
      '.archon/workflows/b.yaml': file('archon-old', 'archon'),
    });
    box.repo.write({ '.archon/workflows/team/a.YAML': file('mine', 'project'), 'deep/down/.keep': '' });

    const { workflows, errors } = await box.workflow('list', '--cwd', 'deep/down');
    expect(errors).toEqual([]);
    expect(workflows.map(({ name, source }) => `${name} ${source}`)).toEqual([
      'archon-old global',
      'assist bundled',
      'implement bundled',
      'mine project',
      'plan bundled',
      'research bundled',
      'review bundled',
    ]);
    expect((await box.workflow('run', 'old', '--cwd', 'deep/down')).nodes.a.output).toBe(box.repo.root);
  });

  test('a broken file reports its line, hides what it overrides, and harms no other', async () => {
    const box = workflowBox();
    box.repo.write({ '.workflows/mine.yaml': 'name: plan\nnodes:\n  - [', '.workflows/good.yaml': file('good', 'x') });
    expect(await box.workflow('run', 'plan')).toMatchObject({
      code: 2,
      error: expect.stringMatching(/mine\.yaml:3:\d+: /),
    });
    expect(await box.workflow('validate')).toMatchObject({ code: 2, valid: false, errors: [expect.any(String)] });
    expect((await box.workflow('run', 'other')).error).toMatch(/no workflow 'other'.*Not loaded: .*mine\.yaml:3/s);
    expect((await box.workflow('run', 'good')).code).toBe(0);
  });

  test('a file that is not UTF-8 is refused, and still hides what it overrides', async () => {
    const box = workflowBox();
    box.repo.write({ '.workflows/mine.yaml': Buffer.from(file('plan', 'café'), 'latin1') });
    expect(await box.workflow('run', 'plan')).toMatchObject({
      code: 2,
      error: expect.stringMatching(/mine\.yaml is not UTF-8/),
    });
  });

  test('the built-in workflows are valid, and implement waits before it works', async () => {
    const box = workflowBox([{ match: '^Plan', text: 'The plan' }, { text: 'Done' }]);
    expect(await box.workflow('validate')).toMatchObject({ code: 0, errors: [], warnings: [] });
    const { runId, code } = await box.workflow('run', 'implement', 'a dark theme');
    expect([code, box.asked().length]).toEqual([3, 1]);
    expect((await box.workflow('approve', runId, '--comment', 'Keep it small')).code).toBe(3);
    expect(box.asked()[1].prompt).toMatch(/a dark theme.*The plan.*Keep it small/s);
  });
});

describe('stopping', () => {
  async function started() {
    const box = workflowBox();
    box.save(SLOW);
    const child = box.start(['workflow', 'run', 'flow']);
    const exit = once(child, 'exit');
    const [runId, grandchild] = (await box.written('started')).split(' ');
    // The node may get this far before Tarmac has noted its process.
    await expect.poll(() => box.home.read(`logs/runs/${runId}/.processes-1`)).toMatch(/\n.+\n/);
    return { box, child, exit, runId, grandchild };
  }

  test.for(['SIGINT', 'SIGTERM', 'SIGKILL'])('%s leaves the run interrupted and nothing running', async (signal) => {
    const { box, child, exit, runId, grandchild } = await started();
    child.kill(signal);
    expect((await exit)[0]).toBe(signal === 'SIGKILL' ? null : 1);
    const run = await box.workflow('status', runId);
    expect([run.status, statesOf(run), isAlive(grandchild)]).toEqual(['interrupted', { slow: 'pending' }, false]);
  });

  test('cancel from another process returns once the nodes are gone', async () => {
    const { box, exit, runId, grandchild } = await started();
    expect(await box.workflow('cancel', runId)).toMatchObject({ code: 0, status: 'cancelled' });
    expect([isAlive(grandchild), (await exit)[0]]).toEqual([false, 1]);
    expect(await box.workflow('resume', runId)).toMatchObject({ code: 2, error: expect.stringContaining('cancelled') });
  });
});

test('of runs started together in one folder, one takes it and the others name that one', async () => {
  const box = workflowBox();
  box.save(GATED);
  const runs = await Promise.all([1, 2, 3, 4].map(() => box.workflow('run', 'flow')));
  const { runId } = runs.find(({ code }) => code === 3);
  expect(runs.filter(({ code, error }) => code === 1 && error.includes(runId))).toHaveLength(3);
});

test('a node cannot answer a gate', async () => {
  const box = workflowBox();
  box.save(GATED);
  const { runId } = await box.workflow('run', 'flow');
  const refused = await box.cli(['workflow', 'approve', runId], { TARMAC_RUN_ID: runId });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('Only a person') });
  expect((await box.workflow('status', runId)).status).toBe('paused');
});

test('cleanup deletes the runs that have ended, with their files, and no other', async () => {
  const box = workflowBox();
  box.save(GATED);
  const ended = await box.workflow('reject', (await box.workflow('run', 'flow')).runId);
  const waiting = await box.workflow('run', 'flow');
  expect([(await box.workflow('cleanup')).deleted, (await box.workflow('cleanup', '0')).deleted]).toEqual([0, 1]);
  expect((await box.workflow('status')).runs.map(({ runId }) => runId)).toEqual([waiting.runId]);
  expect([ended, waiting].map(({ runId }) => box.home.exists(`artifacts/${runId}`))).toEqual([false, true]);
});
