// The fields made for one vendor: each is passed on, or warned of.
import { describe, expect, test } from 'vitest';
import { parseWorkflow } from '../../src/main/library.ts';
import { flow } from '../support/workflows.ts';
import { CLAUDE, chainNodes, createScriptedAgentBox, selectOption } from './support.ts';

const FIELDS = {
  thinking: 'adaptive',
  fallbackModel: 'spare',
  betas: ['one'],
  settingSources: ['project'],
  skills: ['review'],
  agents: { helper: { description: 'Helps', prompt: 'Help' } },
  allowed_tools: ['Read', 'mcp__almanac__tides'],
  denied_tools: ['WebFetch'],
  maxBudgetUsd: 2,
};
const UNSUPPORTED_FIELDS = {
  hooks: { PreToolUse: [{ matcher: 'Bash', response: { decision: 'block' } }] },
  webSearchMode: 'live',
  pi: { enableExtensions: false },
};

const parsed = (node: object, more?: object) => parseWorkflow(JSON.stringify(flow(chainNodes(node), more)));

test.for([
  [
    { ...FIELDS, ...UNSUPPORTED_FIELDS },
    { requires: ['github'], modelReasoningEffort: 'xhigh', webSearchMode: 'cached' },
  ],
  [{ thinking: { type: 'enabled', budgetTokens: 8000 }, skills: [], mcp: { path: 'a.json', optional: true } }, {}],
  [
    { sandbox: { enabled: true, network: { allowedDomains: [] } } },
    { container: { enabled: false, write_back: 'auto' } },
  ],
])('the forms that Archon takes load without a word: case %#', ([node, more]) => {
  expect(parsed(node, more)).toMatchObject({ errors: [], warnings: [] });
});

test.for([
  { effort: 'extreme' },
  { thinking: true },
  { allowed_tools: 'Read' },
  { maxBudgetUsd: 0 },
  { sandbox: { enabled: 'no' } },
  { mcp: { path: 'a.json', optinal: true } },
])('%j is an error that names the field', (node) => {
  expect(parsed(node).errors).toEqual([expect.stringContaining(`node 'n0': ${Object.keys(node)[0]}`)]);
});

test('Claude gets its own options in every session, and only the rest is warned of', async () => {
  const capabilities = { sessionCapabilities: { resume: {}, systemPrompt: {} } };
  const box = await createScriptedAgentBox({ name: CLAUDE, capabilities });
  const node = { ...FIELDS, ...UNSUPPORTED_FIELDS, systemPrompt: 'You are $ARGUMENTS' };
  const { warnings } = await box.run(
    chainNodes({ sandbox: { enabled: false } }, node),
    { arguments: 'a pedant' },
    { sandbox: {} },
  );
  const { allowed_tools: _, denied_tools, ...same } = FIELDS;
  const [first, second] = box.sent(/new|resume/).map(({ params }) => params);
  expect(first._meta.claudeCode.options).toEqual({ promptSuggestions: false });
  expect(second._meta.claudeCode.options).toEqual({
    ...same,
    promptSuggestions: false,
    thinking: { type: 'adaptive' },
    tools: ['Read', 'Skill'],
    disallowedTools: denied_tools,
    sandbox: { enabled: true },
  });
  expect(second.systemPrompt).toEqual({ mode: 'append', content: [{ type: 'text', text: 'You are a pedant' }] });
  expect(box.asked()[1].prompt).toBe('p1');
  expect(warnings.map((warning) => /: (\w+) cannot be passed on/.exec(warning)[1]).sort()).toEqual(
    Object.keys(UNSUPPORTED_FIELDS).sort(),
  );
});

test("any other agent is warned of for each, in validate and once in the run, and for a workflow's default only once", async () => {
  const box = await createScriptedAgentBox({ session: { configOptions: [selectOption('thought_level', ['high'])] } });
  box.save(chainNodes(FIELDS, {}), { effort: 'high', thinking: 'disabled' });
  const { warnings } = await box.workflow('validate', 'flow');
  expect(warnings).toHaveLength(Object.keys(FIELDS).length);
  expect(warnings).toContainEqual(expect.stringContaining("node 'n0', node 'n1': thinking cannot be passed on"));
  const { code, stderr } = await box.workflow('run', 'flow');
  expect([code, stderr.match(/cannot be passed on/g).length]).toEqual([0, warnings.length]);
});

test('a pattern in allowed_tools is said to allow the whole tool', async () => {
  const box = await createScriptedAgentBox({ name: CLAUDE });
  const { warnings } = await box.run(chainNodes({ allowed_tools: ['Bash(git *)'] }));
  expect(warnings).toEqual([expect.stringContaining("'Bash(git *)' allows all of Bash")]);
});

