// The ways in to the registry: `tarmac mcp`, the socket and `tarmac call`.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import readline from 'node:readline';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MAX_MESSAGE_BYTES } from '../src/shared/limits.ts';
import { contracts } from '../src/shared/operations/index.ts';
import { handOffBox } from './support/hand-off.ts';
import { BIN, kill } from './support/sandbox.ts';

const PERSON_ONLY = contracts.filter(({ access }) => access === 'person').map(({ name }) => name);
const request = (id: number, method: string, params = {}) =>
  `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`;
const toolNames = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);

describe('tarmac mcp', () => {
  test('neither lists nor runs what only a person may do, alone or through the app', async () => {
    const box = handOffBox();
    const client = await box.mcp();
    expect(PERSON_ONLY).toContain('answer_approval');
    expect((await toolNames(client)).filter((name) => PERSON_ONLY.includes(name))).toEqual([]);
    for (const setUp of [() => {}, box.serve]) {
      await setUp();
      for (const name of PERSON_ONLY)
        expect(await client.call(name)).toEqual({ isError: true, text: expect.stringContaining('Only a person') });
    }
  });

  test("neither lists nor runs the command line's own operations", async () => {
    const client = await handOffBox().mcp();
    const internal = contracts.filter((contract) => contract.internal).map(({ name }) => name);
    expect((await toolNames(client)).filter((name) => internal.includes(name))).toEqual([]);
    for (const { name } of contracts.filter(({ access }) => access === 'terminal'))
      expect(await client.call(name)).toEqual({ isError: true, text: expect.stringContaining('Unknown tool') });
  });

  test('keeps to --toolsets and --read-only', async () => {
    const box = handOffBox();
    const client = await box.mcp(['--toolsets', 'vault', '--read-only']);
    const { tools } = await client.client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['list_actions', 'list_projects']));
    expect(tools.filter(({ name, annotations }) => name === 'get_run' || !annotations.readOnlyHint)).toEqual([]);
    expect((await client.call('capture', { text: 'x' })).isError).toBe(true);
    expect(await box.cli(['mcp', '--toolsets', 'valut'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('valut'),
    });
  });

  test('logs every call by the names of its arguments, never their values', async () => {
    const box = handOffBox();
    const client = await box.mcp();
    await client.call('capture', { text: 'a private errand' });
    await client.call('capture', { text: 5 });
    await client.call('no_such_tool');
    const log = box.home.read('logs/calls.jsonl');
    expect(log).not.toContain('private');
    expect(
      log
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { tool: 'capture', arg_keys: ['text'], error: null },
      { tool: 'capture', error: 'invalid_input' },
      { tool: 'no_such_tool', error: 'not_found' },
    ]);
  });

  test('answers a script that writes junk and requests and then closes stdin', async () => {
    const child = handOffBox().start(['mcp']);
    child.stdin.end(`not json\n${request(1, 'tools/call', { name: 'list_actions' })}`);
    expect(JSON.parse(await text(child.stdout)).result.content[0].text).toContain('Fix the login redirect');
  });

  test('ends with its input, when that is a file', () => {
    const box = handOffBox();
    box.root.write({ requests: request(1, 'tools/call', { name: 'list_runs' }) });
    const stdin = fs.openSync(box.root.path('requests'), 'r');
    const answer = execFileSync(process.execPath, [BIN, 'mcp'], { env: box.env, stdio: [stdin], timeout: 50_000 });
    fs.closeSync(stdin);
    expect(JSON.parse(`${answer}`)).toMatchObject({ id: 1, result: { isError: false } });
  });

  test('refuses a message past the limit by name, and goes on', async () => {
    const client = await handOffBox().mcp();
    const said = once(client.child.stderr, 'data');
    await expect(client.call('capture', { text: 'x'.repeat(MAX_MESSAGE_BYTES) })).rejects.toThrow('limit of 16 MB');
    expect(`${await said}`).toContain('limit of 16 MB');
    expect((await client.call('list_actions')).isError).toBe(false);
  });

  test('leaves its run with the app, and outlives a restart of the app', async () => {
    const box = handOffBox([{ id: 'a', bash: 'until [ -e go ]; do sleep 0.05; done' }]);
    const app = await box.serve();
    const [starter, watcher] = await Promise.all([box.connect(), box.connect()]);
    const { runId } = await starter.handOff();
    await kill(starter.child);
    box.repo.write({ go: '' });
    expect((await watcher.stopped(runId)).status).toBe('completed');

    await kill(app.child);
    expect((await watcher.json('list_runs')).runs).toHaveLength(1);
    await box.serve();
    expect((await watcher.json('list_runs')).runs).toHaveLength(1);
  });
});

describe('the socket', () => {
  test('is private, and a message past the limit closes that connection alone', async () => {
    const box = handOffBox();
    await box.serve();
    const address = box.home.path('mcp.sock');
    expect(fs.statSync(address).mode & 0o777).toBe(0o600);

    const [polite, flooding] = [net.connect(address), net.connect(address)];
    flooding.on('error', () => {}).write('x'.repeat(MAX_MESSAGE_BYTES + 1));
    const closed = new Promise((resolve) => flooding.once('close', resolve));
    expect(JSON.parse((await once(flooding, 'data'))[0]).error.message).toContain('limit of 16 MB');
    await closed;
    polite.write(request(1, 'ping'));
    expect(JSON.parse((await once(polite, 'data'))[0])).toMatchObject({ id: 1, result: {} });
    polite.destroy();
  });
});

