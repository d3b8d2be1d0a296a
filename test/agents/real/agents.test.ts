// Real coding agents, through the built command, against the mock model. Run by `npm run test:agents`.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { isAlive } from '../../support/workflows.ts';
import { createRealAgentBox } from './box.ts';
import { DIALECTS } from './dialects.ts';
import { NAMES } from './install.ts';

const DONE = { text: 'Done.' };

/** The processes that stand in a folder. Only Linux lists that in /proc. */
const listProcessesIn = (folder: string) =>
  (process.platform === 'linux' ? fs.readdirSync('/proc') : []).filter((pid) => {
    try {
      return /^\d+$/.test(pid) && fs.readlinkSync(`/proc/${pid}/cwd`).startsWith(folder);
    } catch {
      return false;
    }
  });

describe.for(NAMES)('%s', (name) => {
  const { write, shell, signIn, stopsWhenRefused, reportsCost } = DIALECTS[name];

  test('is listed as installed, and passes `tarmac agent test`', async () => {
    const box = await createRealAgentBox(name);
    const { agents } = JSON.parse((await box.cli(['agent', 'list', '--json'])).stdout);
    expect(agents.find((agent) => agent.name === name)).toMatchObject({ source: 'installed', available: true });
    expect(await box.cli(['agent', 'test', name])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/model .*: OK$/m),
    });
  });

  test('edits in a worktree without asking, leaves the checkout alone, and reports its usage', async () => {
    const box = await createRealAgentBox(name, {
      EDIT: [{ text: 'Let me write it.', ...write('hello.txt', 'hello') }, DONE],
    });
    box.save([{ id: 'edit', prompt: 'EDIT the file' }]);
    const run = await box.workflow('run', 'flow');
    expect(run).toMatchObject({ code: 0, nodes: { edit: { output: 'Let me write it.\n\nDone.' } } });
    expect(run.cwd).toContain(box.home.path('worktrees'));
    expect(fs.readFileSync(path.join(run.cwd, 'hello.txt'), 'utf8').trim()).toBe('hello');
    expect(box.repo.exists('hello.txt')).toBe(false);
    // These connect to Tarmac's server at the start, though they call none of its tools.
    if (name === 'claude' || name === 'codex') expect(run.warnings).toBeUndefined();
    expect(run.nodes.edit.usage.tokens).toBeGreaterThan(0);
    expect(run.nodes.edit.usage.costUsd > 0).toBe(Boolean(reportsCost));
  });

  test('runs the command that a person allows, and not the one that they refuse', async () => {
    const box = await createRealAgentBox(name, { TOUCH: [shell('touch allowed'), shell('touch refused'), DONE] });
    box.save([{ id: 'a', prompt: 'TOUCH two files' }]);
    const running = box.workflow('run', 'flow');
    const asking = (command: string) => box.waitForRun(({ approvals }) => approvals[0]?.rule === `execute: ${command}`);
    const { runId } = await asking('touch allowed');
    const approving = box.workflow('approve', runId);
    await asking('touch refused');
    await Promise.all([approving, box.workflow('reject', runId)]);

    const { cwd, nodes } = await running;
    expect(['allowed', 'refused'].filter((file) => fs.existsSync(path.join(cwd, file)))).toEqual(['allowed']);
    expect(nodes.a).toMatchObject(
      stopsWhenRefused ? { error: expect.stringContaining('refused') } : { output: 'Done.' },
    );
  });

  test('asks before an edit at the level `ask`', async () => {
    const box = await createRealAgentBox(name, { EDIT: [write('hello.txt', 'hello'), DONE] });
    box.save([{ id: 'a', prompt: 'EDIT the file' }]);
    const running = box.workflow('run', 'flow', '--permissions', 'ask');
    const { runId, cwd } = await box.waitForRun(({ approvals }) => /^edit: .*hello\.txt/.test(approvals[0]?.rule));
    expect(fs.existsSync(path.join(cwd, 'hello.txt'))).toBe(false);
    await box.workflow('approve', runId);
    expect([(await running).code, fs.existsSync(path.join(cwd, 'hello.txt'))]).toEqual([0, true]);
  });

  test("calls one of Tarmac's read tools without asking", async () => {
    const box = await createRealAgentBox(name, {
      SEARCH: [{ tool: 'search_actions$', input: { query: 'ferry' } }, DONE],
    });
    box.vault.write({ '00k-next-actions/contexts/@phone.md': '- [ ] Book the ferry to Mull @phone\n' });
    box.save([{ id: 'a', prompt: 'SEARCH the vault' }]);
    expect(await box.workflow('run', 'flow')).toMatchObject({ code: 0, nodes: { a: { output: 'Done.' } } });
    expect(JSON.stringify(box.requests().at(-1).history)).toContain('Book the ferry to Mull');
  });

  test('continues its session after a gate, in a new process, still asking and counting only the new cost', async () => {
    const box = await createRealAgentBox(name, { FIRST: [{ text: 'Noted.' }], SECOND: [shell('touch later'), DONE] });
    box.save([
      { id: 'first', prompt: 'FIRST, remember the word heron' },
      { id: 'gate', depends_on: ['first'], approval: { message: 'Go on?' } },
      { id: 'second', depends_on: ['gate'], prompt: 'SECOND, go on' },
    ]);
    const { code, runId } = await box.workflow('run', 'flow', '--permissions', 'all');
    expect(code).toBe(3);
    const { nodes, stderr } = await box.workflow('approve', runId);
    expect(stderr).not.toContain('could not reopen');
    expect(nodes.second).toMatchObject({ output: 'Done.', unasked: { allowed: 1 } });
    expect(JSON.stringify(box.requests().at(-1).history)).toMatch(/heron.*SECOND/);
    if (!reportsCost) return;
    // Had its total begun again in the new process, the difference would be too small, or the whole.
    const { events } = await box.workflow('status', runId, '--events');
    const [before, after] = events.flatMap(({ type, data }) => (type === 'usage_reported' ? data.session.costUsd : []));
    expect(nodes.second.usage.costUsd).toBeCloseTo(after - before, 9);
    expect(after - before).toBeGreaterThan(before * 0.99);
  });

  test('leaves no process when it is cancelled in the middle of a command', async () => {
    // Codex goes back to the model while a command still runs, so the model is slow too.
    const box = await createRealAgentBox(name, { SLEEP: [shell('sh sleeper.sh'), { delayMs: 600_000 }] });
    box.repo.write({ 'sleeper.sh': 'echo $$ > pid; exec sleep 600\n' });
    box.save([{ id: 'a', prompt: 'SLEEP now' }]);
    const running = box.workflow('run', 'flow', '--permissions', 'all', '--no-worktree');
    const pid = await box.written('pid');
    expect(isAlive(pid)).toBe(true);
    const { runId } = await box.waitForRun(({ status }) => status === 'running');
    await box.workflow('cancel', runId);
    expect((await running).status).toBe('cancelled');
    expect([isAlive(pid), listProcessesIn(box.root.root)]).toEqual([false, []]);
  });

  test('fails its node when the model gives an error', async () => {
    const box = await createRealAgentBox(name, { FAIL: [{ status: 400 }] });
    box.save([{ id: 'a', prompt: 'FAIL please' }]);
    expect(await box.workflow('run', 'flow')).toMatchObject({
      code: 1,
      nodes: { a: { state: 'failed', output: '', error: expect.stringContaining('Scripted failure') } },
    });
  });

  test.runIf(signIn)('says how to sign in when nobody is, and does not try again', async () => {
    const box = await createRealAgentBox(name, {}, { signedIn: false });
    box.save([{ id: 'a', prompt: 'Hello' }]);
    const { code, nodes, stderr } = await box.workflow('run', 'flow');
    expect([code, nodes.a.error]).toEqual([1, expect.stringMatching(`is not signed in .*${signIn}`)]);
    expect(stderr).not.toContain('will try again');
    expect(await box.cli(['agent', 'test', name])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('not signed in'),
    });
  });

  test.runIf(name !== 'gemini')('forks a named session, so that neither branch sees the other', async () => {
    const box = await createRealAgentBox(name, { 'ROOT|LEFT|RIGHT': [DONE] });
    box.save([
      { id: 'root', prompt: 'ROOT' },
      { id: 'left', depends_on: ['root'], prompt: 'LEFT', context: { resume: 'root' } },
      { id: 'right', depends_on: ['left'], prompt: 'RIGHT', context: { resume: 'root' } },
    ]);
    const { code, nodes } = await box.workflow('run', 'flow');
    expect(code).toBe(0);
    expect(JSON.stringify(box.requests().at(-1).history).match(/ROOT|LEFT|RIGHT/g)).toEqual(['ROOT', 'RIGHT']);
    expect(nodes.right.usage.costUsd).toBe(nodes.root.usage.costUsd);
  });
});

