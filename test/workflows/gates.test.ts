import { expect, test } from 'vitest';
import { answerApproval, hydrateResumableRun } from '../../src/main/library.ts';
import { libraryBox, statesOf, workflowBox } from '../support/workflows.ts';

async function atGate(approval: object, replies?: object[]) {
  const box = await libraryBox(replies);
  const run = await box.run([
    { id: 'gate', approval: { message: 'Ship?', ...approval } },
    { id: 'ship', depends_on: ['gate'], trigger_rule: 'all_done', bash: 'echo $gate.output' },
  ]);
  return {
    box,
    run,
    answer: (decision: string, text?: string) => answerApproval(box.deps, run.runId, { decision, text }),
  };
}

test.for([
  [{}, 'fine', ''],
  [{ capture_response: true }, 'fine', 'fine'],
  [{ capture_response: true }, undefined, 'Approved'],
  [{ decisions: [{ id: 'approve' }] }, 'fine', '{"decision":"approve","text":"fine"}'],
])('a gate with %j, approved with %j, gives %j', async ([approval, comment, output]) => {
  const { run, answer } = await atGate(approval);
  expect(run).toMatchObject({ status: 'paused', approvals: [{ nodeId: 'gate', message: 'Ship?' }] });
  expect((await answer('approve', comment)).nodes.ship).toMatchObject({ state: 'completed', output });
});

test('each rejection but the last is reworked and asked again; the last cancels', async () => {
  const { box, answer } = await atGate({ on_reject: { prompt: 'Redo: $REJECTION_REASON', max_attempts: 2 } });
  expect(statesOf(await answer('reject', 'too long'))).toEqual({ gate: 'paused', ship: 'pending' });
  const ended = await answer('reject', 'still too long');
  expect(ended).toMatchObject({ status: 'cancelled', error: expect.stringContaining('still too long') });
  expect(ended.nodes.ship.state).toBe('pending');
  expect(box.asked().map(({ prompt }) => prompt)).toEqual(['Redo: too long']);
});

test('a final rejection cancels at once, even where there could be a rework', async () => {
  const { box, run } = await atGate({ on_reject: { prompt: 'Redo' } });
  const ended = await answerApproval(box.deps, run.runId, { decision: 'reject', final: true });
  expect([ended.status, box.asked()]).toEqual(['cancelled', []]);
});

test('a rework that fails lets nothing through, and a resume does it again and waits', async () => {
  const { box, run, answer } = await atGate({ on_reject: { prompt: 'Redo' } }, [{ times: 1, error: 'broke' }]);
  expect(statesOf(await answer('reject'))).toEqual({ gate: 'failed', ship: 'pending' });
  expect(statesOf(await (await hydrateResumableRun(box.deps, run.runId)).resume())).toEqual({
    gate: 'paused',
    ship: 'pending',
  });
  expect(box.asked()).toHaveLength(2);
});

test('of two answers that race, one counts', async () => {
  const { answer } = await atGate({});
  const outcomes = await Promise.allSettled([answer('approve'), answer('reject')]);
  const winner = outcomes.findIndex(({ status }) => status === 'fulfilled');
  expect(outcomes[winner].value.status).toBe(['completed', 'cancelled'][winner]);
  expect(outcomes[1 - winner].reason.code).toBe('wrong_status');
});

test('with several gates an answer names one, and releases its dependents alone', async () => {
  const box = await libraryBox();
  const { runId } = await box.run(
    ['a', 'b'].flatMap((id) => [
      { id, approval: { message: id } },
      { id: `after-${id}`, depends_on: [id], bash: 'true' },
    ]),
  );
  await expect(answerApproval(box.deps, runId, { decision: 'approve' })).rejects.toThrow(/Several.*a, b/);
  const run = await answerApproval(box.deps, runId, { decision: 'approve', nodeId: 'b' });
  expect(statesOf(run)).toEqual({ a: 'paused', 'after-a': 'pending', b: 'completed', 'after-b': 'completed' });
});

test('a gate can be answered while another node works', async () => {
  const box = await libraryBox();
  const running = box.run([
    { id: 'busy', bash: 'until [ -e released ]; do sleep 0.05; done' },
    { id: 'gate', approval: { message: 'Release?' } },
    { id: 'release', depends_on: ['gate'], bash: ': > released' },
  ]);
  await expect.poll(() => box.messages).toEqual(['gate: Release?']);
  const { runId } = await box.store.getActiveWorkflowRunByPath(box.repo.root);
  expect((await answerApproval(box.deps, runId, { decision: 'approve' })).status).toBe('completed');
  expect((await running).status).toBe('completed');
});

test.for([
  ['one', { status: 'completed' }],
  ['two', { status: 'paused', approvals: [{ message: 'Publish two?' }] }],
] as const)(
  'an approval of "one" outlasts a failure only for the same text, and now it is "%s"',
  async ([now, after]) => {
    const box = workflowBox();
    box.repo.write({ text: 'one' });
    box.save([
      { id: 'a', always_run: true, bash: 'cat text' },
      { id: 'gate', depends_on: ['a'], approval: { message: 'Publish $a.output?' } },
    ]);
    const { runId } = await box.workflow('run', 'flow');
    box.repo.write({ '.archon/config.yaml': '[' });
    expect((await box.workflow('approve', runId)).status).toBe('failed');
    box.repo.write({ '.archon/config.yaml': '', text: now });
    expect(await box.workflow('resume', runId)).toMatchObject(after);
  },
);
