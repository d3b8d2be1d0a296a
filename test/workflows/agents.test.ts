// Prompt, command and loop nodes, against an agent that speaks ACP from a script.
import { describe, expect, test } from 'vitest';
import { answerApproval, createAcpAgents, hydrateResumableRun } from '../../src/main/library.ts';
import { libraryBox } from '../support/workflows.ts';

/** The sessions that were asked, numbered by first use. */
const sessionsOf = (box) => {
  const ids = box.asked().map(({ session }) => session);
  return ids.map((id) => [...new Set(ids)].indexOf(id));
};

test('a prompt goes as written, in the working folder, and a command file takes the arguments', async () => {
  const box = await libraryBox([{ match: '^Find', text: 'a bug' }]);
  box.repo.write({ '.archon/commands/fix.md': '\uFEFFFix $find.output\r\nin $2\r\n' });
  await box.run(
    [
      { id: 'find', prompt: '  Find $ARGUMENTS\n' },
      { id: 'fix', depends_on: ['find'], command: 'fix' },
    ],
    { arguments: ['faults in', 'login'] },
  );
  expect(box.asked()).toMatchObject([
    { prompt: 'Find faults in login', cwd: box.repo.root },
    { prompt: 'Fix a bug\nin login\n' },
  ]);
});

test('a session goes on through one-node layers and a gate, until a fresh one is asked for', async () => {
  const box = await libraryBox();
  const { runId } = await box.run([
    { id: 'a', prompt: 'a' },
    { id: 'gate', depends_on: ['a'], approval: { message: 'Go on?' } },
    { id: 'b', depends_on: ['gate'], prompt: 'b' },
    { id: 'c', depends_on: ['b'], prompt: 'c', context: 'fresh' },
    { id: 'd', depends_on: ['c'], prompt: 'd' },
    { id: 'e', depends_on: ['d'], prompt: 'e' },
    { id: 'f', depends_on: ['d'], prompt: 'f' },
  ]);
  await answerApproval(box.deps, runId, { decision: 'approve' });
  expect(sessionsOf(box)).toEqual([0, 0, 1, 1, 2, 3]);
});

describe('output_format', () => {
  const output_format = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] };

  test('says what was wrong, asks again, and gives compact JSON', async () => {
    const box = await libraryBox([{ times: 1, text: '{"n": "many"}' }, { text: 'Sorry: { "n": 3 } it is' }]);
    expect((await box.run([{ id: 'a', prompt: 'Count', output_format }])).nodes.a.output).toBe('{"n":3}');
    expect(box.asked()[1].prompt).toMatch(/must be integer/);
  });

  test("is checked even with the validator's own keyword $async", async () => {
    const box = await libraryBox([{ times: 1, text: '{}' }, { text: '{"n": 3}' }]);
    const { nodes } = await box.run([{ id: 'a', prompt: 'Count', output_format: { ...output_format, $async: true } }]);
    expect(nodes.a.output).toBe('{"n":3}');
  });

  test('fails after three more tries', async () => {
    const box = await libraryBox([{ text: 'No.' }]);
    expect((await box.run([{ id: 'a', prompt: 'Count', output_format }])).nodes.a.error).toMatch(/holds no JSON/);
    expect(box.asked()).toHaveLength(4);
  });
});

test.for([
  [{ text: 'Half an', error: 'invalid token' }, /invalid token/],
  [{ text: ' \n' }, /blank answer/],
  [{ delayMs: 600_000 }, /timed out/],
])('the reply %j fails the node', async ([reply, error]) => {
  const idle = reply.delayMs && { idle_timeout: 500 };
  const { nodes } = await (await libraryBox([reply])).run([{ id: 'a', prompt: 'x', ...idle }]);
  expect(nodes.a).toMatchObject({ state: 'failed', output: '', error: expect.stringMatching(error) });
});

test.for([
  [{ command: 'no-such-agent' }, /'no-such-agent' was not found/],
  [{ command: 'bash', args: ['-c', 'echo no licence >&2; exit 3'] }, /exit 3 before it was ready: no licence/],
])('the dead agent %j fails its node clearly, and the run resumes with a live one', async ([scripted, error]) => {
  const box = await libraryBox();
  const { agents } = box.deps;
  box.deps.agents = createAcpAgents({ agents: { scripted }, default_agent: 'scripted' });
  const run = await box.run([{ id: 'a', prompt: 'x' }]);
  expect(run.nodes.a.error).toMatch(error);
  expect((await (await hydrateResumableRun({ ...box.deps, agents }, run.runId)).resume()).status).toBe('completed');
});

test.for([
  ['approve', 'ran it'],
  ['reject', 'DENIED'],
])('a request for permission waits for a person, and %s gives "%s"', async ([decision, output]) => {
  const box = await libraryBox([{ permission: 'rm -r build', text: 'ran it' }]);
  const running = box.run([{ id: 'a', prompt: 'x' }]);
  await expect.poll(() => box.messages).toEqual([expect.stringContaining('rm -r build')]);
  const { runId, status, approvals } = await box.store.getActiveWorkflowRunByPath(box.repo.root);
  expect([status, approvals[0].kind]).toEqual(['running', 'permission']);
  await answerApproval(box.deps, runId, { decision });
  expect(await running).toMatchObject({ status: 'completed', nodes: { a: { output } } });
});

describe('loop', () => {
  const loop = (more = {}) => [
    { id: 'a', loop: { prompt: 'Go [$LOOP_PREV_OUTPUT|$LOOP_USER_INPUT]', until: 'DONE', max_iterations: 3, ...more } },
  ];
  const replies = [{ times: 1, text: 'first' }, { text: 'second <promise>DONE</promise>' }];

  test.for([
    [false, [0, 0]],
    [true, [0, 1]],
  ])('goes round until its signal, with fresh_context %s', async ([fresh_context, sessions]) => {
    const box = await libraryBox(replies);
    expect((await box.run(loop({ fresh_context }))).nodes.a.output).toBe('second');
    expect(box.asked().map(({ prompt }) => prompt)).toEqual(['Go [|]', 'Go [first|]']);
    expect(sessionsOf(box)).toEqual(sessions);
  });

  test('ends when until_bash succeeds, and fails when its iterations are used up', async () => {
    const box = await libraryBox([{ text: 'working' }]);
    expect((await box.run(loop({ until_bash: '[ -e once ] || { : > once; false; }' }))).status).toBe('completed');
    expect(box.asked()).toHaveLength(2);
    expect((await box.run(loop())).nodes.a.error).toMatch(/max iterations/);
    expect(box.asked()).toHaveLength(5);
  });

  test('that is interactive pauses, and takes the comment into the same session', async () => {
    const box = await libraryBox(replies);
    const { runId, approvals } = await box.run(loop({ interactive: true, gate_message: 'Well?' }));
    expect(approvals[0].message).toMatch(/Iteration 1 .*Well\?$/s);
    expect((await answerApproval(box.deps, runId, { decision: 'approve', text: 'shorter' })).status).toBe('completed');
    expect([box.asked()[1].prompt, sessionsOf(box)]).toEqual(['Go [first|shorter]', [0, 0]]);
  });
});
