// `tarmac agent`, with an npm that installs the scripted agent under a ready-made agent's name.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withoutAgents } from '../support/no-real-agents.ts';
import { workflowBox } from '../support/workflows.ts';

function createUserBox(replies: object[] = []) {
  const box = workflowBox(replies);
  box.configure({ agents: undefined, default_agent: undefined });
  box.env.PATH = `${box.root.path('bin')}${path.delimiter}${box.env.PATH}`;
  function program(name: string, script: string) {
    box.root.write({ [name]: `#!/bin/sh\n${script}\n` });
    fs.chmodSync(box.root.path(name), 0o755);
  }
  const { command, args } = box.agentSettings.agents.scripted;
  const agent = `exec '${[command, ...args].join("' '")}'`;
  program('agent', agent);
  const root = box.root.root;
  program(
    'bin/npm',
    `cat package.json >> '${root}/installs'; mkdir -p node_modules/.bin; cp '${root}/agent' node_modules/.bin/codex-acp`,
  );
  async function json(...words: string[]) {
    const { code, stdout } = await box.cli(['agent', ...words, '--json']);
    return { code, ...JSON.parse(stdout) };
  }
  const sources = async () => Object.fromEntries((await json('list')).agents.map(({ name, source }) => [name, source]));
  return { ...box, program, agent, json, sources };
}

const NONE = { claude: 'missing', codex: 'missing', gemini: 'missing', opencode: 'missing' };

test('a missing agent is told apart from a missing default', async () => {
  const box = createUserBox();
  box.configure({ agents: { mine: { command: 'true' } } });
  box.save([{ id: 'a', prompt: 'Hello' }]);
  expect((await box.workflow('run', 'flow')).error).toContain('Your agents are mine; `tarmac agent default NAME`');
  expect((await box.json('test', 'claude')).error).toContain('is not installed. Run `tarmac agent add claude`');
});

test('add installs a pinned version once, makes it the default, and a workflow then runs with no other config', async () => {
  const box = createUserBox();
  expect(await box.sources()).toEqual(NONE);
  box.save([{ id: 'a', prompt: 'Hello' }]);
  expect(await box.workflow('run', 'flow')).toMatchObject({
    code: 2,
    error: expect.stringContaining('tarmac agent add'),
  });

  expect(await box.json('add', 'codex')).toMatchObject({
    code: 0,
    defaultAgent: 'codex',
    installed: expect.stringMatching(/codex-acp@\d/),
  });
  expect(await box.json('add', 'codex')).not.toHaveProperty('installed');
  expect(Object.values(JSON.parse(box.root.read('installs')).dependencies)).toEqual([
    expect.stringMatching(/^[\d.]+$/),
  ]);
  expect(await box.sources()).toEqual({ ...NONE, codex: 'installed' });
  expect((await box.workflow('run', 'flow')).nodes.a.output).toBe('Hello');
});

test('use_agent installs an agent only if it is missing, and makes it the default in place of another', async () => {
  const box = createUserBox();
  box.configure({ agents: { mine: { command: 'true' } }, default_agent: 'mine' });
  const use = async (name: string) =>
    JSON.parse((await box.cli(['call', 'use_agent', JSON.stringify({ name })])).stdout);
  for (const name of ['codex', 'mine', 'codex']) expect((await use(name)).defaultAgent).toBe(name);
  expect(box.root.read('installs').match(/"dependencies"/g)).toHaveLength(1);
  expect(await use('nobody')).toHaveProperty('error');
});

test('add replaces a copy of another version, but keeps it if npm fails', async () => {
  const box = createUserBox();
  await box.json('add', 'codex');
  box.home.write({ 'agents/codex/package.json': '{"dependencies": {"@agentclientprotocol/codex-acp": "0.0.1"}}' });
  box.program('bin/npm', 'mkdir node_modules; echo "npm error ENOSPC" >&2; exit 1');
  expect(await box.json('add', 'codex')).toMatchObject({
    code: 2,
    error: expect.stringMatching(/could not be installed: npm error ENOSPC/),
  });
  expect([fs.readdirSync(box.home.path('agents')), (await box.json('test', 'codex')).ok]).toEqual([['codex'], true]);
});

test('an agent on PATH needs no install, an entry of the config comes before it, and a default stays', async () => {
  const box = createUserBox();
  box.program('bin/gemini', `echo "$@" > '${box.root.path('args')}'; ${box.agent}`);
  box.program('bin/opencode', box.agent);
  box.configure({ agents: { opencode: { command: 'no-such-program' } }, default_agent: 'opencode' });
  expect(await box.json('add', 'gemini')).toMatchObject({ code: 0, defaultAgent: 'opencode' });
  expect((await box.cli(['agent', 'list'])).stdout).toMatch(
    /opencode \(default\) +in the config +.*'no-such-program' was not found.*✓ gemini +on PATH/s,
  );
  expect((await box.json('default', 'gemini')).defaultAgent).toBe('gemini');
  expect([(await box.json('test', 'gemini')).ok, box.root.read('args'), box.root.exists('installs')]).toEqual([
    true,
    '--acp\n',
    false,
  ]);
});

test.for([
  [{ error: 'credit balance too low' }, /credit balance/],
  [{ text: ' ' }, /blank answer/],
])('test exits 1 when the agent replies %j', async ([reply, error]) => {
  const box = createUserBox([reply]);
  box.configure(box.agentSettings);
  expect(await box.json('test', 'scripted')).toMatchObject({ code: 1, ok: false, error: expect.stringMatching(error) });
});

test('test has a time limit', async () => {
  const box = createUserBox([{ delayMs: 600_000 }]);
  box.configure(box.agentSettings);
  const { stdout } = await box.cli(['call', 'test_agent', '{"name": "scripted", "timeout_seconds": 1}']);
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, error: expect.stringContaining('did not answer in 1 s') });
});

test.for([
  ['add', 'cursor'],
  ['test', 'claude'],
  ['default', 'constructor'],
  ['permissions', 'most'],
  ['forget', 'execute: x'],
])('%s %s is refused, and changes nothing', async (words) => {
  const box = createUserBox();
  const before = box.home.read('config.json');
  expect(await box.json(...words)).toMatchObject({ code: 2, error: expect.stringContaining(words[1]) });
  expect(box.home.read('config.json')).toBe(before);
});

test('only a person installs an agent or sets a level', async () => {
  const box = createUserBox();
  for (const words of [
    ['add', 'codex'],
    ['permissions', 'all'],
  ]) {
    expect(await box.cli(['agent', ...words], { TARMAC_RUN_ID: 'any' })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Only a person'),
    });
  }
  const { call } = await box.mcp();
  expect((await call('set_permission_level', { folder: box.repo.root, permissions: 'all' })).isError).toBe(true);
  expect([box.root.exists('installs'), (await box.json('permissions')).permissions]).toEqual([false, 'edit']);

  await box.json('permissions', 'ask');
  expect(JSON.parse((await box.cli(['call', 'list_permissions'])).stdout).repositories).toEqual([
    { folder: box.repo.root, permissions: 'ask', answers: [] },
  ]);
});

test("the tests' own PATH hides an agent, and keeps the programs beside it", async () => {
  const box = createUserBox();
  box.program('bin/claude-agent-acp', box.agent);
  expect((await box.sources()).claude).toBe('path');
  box.env.PATH = withoutAgents(box.env.PATH, box.root.root);
  expect([await box.sources(), (await box.json('add', 'codex')).code]).toEqual([NONE, 0]);
});
