import { expect, test } from 'vitest';
import { discoverWorkflows, executeWorkflow, hydrateResumableRun } from '../../src/main/library.ts';
import { flow, libraryBox, statesOf, workflowBox } from '../support/workflows.ts';

test("a block sees its own nodes and inputs, and not the caller's", async () => {
  const box = await libraryBox();
  box.home.write({ 'commands/sum.md': '$a.output of $INPUTS.what' });
  box.save(
    [
      { id: 'a', bash: 'echo "inner${INPUTS_SECRET}"' },
      { id: 'sum', depends_on: ['a'], command: 'sum' },
    ],
    { name: 'block', inputs: { what: { required: true } } },
  );
  const run = await box.run(
    [
      { id: 'a', bash: `echo '{"list": ["$(touch ran)"]}'` },
      { id: 'inc', depends_on: ['a'], include: 'block', with: { what: '$a.output.list' } },
      { id: 'end', depends_on: ['inc'], bash: 'echo $inc.output' },
    ],
    { inputs: { secret: 'leaked' } },
  );
  expect(run.nodes.end).toMatchObject({ output: 'inner of ["$(touch ran)"]', dependsOn: ['inc__sum'] });
  expect(box.repo.exists('ran')).toBe(false);
});

test('an input is passed down through nested blocks', async () => {
  const box = await libraryBox();
  box.save([{ id: 'say', bash: 'echo $INPUTS.word' }], { name: 'inner' });
  box.save([{ id: 'i', include: 'inner', with: { word: '$INPUTS.word!' } }], { name: 'middle' });
  const run = await box.run([{ id: 'm', include: 'middle', with: { word: '$INPUTS.word?' } }], {
    inputs: { word: 'hi' },
  });
  expect(run.nodes.m__i__say.output).toBe('hi?!');
});

test("the include's rule decides for its first nodes", async () => {
  const box = await libraryBox();
  box.save(
    [
      { id: 'a', bash: 'true' },
      { id: 'b', depends_on: ['a'], trigger_rule: 'all_done', bash: 'true' },
    ],
    { name: 'block' },
  );
  const run = await box.run([
    { id: 'bad', bash: 'exit 1' },
    { id: 'anyway', depends_on: ['bad'], trigger_rule: 'all_done', include: 'block' },
    { id: 'not', depends_on: ['bad'], include: 'block' },
    { id: 'unread', depends_on: ['bad'], trigger_rule: 'all_done', when: "$bad.output == ''", include: 'block' },
  ]);
  expect(Object.values(statesOf(run)).join(' ')).toBe('failed completed completed skipped skipped failed skipped');
});

test("a block's first node joins the caller's session only if it says so", async () => {
  const box = await libraryBox();
  box.save([{ id: 'a', prompt: 'shared', context: 'shared' }], { name: 'joins' });
  box.save(
    [
      { id: 'a', bash: 'true' },
      { id: 'b', depends_on: ['a'], prompt: 'apart' },
    ],
    { name: 'apart' },
  );
  await box.run([
    { id: 'first', prompt: 'first' },
    { id: 'one', depends_on: ['first'], include: 'joins' },
    { id: 'two', depends_on: ['one'], include: 'apart' },
  ]);
  const [first, shared, apart] = box.asked().map(({ session }) => session);
  expect([shared === first, apart === first]).toEqual([true, false]);
});

test('a run keeps the blocks that it started with', async () => {
  const box = await libraryBox();
  box.save([{ id: 'a', bash: '[ -e fixed ] && echo old' }], { name: 'block' });
  const { runId } = await box.run([{ id: 'inc', include: 'block' }]);
  box.save([{ id: 'other', bash: 'echo new' }], { name: 'block' });
  box.repo.write({ fixed: '' });
  expect((await (await hydrateResumableRun(box.deps, runId)).resume()).nodes.inc__a.output).toBe('old');
});

test('a packaged workflow found through the library keeps its own commands', async () => {
  const box = await libraryBox();
  box.home.write({
    'commands/step.md': 'shared',
    'workflows/kit/own/own.yaml': JSON.stringify(flow([{ id: 'a', command: 'step' }], { name: 'own' })),
    'workflows/kit/own/commands/step.md': 'packaged',
    'workflows/kit/two/a.yaml': 'not: a workflow',
    'workflows/kit/two/b.yaml': 'nor: this',
  });
  const { workflows, errors } = discoverWorkflows(box.repo.root, box.deps.config);
  const { workflow, packageFolder } = workflows.find((found) => found.workflow.name === 'own');
  expect(errors).toEqual([]);
  expect((await executeWorkflow(box.deps, workflow, { cwd: box.repo.root, packageFolder })).nodes.a.output).toBe(
    'packaged',
  );
});

const many = (include: string) => Array.from({ length: 200 }, (_, n) => ({ id: `n${n}`, include }));

test.for([
  ['a cycle', [{ id: 'i', include: 'flow' }], /cycle: flow → block → flow/],
  ['an invalid block', [{ id: 'a' }], /included workflow 'block' is invalid: .*needs one of/],
  ['a missing command', [{ id: 'a', command: 'lost' }], /'inc__a'.*'lost' was not found/],
  ['an input that is not given', [{ id: 'a', prompt: '$INPUTS.topic' }], /uses the input 'topic'/],
  ['an id that clashes', [{ id: 'taken', bash: 'true' }], /both be called 'inc__taken'/],
  ['too many nodes', many('wide'), /more nodes than the limit of 2000/],
])('the including file is invalid for %s', async ([, nodes, message]) => {
  const box = workflowBox();
  box.save([{ id: 'a', bash: 'true' }], { name: 'leaf' });
  box.save(many('leaf'), { name: 'wide' });
  box.save(nodes, { name: 'block' });
  box.save([
    { id: 'inc', include: 'block' },
    { id: 'inc__taken', bash: 'true' },
  ]);
  const { errors, workflows } = await box.workflow('list');
  expect(workflows.map(({ name }) => name)).not.toContain('flow');
  expect(errors.find(({ file }) => file.endsWith('flow.yaml')).error).toMatch(message);
});

test('what only a whole run can have is dropped from a block, with a warning that the run keeps', async () => {
  const box = await libraryBox();
  box.save([{ id: 'a', bash: 'true' }], { name: 'block', evidence_policy: { required: true } });
  expect(await box.run([{ id: 'inc', include: 'block' }])).toMatchObject({
    status: 'completed',
    warnings: [expect.stringContaining('evidence_policy')],
  });
});

test("a block's container is dropped, and a sandbox that does not reach a block or a child is warned of", async () => {
  const box = workflowBox();
  box.save([{ id: 'p', prompt: 'Go', denied_tools: ['Bash(rm *)'] }], { name: 'block', container: { enabled: true } });
  box.save(
    [
      { id: 'i', include: 'block' },
      { id: 'c', workflow: 'block' },
    ],
    { sandbox: { enabled: true } },
  );
  const { warnings } = await box.workflow('validate', 'flow');
  for (const words of ['into an included block', 'into a child run', "'Bash(rm *)' has no effect"])
    expect(warnings).toContainEqual(expect.stringContaining(words));
  box.save([{ id: 'i', include: 'block' }]);
  expect((await box.workflow('run', 'flow')).status).toBe('completed');
});
