import { expect, test } from 'vitest';
import { answerApproval, hydrateResumableRun } from '../../src/main/library.ts';
import { kill } from '../support/sandbox.ts';
import { isAlive, libraryBox, statesOf, workflowBox } from '../support/workflows.ts';

const gate = (id = 'gate', more?: object) => ({
  id,
  approval: { message: 'Take $ARGUMENTS?', capture_response: true },
  ...more,
});
const fanOut = (items: unknown, fields?: object) => [
  { id: 'items', bash: `echo '${JSON.stringify(items)}'` },
  { id: 'each', depends_on: ['items'], workflow: 'child', fan_out: { items: '$items.output', ...fields } },
];
const asking = (run) => run.approvals.map(({ nodeId }) => nodeId);
const READS = { name: 'child', mutates_checkout: false };

test('a paused child keeps the folder, and the next gets it when that one ends', async () => {
  const box = await libraryBox();
  box.save([{ id: 'a', bash: 'echo $ARGUMENTS >> began' }, gate('gate', { depends_on: ['a'] })], { name: 'child' });
  let run = await box.run([
    ...fanOut(['a', 'b']),
    { id: 'last', depends_on: ['items'], workflow: 'child', input: 'c' },
  ]);
  for (const begun of [1, 2, 3]) {
    expect([run.status, run.approvals.length, box.repo.read('began').length / 2]).toEqual(['paused', 1, begun]);
    run = await answerApproval(box.deps, run.runId, { decision: 'approve' });
  }
  expect(run.status).toBe('completed');
});

test('a gate two runs down is asked at the top, and can be answered at any level', async () => {
  const box = await libraryBox();
  box.save([gate('one'), gate('two', { depends_on: ['one'] }), gate('three', { depends_on: ['two'] })], {
    name: 'child',
  });
  box.save(fanOut(['a']), { name: 'middle' });
  const top = await box.run([{ id: 'sub', workflow: 'middle' }]);
  const [middle] = top.nodes.sub.children;
  const [{ runId: child, request }] = top.approvals;
  expect(asking(top)).toEqual(['sub/each/0/one']);
  expect(
    asking(await answerApproval(box.deps, child, { decision: 'approve', nodeId: 'sub/each/0/one', request })),
  ).toEqual(['sub/each/0/two']);
  expect(asking(await answerApproval(box.deps, middle, { decision: 'approve', nodeId: 'each/0/two' }))).toEqual([
    'sub/each/0/three',
  ]);
  await expect(answerApproval(box.deps, top.runId, { decision: 'approve', request })).rejects.toThrow(
    /answered elsewhere/,
  );
  const run = await answerApproval(box.deps, child, { decision: 'approve', text: 'yes' });
  expect(run).toMatchObject({ runId: top.runId, status: 'completed', nodes: { sub: { output: '["yes"]' } } });
});

test('answering one child does not resume another that failed', async () => {
  const box = await libraryBox();
  box.save(
    [{ id: 'a', bash: 'echo $ARGUMENTS >> tries; [ $ARGUMENTS = good ]' }, gate('gate', { depends_on: ['a'] })],
    READS,
  );
  const paused = await box.run(fanOut(['bad', 'good'], { max_parallel: 1 }));
  const run = await answerApproval(box.deps, paused.runId, { decision: 'approve' });
  expect(JSON.parse(run.nodes.each.output)).toMatchObject([{ archon_failed: true, status: 'failed' }, 'Approved']);
  expect(box.repo.read('tries')).toBe('bad\ngood\n');
});

test('a rejected child fails its node, and a resume asks with a new one', async () => {
  const box = await libraryBox();
  box.save([gate()], { name: 'child' });
  const paused = await box.run([{ id: 'sub', workflow: 'child' }]);
  const failed = await answerApproval(box.deps, paused.runId, { decision: 'reject', text: 'not so' });
  expect(failed).toMatchObject({
    status: 'failed',
    error: expect.stringMatching(/Rejected at 'gate': not so\nThe child run \w+ \(child\) ended cancelled/),
  });
  const again = await (await hydrateResumableRun(box.deps, paused.runId)).resume();
  expect(asking(again)).toEqual(['sub/gate']);
  expect(again.approvals[0].runId).not.toBe(paused.approvals[0].runId);
});

test.for([
  ['is no array', fanOut({ a: 1 }), /needs a JSON array/],
  ['is past the limit', fanOut(Array(1001).fill(0)), /over the limit of 1000/],
])('a fan-out whose list %s starts no child', async ([, nodes, message]) => {
  const box = await libraryBox();
  box.save([{ id: 'a', bash: 'true' }], READS);
  expect((await box.run(nodes)).nodes.each.error).toMatch(message);
  expect(await box.store.list()).toHaveLength(1);
});

test('children nest five deep and no deeper', async () => {
  const box = await libraryBox();
  box.save([{ id: 'a', bash: 'echo deep' }], { name: 'level-1' });
  for (const level of [2, 3, 4, 5, 6])
    box.save([{ id: 'a', workflow: `level-${level - 1}` }], { name: `level-${level}` });
  expect((await box.run([{ id: 'a', workflow: 'level-5' }])).nodes.a.output).toBe('deep');
  expect((await box.run([{ id: 'a', workflow: 'level-6' }])).status).toBe('failed');
  expect(box.messages.join()).toContain('deeper than the limit of 5');
});

test('the writing child of a run that only reads takes the lock itself', async () => {
  const box = await libraryBox();
  box.save([gate()], { name: 'child' });
  const { approvals } = await box.run([{ id: 'sub', workflow: 'child' }], {}, { mutates_checkout: false });
  await expect(box.run([{ id: 'a', bash: 'true' }])).rejects.toThrow(approvals[0].runId);
});

