import { expect, test } from 'vitest';
import { desk } from '../briefs/support.ts';
import { handOffBox } from '../support/hand-off.ts';

test('an agent asks over MCP, and gets a yes with its comment, or a no', async () => {
  const box = handOffBox();
  const client = await box.connect();
  const first = await client.json('request_approval', { message: 'Drop the table?' });
  const second = await client.json('request_approval', { message: 'And the index?' });
  expect(first).toMatchObject({
    status: 'paused',
    origin: { startedBy: 'test-client' },
    approvals: [{ nodeId: 'approval', message: 'Drop the table?' }],
  });

  await box.workflow('approve', first.runId, '--comment', 'After a backup');
  await box.workflow('reject', second.runId, '--reason', 'It is in use');
  expect(await client.stopped(first.runId)).toMatchObject({
    status: 'completed',
    nodes: { approval: { output: 'After a backup' } },
  });
  expect(await client.stopped(second.runId)).toMatchObject({
    status: 'cancelled',
    error: expect.stringContaining('It is in use'),
  });
});

test('its words are never a template, and long details are the evidence', async () => {
  const { call } = desk();
  const words = 'Pay $5 from $ARTIFACTS_DIR, $INPUTS.x or $approval.output? $1 $BASE_BRANCH "\\n": {';
  const short = await call('request_approval', { message: words, details: words });
  expect(short.approvals[0]!.message).toBe(`${words}\n\n${words}`);

  const details = `# Why\n\n${`${words}\n`.repeat(100)}`;
  const long = await call('request_approval', { message: words, details });
  expect(long.approvals[0]!.message.split('\n\n')).toEqual([
    words,
    expect.stringMatching(/^Details: \/.*details\.md$/),
  ]);
  expect((await call('get_evidence', { run_id: long.runId, node_id: 'approval' })).plan).toMatchObject([
    { text: details },
  ]);
});

test('it does not wait for a place in the queue', async () => {
  const box = desk();
  box.configure({ max_concurrent_runs: 1 });
  box.save([{ id: 'work', bash: 'sleep 60' }]);
  await box.call('run_workflow', { name: 'flow' });
  expect((await box.call('request_approval', { message: 'May I?' })).status).toBe('paused');
});

test.each([
  [{ message: ' ' }, 'must not be blank'],
  [{ message: 'May I?', details: 'x'.repeat(200_001) }, 'over the limit'],
])('a bad question makes no run', async (input, reason) => {
  const { call } = desk();
  await expect(call('request_approval', input)).rejects.toThrow(reason);
  expect((await call('list_runs', {})).runs).toEqual([]);
});

test.each(['person', 'schedule', 'library'])('a client that calls itself %s does not pass for that', async (name) => {
  const { origin } = await desk().core.call('request_approval', { message: 'May I?' }, { door: 'mcp', name });
  expect(origin.startedBy).toBe(`${name} (MCP)`);
});
