import { expect, test } from 'vitest';
import { desk } from '../briefs/support.ts';
import { getRunService } from '../support/run-service.ts';

test('a list of runs leaves out one that is deleted while the list is made', async () => {
  const box = desk();
  box.save([{ id: 'a', bash: 'true' }]);
  await box.stopped((await box.call('run_workflow', { name: 'flow' })).runId);
  const { runId } = await box.call('request_approval', { message: 'May I?' });
  const runs = await getRunService(box.core);
  const heads = await runs.engine.list();
  box.clock.at = new Date(box.clock.at.getTime() + 1000);
  expect([heads.length, await runs.cleanUp(0)]).toEqual([2, { deleted: 1, kept: 0 }]);
  expect(await runs.readSummaries(heads)).toMatchObject([{ runId }]);
});

test('a step is marked as asking if a gate is anywhere within it', async () => {
  const box = desk();
  const gate = { id: 'gate', approval: { message: 'Go?' } };
  const rounds = { until: 'DONE', max_iterations: 2 };
  box.save([gate], { name: 'block' });
  box.save([
    { id: 'plain', bash: 'true' },
    gate,
    { id: 'talk', loop: { ...rounds, prompt: 'Talk', interactive: true, gate_message: 'More?' } },
    {
      id: 'group',
      loop_group: {
        ...rounds,
        nodes: [
          { id: 'inner', include: 'block' },
          { id: 'end', depends_on: ['inner'], bash: 'true' },
        ],
      },
    },
  ]);
  const { workflows } = await box.call('list_workflows', {});
  expect(workflows.find(({ name }) => name === 'flow')?.steps.map(({ asks }) => asks)).toEqual([
    false,
    true,
    true,
    true,
  ]);
});
