// What Tarmac sends an agent, and what it makes of the answers. The scripted agent plays the real ones.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { answerApproval } from '../../src/main/library.ts';
import { CLAUDE, CODEX, chainNodes, costUpdate, createScriptedAgentBox, modes, selectOption } from './support.ts';

const listSentSettings = (box) =>
  box
    .sent(/^session/)
    .map(({ method, params }) => [method.slice(8), params.modeId ?? params.value ?? params.modelId].join(' ').trim());

describe('mode, model and effort', () => {
  test('are set in that order in every session, the effort from the list that the model brings', async () => {
    const model = selectOption('model', ['usual', 'big']);
    const box = await createScriptedAgentBox({
      name: CODEX,
      session: { modes: modes('agent', 'workspace-write', 'read-only'), configOptions: [model] },
      results: {
        'session/set_config_option': { configOptions: [model, selectOption('thought_level', ['low', 'high'])] },
      },
    });
    box.repo.write({ '.archon/config.yaml': 'tiers: {large: {model: big, effort: low}}' });
    await box.run(chainNodes({ modelReasoningEffort: 'high' }, { denied_tools: ['Write'] }), {}, { model: 'large' });
    expect(listSentSettings(box)).toEqual([
      ...['new', 'set_mode workspace-write', 'set_config_option big', 'set_config_option high', 'prompt'],
      ...['resume', 'set_mode read-only', 'set_config_option big', 'set_config_option low', 'prompt'],
    ]);
  });

  test('are not sent unless they are offered, and each miss is a warning', async () => {
    const configOptions = [selectOption('model', ['usual']), selectOption('thought_level', ['low'])];
    const box = await createScriptedAgentBox({ name: CLAUDE, session: { modes: modes('auto'), configOptions } });
    expect((await box.run(chainNodes({ model: 'huge', effort: 'max' }))).status).toBe('completed');
    expect(listSentSettings(box)).toEqual(['new', 'prompt']);
    expect(box.messages.join('\n')).toMatch(/may act without asking.*'huge'.*It offers: usual.*'max'/s);
  });

  test('go back to what the session began with, for a node that names none', async () => {
    const listed = (model: string[], effort: string[]) => ({
      configOptions: [selectOption('model', model), selectOption('thought_level', effort)],
    });
    const [begun, changed] = [listed(['usual', 'big'], ['low', 'max']), listed(['big', 'usual'], ['max', 'low'])];
    const box = await createScriptedAgentBox({ results: { 'session/new': begun, 'session/resume': changed } });
    await box.run(chainNodes({ model: 'big' }, {}));
    expect(listSentSettings(box).slice(3)).toEqual([
      'resume',
      'set_config_option usual',
      'set_config_option low',
      'prompt',
    ]);
  });

  test('go by the older list of models where an agent has only that', async () => {
    const box = await createScriptedAgentBox({
      session: { models: { currentModelId: 'a', availableModels: [{ modelId: 'b' }] } },
    });
    await box.run(chainNodes({ model: 'b' }));
    expect(listSentSettings(box)).toEqual(['new', 'set_model b', 'prompt']);
  });
});

test("Tarmac's own server is handed over so that it starts with no other environment", async () => {
  const box = await createScriptedAgentBox();
  const { runId } = await box.run(chainNodes({}));
  const [{ name, command, args, env }] = box.sent(/new/)[0].params.mcpServers;
  const variables = Object.fromEntries(env.map(({ name, value }) => [name, value]));
  expect([name, variables]).toMatchObject(['tarmac', { TARMAC_HOME: box.home.root, TARMAC_RUN_ID: runId }]);

  const client = new Client({ name: 'agent', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command, args, env: { ...variables, HOME: box.user.root, PATH: '' }, stderr: 'ignore' }),
  );
  expect(JSON.stringify(await client.callTool({ name: 'list_areas' }))).toContain('Health');
});

test('in Electron, that server is told to be Node', async () => {
  process.versions.electron = '45.0.0';
  onTestFinished(() => void delete process.versions.electron);
  const box = await createScriptedAgentBox();
  await box.run(chainNodes({}));
  expect(box.sent(/new/)[0].params.mcpServers[0].env).toContainEqual({ name: 'ELECTRON_RUN_AS_NODE', value: '1' });
});