test('a command whose app goes away before it answers does not exit as if nothing had changed', async () => {
  const box = handOffBox();
  const app = net.createServer((socket) =>
    readline.createInterface(socket).on('line', (line) => {
      const { id, method, params } = JSON.parse(line);
      const result = { ...params, serverInfo: params?.clientInfo };
      if (method === 'initialize') socket.write(`${JSON.stringify({ jsonrpc: '2.0', id, result })}\n`);
      if (method === 'tools/call') socket.destroy();
    }),
  );
  await once(app.listen(box.home.path('mcp.sock')), 'listening');
  onTestFinished(() => void app.close());
  const doubt = expect.stringContaining('Check whether the change was made');
  expect(await box.cli(['delegate', 'login', '-w', 'flow'])).toMatchObject({ code: 1, stderr: doubt });
  expect(await box.cli(['call', 'capture', '{"text": "Milk"}'])).toMatchObject({ code: 1, stderr: doubt });
  expect(await (await box.mcp()).call('capture', { text: 'Milk' })).toEqual({ isError: true, text: doubt });
});

test('a run from the command line is logged, in as few lines however long it takes', async () => {
  const box = handOffBox([{ id: 'a', bash: 'sleep 0.3' }]);
  await box.workflow('run', 'flow');
  await box.cli(['workflow', 'run', 'flow', '--allow-tools'], { TARMAC_RUN_ID: 'R' });
  const lines = box.home.read('logs/calls.jsonl').trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { tool: 'start_run_here', error: null },
    { tool: 'follow_run', error: null },
    { tool: 'start_run_here', error: 'person_only' },
  ]);
});

test('`tarmac call` refuses an operation that is part of another command', async () => {
  const box = handOffBox([{ id: 'a', bash: 'true' }]);
  const { code, stdout } = await box.cli(['call', 'delete_old_runs', '{"days": 0}']);
  expect([code, stdout]).toEqual([1, expect.stringContaining('part of another command')]);
});

test('`tarmac done` tells two actions apart by their priority', async () => {
  const box = handOffBox([{ id: 'a', bash: 'true' }]);
  for (const text of ['(A) Clause', '(B) Clause', '(C) Clause']) await box.cli(['add', text]);
  expect((await box.cli(['done', 'Clause', 'pri:high'])).code).toBe(0);
  expect((await box.cli(['done', '(C)', 'Clause'])).code).toBe(0);
  expect((await box.cli(['actions', '@inbox'])).stdout.match(/Clause.*/g)).toEqual(['Clause pri:medium']);
});

test('`tarmac help` explains a command at any depth, and names one that does not exist', async () => {
  const { cli } = handOffBox();
  for (const words of [[], ['add'], ['workflow', 'run']])
    expect(await cli(['help', ...words])).toEqual(await cli([...words, '--help']));
  expect(await cli(['help', 'workflow', 'fly'])).toMatchObject({ code: 2, stderr: expect.stringContaining("'fly'") });
});

test('`tarmac add` takes what looks like an option for words of the action', async () => {
  const { cli } = handOffBox();
  for (const words of [['Check', 'df', '-h'], ['Try', 'node', '--version'], ['--force is needed']])
    expect(await cli(['add', ...words])).toMatchObject({ code: 0, stdout: expect.stringContaining(words.join(' ')) });
});

test('`tarmac add` succeeds inside a run, also for a list that does not exist', async () => {
  expect(await handOffBox().cli(['add', 'Read', '@nowhere'], { TARMAC_RUN_ID: 'x' })).toMatchObject({ code: 0 });
});

describe('tarmac call', () => {
  test('refuses arguments that are nested too deeply, alone or with the app up', async () => {
    const box = handOffBox();
    const json = `{"name": "flow", "inputs": {"a": ${'['.repeat(20_000)}${']'.repeat(20_000)}}}`;
    for (const setUp of [() => {}, box.serve]) {
      await setUp();
      expect((await box.cli(['call', 'run_workflow', json])).stdout).toContain('limit of 256 levels');
    }
  });

  test('prints the result, and exits 1 on a failure and 2 on bad usage', async () => {
    const { cli } = handOffBox();
    expect(await cli(['call', 'search_actions', '{"query": "login"}'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('redirect'),
    });
    expect(await cli(['call', 'get_run', '{}'])).toMatchObject({ code: 1, stdout: expect.stringContaining('run_id') });
    expect(await cli(['call', 'get_run', '{run'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not valid JSON'),
    });
    expect((await cli(['call', 'trust_folder', '{"folder": "/"}'], { TARMAC_RUN_ID: 'R' })).code).toBe(2);
  });

  test('with no app, stays until the run that it started has stopped', async () => {
    const box = handOffBox([{ id: 'a', bash: 'sleep 0.3' }]);
    const { runId } = JSON.parse((await box.cli(['call', 'run_workflow', '{"name": "flow"}'])).stdout);
    expect((await box.workflow('status', runId)).status).toBe('completed');
  });

  test('also when its run has to wait, and a client that serves the queue may start it', async () => {
    const box = handOffBox([{ id: 'a', bash: 'until [ -e go ]; do sleep 0.05; done; sleep 0.5' }]);
    const client = await box.connect();
    const request = { name: 'flow', cwd: box.repo.root };
    await client.json('run_workflow', request);
    const called = box.cli(['call', 'run_workflow', JSON.stringify(request)]);
    await expect.poll(async () => (await client.json('list_runs')).runs.length).toBe(2);
    box.repo.write({ go: '' });
    const { runId } = JSON.parse((await called).stdout);
    expect((await client.json('get_run', { run_id: runId })).status).toBe('completed');
  });
});
