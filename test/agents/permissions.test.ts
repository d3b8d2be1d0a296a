// Who settles an agent's request: the tool lists, a remembered answer, the level, or a person.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CODEX, chainNodes, createScriptedAgentBox } from './support.ts';

const fileCall = (kind: string, ...paths: string[]) => ({ kind, locations: paths.map((path) => ({ path })) });
const tool = (name: string) => ({ kind: 'other', name });

/** What becomes of each call: `allowed`, `refused`, or `asked` if a person is. One node makes each, all at once. */
async function decideCalls(calls: unknown[], { name, node = {}, flags = [], prepare = () => {} } = {}) {
  const box = await createScriptedAgentBox({
    name,
    replies: calls.map((permission, index) => ({ match: `^${index}$`, permission, text: 'allowed' })),
  });
  prepare(box);
  box.save(calls.map((_, index) => ({ id: `n${index}`, prompt: String(index), ...node })));
  const running = box.workflow('run', 'flow', ...flags);
  let found: (string | undefined)[] = [];
  let runId = '';
  await expect
    .poll(
      async () => {
        runId ||= (await box.workflow('status')).runs[0]?.runId;
        const { nodes, approvals } = await box.workflow('status', runId);
        found = Object.entries(nodes).map(([id, { output }]) =>
          approvals.some(({ nodeId }) => nodeId === id) ? 'asked' : output.replace('DENIED', 'refused'),
        );
        return found.every(Boolean);
      },
      { timeout: 90_000, interval: 300 },
    )
    .toBe(true);
  await box.workflow('cancel', runId);
  await running;
  return found;
}

describe('the level', () => {
  const calls = [
    fileCall('edit', 'a.txt'),
    fileCall('edit', '../a.txt'),
    'make',
    tool('mcp__tarmac__get_run'),
    tool('mcp__tarmac__capture'),
  ];
  const configured = (permissions: string) => (box) => {
    fs.symlinkSync(box.repo.root, box.user.path('link'));
    box.configure({ repositories: { '~/link/': { permissions } } });
  };

  test('is `edit` by default', async () => {
    expect(await decideCalls(calls)).toEqual(['allowed', 'asked', 'asked', 'allowed', 'asked']);
  });

  test("is the repository's, however its path is written", async () => {
    expect(await decideCalls(calls, { prepare: configured('all') })).toEqual(Array(5).fill('allowed'));
  });

  test("is the flag's before all", async () => {
    expect(await decideCalls(calls, { prepare: configured('all'), flags: ['--permissions', 'ask'] })).toEqual(
      Array(5).fill('asked'),
    );
  });
});

test("the tool lists come before the level, and Codex's MCP calls are no shell commands", async () => {
  const mcp = (name: string) => ({ kind: 'execute', rawInput: { server: 'almanac', tool: name, arguments: {} } });
  const node = { allowed_tools: ['Read'], denied_tools: ['mcp__almanac__moon'] };
  const calls = ['make', fileCall('read', '/far/away'), mcp('tides'), mcp('moon')];
  expect(await decideCalls(calls, { name: CODEX, node, flags: ['--allow-tools'] })).toEqual([
    'refused',
    'allowed',
    'allowed',
    'refused',
  ]);
});

describe('remembering', () => {
  async function asking(replies: object[], nodes: object[]) {
    const box = await createScriptedAgentBox({ replies });
    box.save(nodes);
    /** Starts a run, and waits until it has that many questions. */
    async function start(questions = 1) {
      const running = box.workflow('run', 'flow');
      await expect.poll(async () => (await box.workflow('status')).runs[0]?.approvals.length).toBe(questions);
      return { running, ...(await box.workflow('status')).runs[0] };
    }
    return { ...box, start };
  }
  const ran = (permission: unknown, match = '') => ({ match, permission, text: 'ran' });

  test('for the run covers the exact command, is in the log, and ends with the run', async () => {
    const box = await asking([ran('npm test && more', 'p2'), ran('npm test')], chainNodes({}, {}, {}));
    const { runId, running } = await box.start();
    const approving = box.workflow('approve', runId, '--remember', 'run');
    await expect
      .poll(async () => (await box.workflow('status', runId)).approvals)
      .toMatchObject([{ nodeId: 'n2', rule: 'execute: npm test && more' }]);
    await Promise.all([box.workflow('reject', runId), approving, running]);

    const { nodes, events } = await box.workflow('status', runId, '--events');
    expect(nodes).toMatchObject({
      n1: { output: 'ran', unasked: { allowed: 1, refused: 0 } },
      n2: { output: 'DENIED' },
    });
    expect(events.filter(({ type }) => type === 'permission_settled')).toMatchObject([
      { nodeId: 'n1', data: { allowed: true, by: 'run', title: 'npm test' } },
    ]);
    expect(box.home.read(`logs/runs/${runId}/n1.log`)).toContain('Allowed as remembered for this run: npm test');
    await box.workflow('cancel', (await box.start()).runId);
  });

  test.for([
    ['approve', 'ran', 'allow'],
    ['reject', 'DENIED', 'refuse'],
  ])('%s for the repository holds in later runs, until it is revoked', async ([verb, output, word]) => {
    const box = await asking([ran('npm test')], chainNodes({}));
    box.configure({ repositories: { [box.repo.root]: { check: 'kept' } } });
    const { runId, running } = await box.start();
    await Promise.all([box.workflow(verb, runId, '--remember', 'repository'), running]);
    expect((await box.workflow('run', 'flow')).nodes.n0.output).toBe(output);
    expect((await box.cli(['agent', 'permissions'])).stdout).toMatch(new RegExp(`${word} +execute: npm test`));

    expect((await box.cli(['agent', 'forget', 'execute: npm test'])).code).toBe(0);
    expect(JSON.parse(box.home.read('config.json')).repositories).toEqual({
      [box.repo.root]: { check: 'kept', answers: [] },
    });
    await box.workflow('cancel', (await box.start()).runId);
  });

  test('settles the same question where another node already waits', async () => {
    const box = await asking([ran('npm test')], chainNodes({}, { depends_on: [] }));
    const { runId, running } = await box.start(2);
    await box.workflow('approve', runId, '--node', 'n0', '--remember', 'run');
    expect((await running).nodes.n1.output).toBe('ran');
  });

  test('for the run reaches its child runs, also those that already wait', async () => {
    const fan = {
      id: 'each',
      depends_on: ['list'],
      workflow: 'child',
      fan_out: { items: '$list.output', max_parallel: 2 },
    };
    const box = await asking([ran('npm test')], [{ id: 'list', bash: 'echo [1,2,3]' }, fan]);
    box.save(chainNodes({}), { name: 'child', mutates_checkout: false });
    const running = box.workflow('run', 'flow');
    const top = async () => (await box.workflow('status')).runs.find(({ workflow }) => workflow === 'flow');
    await expect.poll(async () => (await top())?.approvals.length).toBe(2);
    const { runId, approvals } = await top();
    await box.workflow('approve', runId, '--node', approvals[0].nodeId, '--remember', 'run');
    expect((await running).status).toBe('completed');
  });

  test('is refused for a request that names no command', async () => {
    const box = await asking([ran({ kind: 'execute', title: 'Run the tests' })], chainNodes({}));
    const { runId } = await box.start();
    expect(await box.workflow('approve', runId, '--remember', 'run')).toMatchObject({
      code: 2,
      error: expect.stringContaining('cannot be remembered'),
    });
    await box.workflow('cancel', runId);
  });
});