describe('an agent that must be started in a way of its own', () => {
  test('is started again once it has said that it is opencode', async () => {
    const box = await createScriptedAgentBox({ name: 'OpenCode', env: ['OPENCODE_PERMISSION'] });
    await box.run(chainNodes({}));
    expect(JSON.parse(box.sent(/new/)[0].env.OPENCODE_PERMISSION)).toEqual({ edit: 'ask', bash: 'ask' });
  });

  test.for([true, false])('as Gemini, trusts the folder only if the user does: %s', async (trusted) => {
    const box = await createScriptedAgentBox({ name: 'gemini-cli', env: ['GEMINI_CLI_TRUST_WORKSPACE'] });
    box.configure({ trusted_folders: trusted ? [box.repo.root] : [] });
    await box.run(chainNodes({}));
    expect(box.sent(/new/)[0].env).toEqual(trusted ? { GEMINI_CLI_TRUST_WORKSPACE: 'true' } : {});
    expect(box.messages.join().includes('tarmac trust')).toBe(!trusted);
  });
});

describe('continuing', () => {
  test('loads a session that cannot be resumed, and keeps the replay out of the answer', async () => {
    const box = await createScriptedAgentBox({ capabilities: { loadSession: true } });
    expect((await box.run(chainNodes({}, {}))).nodes.n1.output).toBe('p1');
    expect(listSentSettings(box)).toEqual(['new', 'prompt', 'load', 'prompt']);
  });

  test('falls back on a new session, with a warning', async () => {
    const box = await createScriptedAgentBox({ errors: { 'session/resume': { code: -32603, message: 'Gone' } } });
    await box.run(chainNodes({}, {}));
    expect(listSentSettings(box)).toEqual(['new', 'prompt', 'resume', 'new', 'prompt']);
    expect(box.messages).toEqual([expect.stringContaining('could not reopen')]);
  });

  const named = { context: { resume: 'n0' } };
  const forking = { sessionCapabilities: { fork: {}, resume: {} } };
  const broken = (way: string) => ({ [`session/${way}`]: { code: -32603, message: 'Gone' } });

  test.for([
    ['forks', { capabilities: forking }, ['fork', 'fork'], undefined],
    ['reopens while nobody has added to it', {}, ['resume'], /cannot fork sessions, and another node has added/],
    [
      'reopens if the fork fails',
      { capabilities: forking, errors: broken('fork') },
      ['fork', 'resume', 'fork'],
      /Gone/,
    ],
  ])('a named session %s, and is never replaced by a new one', async ([, role, ways, error]) => {
    const box = await createScriptedAgentBox(role);
    const { nodes } = await box.run(chainNodes({}, named, named));
    expect(listSentSettings(box).filter((call) => call !== 'prompt')).toEqual(['new', ...ways]);
    expect(nodes.n2.error).toEqual(error && expect.stringMatching(error));
  });

  test('a loop whose turn was cut short goes on in a new process', async () => {
    const updates = [{ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'Half' } }];
    const box = await createScriptedAgentBox({ replies: [{ times: 1, updates, delayMs: 600_000 }, { text: 'DONE' }] });
    await box.run([{ id: 'a', idle_timeout: 3000, loop: { prompt: 'go', until: 'DONE', max_iterations: 2 } }]);
    expect(listSentSettings(box)).toEqual(['new', 'prompt', 'cancel', 'resume', 'prompt']);
  });
});

describe('a turn fails', () => {
  const systemError = {
    sessionUpdate: 'session_info_update',
    _meta: { codex: { threadStatus: { type: 'systemError' } } },
  };
  const notSignedIn = { code: -32000, message: 'Authentication required' };

  test.for([
    [{ replies: [{ text: 'Half', response: { stopReason: 'max_tokens' } }] }, /before it had finished: max_tokens/],
    [{ replies: [{ text: 'No', response: { stopReason: 'refusal' } }] }, /refusal/],
    [{ replies: [{ text: 'Hm', response: { stopReason: null } }] }, /no stopReason/],
    [{ name: CODEX, replies: [{ updates: [systemError], text: 'Bad request' }] }, /failed: Bad request/],
    [{ name: CODEX, errors: { 'session/new': notSignedIn } }, /not signed in \(Authentication required\).*codex login/],
    [{ name: CLAUDE, errors: { 'session/prompt': notSignedIn } }, /not signed in.*--cli auth login/],
    [{ results: { initialize: { protocolVersion: 2 } } }, /speaks version 2/],
    [{ session: { sessionId: null } }, /no id/],
  ])('once, and by name: %j', async ([role, error]) => {
    const box = await createScriptedAgentBox(role);
    expect((await box.run(chainNodes({}))).nodes.n0).toMatchObject({ output: '', error: expect.stringMatching(error) });
    expect(box.sent(/initialize/)).toHaveLength(1);
  });

  test('only for now, if the machine slept during it', async () => {
    const box = await createScriptedAgentBox({
      replies: [{ times: 1, permission: 'make', error: 'Stream ended' }, { text: 'Made' }],
    });
    const running = box.run(chainNodes({ retry: { max_attempts: 1, delay_ms: 1000 } }));
    await expect.poll(() => box.messages).toHaveLength(1);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000, shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const { runId } = await box.store.getActiveWorkflowRunByPath(box.repo.root);
    await answerApproval(box.deps, runId, { decision: 'approve' });
    expect((await running).nodes.n0.output).toBe('Made');
  });
});

