// Values passed by `with`, results, reruns on resume, named sessions and tool nodes.
import { expect, test } from 'vitest';
import { answerApproval, hydrateResumableRun } from '../../src/main/library.ts';
import { libraryBox, workflowBox } from '../support/workflows.ts';

const counts = (file: string) => `echo x >> ${file}; grep -c x ${file}`;
const resume = async (box, { runId }) => (await hydrateResumableRun(box.deps, runId)).resume();

test('a lone reference keeps its JSON type on the way into a child, and a template is text', async () => {
  const box = await libraryBox();
  box.save([{ id: 'a', bash: 'true' }], { name: 'child' });
  const run = await box.run([
    { id: 'a', bash: `echo '{"n": 3, "list": [true]}'` },
    {
      id: 'sub',
      depends_on: ['a'],
      workflow: 'child',
      with: { n: '$a.output.n', list: '$a.output.list', text: 'n=$a.output.n', plain: { from: '$a' } },
    },
  ]);
  expect((await box.store.readRecord(run.nodes.sub.children[0])).inputs).toEqual({
    n: 3,
    list: [true],
    text: 'n=3',
    plain: { from: '$a' },
  });
});

test.for([
  [{ from: '$off.output', if_skipped: null }, { output: 'got null' }],
  [{ from: '$off.output' }, { error: expect.stringContaining('no if_skipped') }],
  [{ from: '$bad.output', if_skipped: 1 }, { error: expect.stringContaining("'bad' failed") }],
])('the binding %j', async ([value, expected]) => {
  const box = await libraryBox();
  box.home.write({ 'commands/show.md': 'got $INPUTS.value' });
  const run = await box.run([
    { id: 'bad', bash: 'exit 1' },
    { id: 'off', depends_on: ['bad'], bash: 'true' },
    { id: 'show', depends_on: ['off'], trigger_rule: 'all_done', command: 'show', with: { value } },
  ]);
  expect(run.nodes.show).toMatchObject(expected);
});

test('a change from an always_run node spreads only as far as outputs differ, and a gate on the way asks again', async () => {
  const box = await libraryBox();
  const paused = await box.run([
    { id: 'moving', always_run: true, bash: counts('moving') },
    { id: 'gate', depends_on: ['moving'], approval: { message: 'Take $moving.output?' } },
    { id: 'kept', depends_on: ['gate'], bash: counts('kept') },
    { id: 'end', depends_on: ['kept'], bash: 'echo x >> ends; [ -e fixed ]' },
  ]);
  await answerApproval(box.deps, paused.runId, { decision: 'approve' });
  box.repo.write({ fixed: '' });
  expect((await resume(box, paused)).approvals).toMatchObject([{ message: 'Take 2?' }]);
  expect(box.repo.read('ends')).toBe('x\n');
  expect(await answerApproval(box.deps, paused.runId, { decision: 'approve' })).toMatchObject({
    status: 'completed',
    nodes: { kept: { output: '1' } },
  });
});

test('a node that dealt with a failure runs again once that is mended', async () => {
  const box = await libraryBox();
  const failed = await box.run([
    { id: 'shaky', bash: '[ -e fixed ]' },
    { id: 'sum', depends_on: ['shaky'], trigger_rule: 'all_done', bash: counts('sum') },
  ]);
  expect((await resume(box, failed)).nodes.sum.output).toBe('1');
  box.repo.write({ fixed: '' });
  expect((await resume(box, failed)).nodes.sum.output).toBe('2');
});

test('of two nodes that resume one session with an agent that cannot fork, one fails', async () => {
  const box = await libraryBox();
  const back = (id: string) => ({ id, depends_on: ['a'], prompt: id, context: { resume: 'a' } });
  const { nodes } = await box.run([{ id: 'a', prompt: 'a' }, back('b'), back('c')]);
  expect([nodes.b.state, nodes.c.state].sort()).toEqual(['completed', 'failed']);
  expect(new Set(box.asked().map(({ session }) => session)).size).toBe(1);
});

test('persist_sessions carries each node over to the next run of its conversation', async () => {
  const box = await libraryBox();
  const nodes = [
    { id: 'kept', prompt: 'kept' },
    { id: 'fresh', depends_on: ['kept'], prompt: 'fresh', context: 'fresh' },
  ];
  for (const conversationId of ['chat', 'chat', 'other'])
    await box.run(nodes, { conversationId }, { persist_sessions: true });
  const sessions = box.asked().map(({ session }) => session);
  expect(sessions.map((session) => sessions.indexOf(session))).toEqual([0, 1, 0, 3, 4, 5]);
});

test("a tool node takes values as text, and gives the tool's result", async () => {
  const box = workflowBox();
  box.save([
    { id: 'find', bash: `echo 'the "odd" $ARGUMENTS one'` },
    { id: 'add', depends_on: ['find'], tool: 'capture', args: { text: 'Read $find.output' } },
    { id: 'bad', tool: 'get_run', args: { run_id: 'none' } },
  ]);
  const { nodes } = await box.workflow('run', 'flow', 'no');
  expect(JSON.parse(nodes.add.output).action.text).toBe('Read the "odd" $ARGUMENTS one');
  expect(nodes.bad.error).toMatch(/^get_run failed: There is no run/);
});

test('a tool node may cancel its own run', async () => {
  const box = workflowBox();
  box.save([{ id: 'stop', tool: 'cancel_run', args: { run_id: '$WORKFLOW_ID' } }]);
  expect((await box.workflow('run', 'flow')).status).toBe('cancelled');
});

test.for([
  ['answer_approval', /only a person/],
  ['no_such_tool', /there is no tool/],
])('a workflow that calls %s is invalid', async ([tool, message]) => {
  const box = workflowBox();
  box.save([{ id: 'a', tool }]);
  expect(await box.workflow('validate', 'flow')).toMatchObject({ code: 2, errors: [expect.stringMatching(message)] });
});
