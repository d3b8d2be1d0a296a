import { expect, test } from 'vitest';
import { answerApproval, hydrateResumableRun } from '../../src/main/library.ts';
import { libraryBox, statesOf } from '../support/workflows.ts';

const counts = (file: string) => `echo x >> ${file}; grep -c x ${file}`;
const group = (id: string, nodes: object[], fields: object, more?: object) => ({
  id,
  loop_group: { max_iterations: 5, ...fields, nodes },
  ...more,
});

test('the body reads outer outputs and the iteration before, in conditions too', async () => {
  const box = await libraryBox();
  const body = [
    { id: 'n', bash: `echo "{\\"n\\": $(${counts('count')})}"` },
    {
      id: 'second',
      depends_on: ['n'],
      when: "$LOOP_PREV.n.output.n == '1'",
      bash: 'echo "after $LOOP_PREV_OUTPUT" >> said',
    },
    { id: 'say', depends_on: ['n'], bash: 'echo $LOOP_PREV.n.output.n/$goal.output' },
  ];
  const run = await box.run([
    { id: 'goal', bash: 'echo 3' },
    group('g', body, { until_bash: '(( $n.output.n == $goal.output ))' }, { depends_on: ['goal'] }),
  ]);
  expect(run.nodes.g).toMatchObject({ state: 'completed', output: '2/3', iteration: 3 });
  expect(run.nodes['g.second']).toMatchObject({ state: 'skipped', group: 'g' });
  expect(box.repo.read('said')).toBe('after /3\n');
});

test('a group waits for a lower node that only its body reads', async () => {
  const box = await libraryBox();
  const run = await box.run([
    { id: 'slow', bash: 'sleep 0.3; echo late' },
    { id: 'quick', bash: 'true' },
    group('g', [{ id: 'a', bash: 'echo $slow.output' }], { until_bash: 'true' }, { depends_on: ['quick'] }),
  ]);
  expect(run.nodes.g.output).toBe('late');
});

test('a resume keeps what completed in the failed iteration, and the one before it', async () => {
  const box = await libraryBox();
  const body = [
    { id: 'n', bash: counts('count') },
    {
      id: 'check',
      depends_on: ['n'],
      bash: '[ $n.output = 1 ] || [ -e fixed ] || exit 1; echo $LOOP_PREV.n.output-$n.output',
    },
  ];
  const failed = await box.run([group('g', body, { until: '1-2' })]);
  expect(failed.error).toMatch(/^'g' failed: 'g.check' failed in iteration 2: bash ended with exit 1$/);
  box.repo.write({ fixed: '' });
  const run = await (await hydrateResumableRun(box.deps, failed.runId)).resume();
  expect([run.status, box.repo.read('count')]).toEqual(['completed', 'x\nx\n']);
});

test('a resume starts a group that used its iterations at 1, and leaves a completed group alone', async () => {
  const box = await libraryBox();
  const failed = await box.run(
    [
      group(
        'done',
        [
          { id: 'ran', bash: counts('once') },
          { id: 'never', bash: 'true', when: "$INPUTS.x == 'y'" },
        ],
        { until_bash: 'true' },
      ),
      group('g', [{ id: 'a', bash: 'echo "[$LOOP_PREV.a.output]" | tee -a said' }], {
        max_iterations: 2,
        until_bash: '[ -e fixed ]',
      }),
    ],
    { inputs: { x: 'n' } },
  );
  box.repo.write({ fixed: '' });
  const run = await (await hydrateResumableRun(box.deps, failed.runId)).resume();
  expect(box.repo.read('said')).toBe('[]\n[[]]\n[]\n');
  expect([statesOf(run)['done.never'], box.repo.read('once')]).toEqual(['skipped', 'x\n']);
});

test('a skipped group skips its body', async () => {
  const box = await libraryBox();
  const run = await box.run([
    { id: 'a', bash: 'echo no' },
    group('g', [{ id: 'b', bash: 'touch ran' }], { until: 'X' }, { depends_on: ['a'], when: "$a.output == 'yes'" }),
  ]);
  expect(statesOf(run)).toEqual({ a: 'completed', g: 'skipped', 'g.b': 'skipped' });
});