test('an answer that ends at a refused request comes with a warning', async () => {
  const updates = [{ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'Let me run it.' } }];
  const box = await createScriptedAgentBox({ replies: [{ updates, permission: 'make', ifRefused: '' }] });
  expect((await box.run(chainNodes({ allowed_tools: [] }))).nodes.n0.output).toBe('Let me run it.');
  expect(box.messages.at(-1)).toContain('may be unfinished');
});

describe('usage', () => {
  const turn = (match: string, total: number, more = {}) => ({
    match,
    updates: [costUpdate(total)],
    text: 'ok',
    ...more,
  });

  test("is the growth of the session's total, failed turns too, and what is not reported stays unknown", async () => {
    const response = { usage: { inputTokens: 100, outputTokens: 20 } };
    const box = await createScriptedAgentBox({
      replies: [
        turn('p0', 0.1, { response }),
        turn('p1', 0.3, { times: 1, error: 'overloaded' }),
        turn('p1', 0.7),
        turn('p2', 0.2),
      ],
    });
    const { nodes } = await box.run(
      chainNodes({}, { retry: { max_attempts: 1, delay_ms: 1000 } }, { context: 'fresh' }, {}),
    );
    expect(Object.values(nodes).map(({ usage }) => usage)).toEqual([
      { tokens: 120, costUsd: 0.1 },
      { costUsd: 0.6 },
      { costUsd: 0.2 },
      undefined,
    ]);
  });

  test.for([
    [CLAUDE, 0.25],
    ['OpenCode', 0.5],
  ])('of a fork is only its own, though %s reports %d', async ([name, total]) => {
    const capabilities = { sessionCapabilities: { fork: {} } };
    const box = await createScriptedAgentBox({ name, capabilities, replies: [turn('p0', 0.25), turn('p1', total)] });
    expect((await box.run(chainNodes({}, { context: { resume: 'n0' } }))).nodes.n1.usage).toEqual({ costUsd: 0.25 });
  });

  test('of a session that is kept between runs counts from where the last run left it', async () => {
    const box = await createScriptedAgentBox({ replies: [turn('p0', 5, { times: 1 }), turn('p0', 5.25)] });
    box.save(chainNodes({ persist_session: true }));
    await box.workflow('run', 'flow', '--conversation-id', 'talk');
    expect((await box.workflow('run', 'flow', '--conversation-id', 'talk')).nodes.n0.usage).toEqual({ costUsd: 0.25 });
  });

  test('over maxBudgetUsd stops the turn and fails the node, and a loop has one budget', async () => {
    const box = await createScriptedAgentBox({
      replies: [turn('', 0.6, { times: 1 }), turn('', 1.2, { delayMs: 600_000 })],
    });
    const { nodes } = await box.run([
      { id: 'a', maxBudgetUsd: 1, loop: { prompt: 'go', until: 'DONE', max_iterations: 5 } },
    ]);
    expect(nodes.a).toMatchObject({
      error: expect.stringMatching(/\$1\.2, over .*maxBudgetUsd/),
      usage: { costUsd: 1.2 },
    });
    expect(box.sent(/cancel/)).toHaveLength(1);
  });
});

test("a port of the user's own needs nothing but roster, open, prompt and close", async () => {
  const box = await createScriptedAgentBox();
  box.deps.agents = {
    roster: () => ({ names: ['own'], defaultAgent: 'own', advice: '' }),
    open: async () => ({
      id: 'one',
      prompt: async (text, turn) => turn.onText(`${text}: ${await turn.askPermission('Anything', turn.signal)}`),
      close: async () => {},
    }),
  };
  const { nodes } = await box.run(chainNodes({ systemPrompt: 'Be brief', effort: 'low' }), { allowTools: true });
  expect([nodes.n0.output, box.messages]).toEqual(['Be brief\n\np0: true', [expect.stringContaining('effort')]]);
});