test('cancelling a paused grandchild wakes the runs above it', async () => {
  const box = workflowBox();
  box.save([gate()], READS);
  box.save(fanOut(['a', 'b']), { name: 'middle' });
  box.save([{ id: 'sub', workflow: 'middle' }]);
  const { runId, approvals } = await box.workflow('run', 'flow');
  const first = approvals.find(({ nodeId }) => nodeId === 'sub/each/0/gate');
  expect((await box.workflow('cancel', first.runId)).status).toBe('cancelled');
  expect(asking(await box.workflow('status', runId))).toEqual(['sub/each/1/gate']);
  expect((await box.workflow('resume', first.runId)).error).toContain(runId);
  expect(JSON.parse((await box.workflow('approve', runId)).nodes.sub.output)).toMatchObject([
    { status: 'cancelled' },
    'Approved',
  ]);
});

async function atWork() {
  const box = workflowBox();
  box.save(
    [
      { id: 'once', bash: 'echo x >> tries' },
      { id: 'a', depends_on: ['once'], bash: '[ -e pid ] || { echo $$ > pid; sleep 60; }' },
    ],
    { name: 'child' },
  );
  box.save([{ id: 'sub', workflow: 'child' }]);
  const driver = box.start(['workflow', 'run', 'flow']);
  const pid = await box.written('pid');
  const [child, parent] = (await box.workflow('status')).runs.map(({ runId }) => runId);
  return { box, driver, pid, child, parent };
}

test("cancelling a parent ends its child's processes", async () => {
  const { box, pid, child, parent } = await atWork();
  await box.workflow('cancel', parent);
  expect(isAlive(pid)).toBe(false);
  expect(statesOf(await box.workflow('status', child))).toEqual({ once: 'completed', a: 'failed' });
});

test('after kill -9, a resume ends what the child left running and goes on in the same child', async () => {
  const { box, driver, pid, child, parent } = await atWork();
  await kill(driver);
  expect(await box.workflow('resume', parent)).toMatchObject({
    status: 'completed',
    nodes: { sub: { children: [child] } },
  });
  expect([isAlive(pid), box.repo.read('tries')]).toEqual([false, 'x\n']);
});

test("a child's permission request is listed once, and an answer for the run holds for the other children", async () => {
  const box = workflowBox([{ permission: 'npm test', text: 'ran' }]);
  box.save([{ id: 'ask', prompt: 'Go' }], { name: 'child' });
  box.save(fanOut(['a', 'b']));
  const mcp = await box.mcp();
  const { runId } = await mcp.json('run_workflow', { name: 'flow' });
  await mcp.json('get_run', { run_id: runId, wait_seconds: 30 });
  expect((await mcp.json('list_approvals')).approvals).toMatchObject([
    { runId, nodeId: 'each/0/ask', kind: 'permission' },
  ]);
  expect((await box.workflow('approve', runId, '--remember', 'run')).nodes.each.output).toBe('["ran","ran"]');
});

test('a resume frees the turn for a child that must run before its holder, and cancels children that the list has lost', async () => {
  const box = workflowBox();
  box.save([{ id: 'a', bash: '[ "$ARGUMENTS" != b ] || { echo $$ > pid; sleep 60; }' }], { name: 'child' });
  box.save([
    { id: 'first', workflow: 'child', always_run: true },
    { id: 'items', depends_on: ['first'], always_run: true, bash: `[ -e pid ] && echo '["a"]' || echo '["a", "b"]'` },
    fanOut([])[1],
  ]);
  const driver = box.start(['workflow', 'run', 'flow']);
  await box.written('pid');
  await kill(driver, 'SIGTERM');
  const { nodes } = await box.workflow('resume', (await box.workflow('status')).runs.at(-1).runId);
  expect(nodes.each).toMatchObject({ state: 'completed', output: '[""]' });
  expect((await box.workflow('status', nodes.each.children[1])).status).toBe('cancelled');
});

test('a fan-out fails if its results together are over the limit of an output', async () => {
  const box = await libraryBox();
  box.save([{ id: 'a', bash: 'printf %17000000s x' }], READS);
  expect((await box.run(fanOut([1, 2]))).nodes.each.error).toMatch(/results are over the limit of 32 MB/);
});

test("the cause of a failure five runs down is in the topmost run's error", async () => {
  const box = await libraryBox();
  for (const n of [1, 2, 3, 4, 5]) box.save([{ id: 'a', workflow: `level${n + 1}` }], { name: `level${n}` });
  expect((await box.run([{ id: 'a', workflow: 'level1' }])).error).toContain("There is no workflow 'level6'");
});

test('a child that cannot be started is one failed item', async () => {
  const box = await libraryBox();
  const holder = await box.run([gate()]);
  box.save([{ id: 'a', bash: 'true' }], { name: 'child' });
  const { nodes } = await box.run(fanOut(['a', 'b']), {}, { mutates_checkout: false });
  const refused = { archon_failed: true, error: expect.stringContaining(holder.runId) };
  expect(JSON.parse(nodes.each.output)).toMatchObject([refused, refused]);
});

test('cancelling a failed parent cancels its failed child', async () => {
  const box = workflowBox();
  box.save([{ id: 'a', bash: 'exit 1' }], { name: 'child' });
  box.save([{ id: 'sub', workflow: 'child' }]);
  await box.workflow('cancel', (await box.workflow('run', 'flow')).runId);
  expect((await box.workflow('status')).runs).toMatchObject([{ status: 'cancelled' }, { status: 'cancelled' }]);
});

test("an output_format on a child's bash node leaves its result as text", async () => {
  const box = await libraryBox();
  box.save([{ id: 'a', bash: 'echo 1', output_format: { type: 'number' } }], READS);
  expect((await box.run(fanOut(['x']))).nodes.each.output).toBe('["1"]');
});