describe('a sandbox or a container that cannot be had', () => {
  test.for([
    [{ sandbox: {} }, {}, 'sandbox'],
    [{}, { sandbox: { enabled: true } }, 'sandbox'],
    [{}, { container: { enabled: true } }, 'container'],
  ])('stops the run unless a person allows it: %j %j', async ([node, more, field]) => {
    const box = await createScriptedAgentBox();
    box.save(chainNodes(node), more);
    expect(await box.workflow('run', 'flow')).toMatchObject({
      code: 2,
      error: expect.stringMatching(`${field}.*--allow-unenforced`),
    });
    expect(box.asked()).toEqual([]);
    expect(await box.workflow('run', 'flow', '--allow-unenforced')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(field),
    });
  });

  test('lets Claude go on without its own only if a person allows it, and says so', async () => {
    const box = await createScriptedAgentBox({ name: CLAUDE });
    box.save(chainNodes({ sandbox: {} }));
    expect((await box.workflow('run', 'flow', '--allow-unenforced')).stderr).toContain('runs without it');
    expect(box.sent(/new/)[0].params._meta.claudeCode.options.sandbox).toEqual({
      enabled: true,
      failIfUnavailable: false,
    });
  });

  test('fails its node if the agent was exchanged while the run waited', async () => {
    const box = await createScriptedAgentBox({ name: CLAUDE });
    box.save([
      { id: 'gate', approval: { message: 'Go?' } },
      { id: 'a', depends_on: ['gate'], prompt: 'x', sandbox: {} },
    ]);
    const { runId } = await box.workflow('run', 'flow');
    box.script([]);
    expect((await box.workflow('approve', runId)).nodes.a.error).toMatch(/cannot be given the sandbox/);
    expect(box.asked()).toEqual([]);
  });
});

describe('mcp', () => {
  test('adds the servers of a file for one node, with variables filled in', async () => {
    const box = await createScriptedAgentBox();
    box.env.KEY = 'k$OTHER';
    const mcpServers = {
      local: { command: 'node', args: ['$KEY'], env: { A: '$KEY', B: `\${MISSING:-spare}`, C: '$MISSING' } },
      remote: { type: 'http', url: 'http://127.0.0.1:1/', headers: { Authorization: `Bearer \${KEY}` } },
      old: { type: 'sse', url: 'http://127.0.0.1:1/' },
      tarmac: { command: 'node' },
    };
    box.repo.write({ 'servers.json': `\uFEFF${JSON.stringify({ mcpServers })}\r\n` });
    await box.run(chainNodes({ mcp: 'servers.json' }, { mcp: { path: 'none.json', optional: true } }));
    const [first, second] = box.sent(/new|resume/).map(({ params }) => params.mcpServers.slice(1));
    const env = Object.entries({ A: 'k$OTHER', B: 'spare', C: '' }).map(([name, value]) => ({ name, value }));
    expect([first, second]).toEqual([
      [
        { name: 'local', command: expect.stringMatching(/^\/.*node$/), args: ['$KEY'], env },
        { ...mcpServers.remote, name: 'remote', headers: [{ name: 'Authorization', value: 'Bearer k$OTHER' }] },
      ],
      [],
    ]);
    expect(box.messages.join('\n')).toMatch(/\$MISSING.*'tarmac'.*'old' is left out.*none\.json/s);
  });

  test.for([
    [{ servers: { local: { type: 'stdio', command: 'node' } }, inputs: [] }, 'local'],
    [{ local: { command: 'node' } }, 'local'],
    [{ servers: { command: 'node' } }, 'servers'],
  ])('the file %j names the server %s', async ([content, name]) => {
    const box = await createScriptedAgentBox();
    box.repo.write({ 'servers.json': JSON.stringify(content) });
    await box.run(chainNodes({ mcp: 'servers.json' }));
    expect(box.sent(/new/)[0].params.mcpServers.slice(1)).toMatchObject([{ name }]);
  });

  test.for([
    [undefined, /servers\.json does not exist/],
    ['{"a": ', /not valid JSON/],
    ['{"a": {"args": []}}', /a: needs either a command or a url/],
  ])('the file %j fails the node before its agent is asked', async ([content, error]) => {
    const box = await createScriptedAgentBox();
    if (content) box.repo.write({ 'servers.json': content });
    expect((await box.run(chainNodes({ mcp: 'servers.json' }))).nodes.n0.error).toMatch(error);
    expect(box.sent()).toEqual([]);
  });
});