test('a failed rework inside a group lets nothing past the group', async () => {
  const box = await libraryBox([{ error: 'out of order' }]);
  const paused = await box.run([
    group('g', [{ id: 'gate', approval: { message: 'Ship?', on_reject: { prompt: 'Redo' } } }], { until_bash: 'true' }),
    { id: 'ship', depends_on: ['g'], trigger_rule: 'all_done', bash: 'true' },
  ]);
  expect(statesOf(paused)).toEqual({ g: 'paused', 'g.gate': 'paused', ship: 'pending' });
  const run = await answerApproval(box.deps, paused.runId, { decision: 'reject' });
  expect(statesOf(run)).toEqual({ g: 'failed', 'g.gate': 'failed', ship: 'pending' });
});

test("the body's session neither comes from outside nor leaks out", async () => {
  const box = await libraryBox();
  await box.run([
    { id: 'before', prompt: 'before' },
    group(
      'g',
      [{ id: 'a', prompt: 'inside' }],
      { until_bash: `[ $(${counts('count')}) = 2 ]` },
      { depends_on: ['before'] },
    ),
    { id: 'after', depends_on: ['g'], prompt: 'after' },
  ]);
  const [before, first, second, after] = box.asked().map(({ session }) => session);
  expect([first === second, before === after, first === before]).toEqual([true, true, false]);
});

test('output_type keeps a file for each iteration', async () => {
  const box = await libraryBox();
  const run = await box.run([group('g', [{ id: 'n', bash: counts('count'), output_type: 'count' }], { until: '2' })]);
  const read = (name: string) => box.home.read(`artifacts/${run.runId}/nodes/${name}`);
  expect([read('g.1.n.md'), read('g.2.n.md')]).toEqual(['1', '2']);
  expect(JSON.parse(read('g.2.n.meta.json'))).toMatchObject({ nodeId: 'g.n', outputType: 'count', size: 1 });
});

test('a loop ends on a field of its answer, and the verdict is the outcome', async () => {
  const box = await libraryBox([
    { times: 1, text: '{"done": false, "good": true}' },
    { text: '{"done": true, "good": false}' },
  ]);
  const flag = { type: 'boolean' };
  const output_format = { type: 'object', properties: { done: flag, good: flag }, required: ['done', 'good'] };
  const run = await box.run(
    [{ id: 'a', output_format, loop: { prompt: 'Go', until_field: 'done', max_iterations: 3 } }],
    {},
    { returns: 'a', outcome_field: 'good' },
  );
  expect(run).toMatchObject({ status: 'completed', outcome: 'failed', nodes: { a: { iteration: 2 } } });
});

test('a listed rejection goes round again while it can, and a final one cancels', async () => {
  const box = await libraryBox();
  const gate = { id: 'gate', approval: { message: 'Good?', decisions: [{ id: 'approve' }, { id: 'reject' }] } };
  const first = await box.run([
    group('g', [gate], { max_iterations: 2, until_bash: '[ $gate.output.decision = approve ]' }),
  ]);
  const second = await answerApproval(box.deps, first.runId, { decision: 'reject' });
  expect([first, second].map(({ approvals }) => approvals[0].revisable)).toEqual([true, false]);
  expect((await answerApproval(box.deps, first.runId, { decision: 'reject', final: true })).status).toBe('cancelled');
});

test('a body node that a resume runs again still sees the iteration before', async () => {
  const box = await libraryBox();
  const body = [
    { id: 'notes', always_run: true, bash: 'echo "$LOOP_PREV.notes.output+x"' },
    { id: 'check', depends_on: ['notes'], bash: '[ $notes.output = +x ] || [ -e fixed ]' },
  ];
  const failed = await box.run([group('g', body, { until_bash: '[ -e fixed ]' })]);
  box.repo.write({ fixed: '' });
  const run = await (await hydrateResumableRun(box.deps, failed.runId)).resume();
  expect([failed, run].map(({ nodes }) => nodes['g.notes'].output)).toEqual(['+x+x', '+x+x']);
});