describe.runIf(NAMES.includes('claude'))('claude, with the fields made for it', () => {
  test("gets each node's own tools and model, in a continued session too", async () => {
    const box = await createRealAgentBox('claude', { 'ONE|TWO|THREE': [DONE] });
    const more = { effort: 'low', thinking: 'adaptive', systemPrompt: 'Be brief', settingSources: [], maxBudgetUsd: 5 };
    box.save([
      {
        id: 'one',
        prompt: 'ONE',
        model: 'sonnet',
        allowed_tools: ['Read'],
        denied_tools: ['mcp__tarmac__capture'],
        ...more,
      },
      { id: 'two', depends_on: ['one'], prompt: 'TWO', model: 'haiku', denied_tools: ['Bash'] },
      { id: 'three', depends_on: ['two'], prompt: 'THREE' },
      { id: 'fresh', depends_on: ['three'], prompt: 'ONE', context: 'fresh' },
    ]);
    const { code, stderr } = await box.workflow('run', 'flow');
    expect([code, stderr]).toEqual([0, expect.not.stringMatching(/cannot be passed on|does not offer/)]);
    const [one, two, three, fresh] = box.requests();
    expect(one.tools.filter((tool) => !tool.startsWith('mcp__'))).toEqual(['Read']);
    expect([one, two].map(({ tools }) => tools.includes('mcp__tarmac__capture'))).toEqual([false, true]);
    expect([two, three].map(({ tools }) => tools.includes('Bash'))).toEqual([false, true]);
    expect([one.model, two.model, three.model]).toEqual([
      expect.stringContaining('sonnet'),
      expect.stringContaining('haiku'),
      fresh.model,
    ]);
  });

  test('runs a command in its sandbox, or says why it cannot, but never runs it outside', async () => {
    const box = await createRealAgentBox('claude', {
      ESCAPE: [DIALECTS.claude.shell('touch "$TARMAC_HOME/escaped"'), DONE],
    });
    box.save([{ id: 'a', prompt: 'ESCAPE', sandbox: { allowUnsandboxedCommands: false } }]);
    const { nodes } = await box.workflow('run', 'flow', '--permissions', 'all');
    expect(nodes.a.error ?? nodes.a.output).toMatch(/sandbox|^Done/i);
    expect(box.home.exists('escaped')).toBe(false);
  });

  test("stops at a node's budget, which counts only that node's turns", async () => {
    const step = { tool: '^Bash$', input: { command: 'true' } };
    const box = await createRealAgentBox('claude', { LONG: [...Array(6).fill(step), DONE], SHORT: [DONE] });
    box.save([
      { id: 'free', prompt: 'LONG' },
      { id: 'within', depends_on: ['free'], prompt: 'SHORT', maxBudgetUsd: 0.002 },
      { id: 'over', depends_on: ['within'], prompt: 'LONG', maxBudgetUsd: 0.002 },
    ]);
    const { nodes } = await box.workflow('run', 'flow', '--permissions', 'all');
    expect(nodes).toMatchObject({ within: { output: 'Done.' }, over: { error: expect.stringMatching(/budget/i) } });
  });
});
