import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { renderRunReport } from '../src/main/briefs/run-report.ts';
import { createCore } from '../src/main/core/index.ts';
import { openHome } from '../src/main/platform/system/home.ts';
import { COMPLETED, GATED, handOffBox, LAPTOP, PROJECT, WAITING } from './support/hand-off.ts';
import { getRunService } from './support/run-service.ts';
import { kill } from './support/sandbox.ts';

async function atGate(box = handOffBox(), more = {}) {
  const client = await box.connect();
  const { runId } = await client.handOff(more);
  await expect.poll(async () => (await client.stopped(runId)).status).toBe('paused');
  return { box, client, runId };
}

test('an action waits, is approved, and ends ticked with one linked report', async () => {
  const { box, client, runId } = await atGate();
  expect(box.asked()).toMatchObject([
    { prompt: 'Plan Fix the login redirect\nIt loops on Safari for Website', cwd: box.repo.root },
  ]);
  expect(box.vault.read(WAITING)).toContain(`@waiting +website run:${runId}\n  It loops on Safari`);
  expect((await client.json('list_approvals')).approvals).toMatchObject([
    { runId, nodeId: 'gate', message: 'Build it?' },
  ]);
  expect((await client.call('complete_project', { title: 'Website' })).text).toContain('Fix the login redirect');

  const { code, report } = await box.workflow('approve', runId, '--comment', 'Go ahead');
  expect([code, box.whereabouts()]).toEqual([0, [COMPLETED]]);
  expect(box.vault.read(COMPLETED)).toContain(`Fix the login redirect @laptop +website run:${runId}`);
  expect(box.reports()).toEqual([
    expect.stringMatching(/status: completed.*## Outcome.*built.*## Decisions.*Go ahead/s),
  ]);
  const [, link] = /## Reports\n+- \S+ \[Fix the login redirect\]\((.*)\)\n$/.exec(box.vault.read(PROJECT));
  expect(box.vault.path(`${PROJECT}/../${link}`)).toBe(report);
});

describe('the action returns to its list', () => {
  test('as it was, after a rejection', async () => {
    const box = handOffBox();
    const before = box.vault.read(LAPTOP);
    await box.workflow('reject', (await atGate(box)).runId, '--reason', 'Not now');
    expect([box.vault.read(LAPTOP), box.repo.exists('built')]).toEqual([before, false]);
    expect(box.reports()).toEqual([expect.stringContaining('Not now')]);
  });

  test('when it is recalled, and its run is cancelled', async () => {
    const { box, client, runId } = await atGate();
    await client.json('recall_action', { id: (await client.action()).id });
    expect([box.whereabouts(), (await client.stopped(runId)).status]).toEqual([[LAPTOP], 'cancelled']);
  });

  test('when it was not to be ticked', async () => {
    const { box, runId } = await atGate(handOffBox(), { complete_on_success: false });
    await box.workflow('approve', runId);
    expect([box.whereabouts(), box.reports()]).toEqual([[LAPTOP], [expect.stringContaining('without ticking')]]);
  });

  test('when its text was edited meanwhile', async () => {
    const { box, runId } = await atGate();
    box.vault.write({ [WAITING]: box.vault.read(WAITING).replace('redirect', 'redirect and the logout') });
    await box.workflow('approve', runId);
    expect(box.vault.read(LAPTOP)).toContain('redirect and the logout @laptop +website\n');
    expect(box.reports()).toEqual([expect.stringContaining('was edited')]);
  });
});

describe('a completed run returns its action, and the report says why,', () => {
  const verdict = { type: 'object', properties: { ok: { type: 'boolean' } }, required: ['ok'] };

  test('when its outcome is failed', async () => {
    const box = handOffBox();
    box.save([{ id: 'judge', prompt: 'Judge', output_format: verdict }], { returns: 'judge', outcome_field: 'ok' });
    box.script([{ text: '{"ok": false}' }]);
    await (await box.connect()).handOff();
    await box.settlesIn(LAPTOP);
    await expect.poll(box.reports).toEqual([expect.stringContaining('outcome as failed')]);
  });

  test('when it has gained an open sub-task', async () => {
    const { box, runId } = await atGate();
    box.vault.write({ [WAITING]: box.vault.read(WAITING).replace('  It loops', '  - [ ] It loops') });
    await box.workflow('approve', runId);
    expect([box.whereabouts(), box.reports()]).toEqual([[LAPTOP], [expect.stringContaining('open sub-task')]]);
  });
});

test('a line that is gone is not brought back, and the report is still filed', async () => {
  const { box, runId } = await atGate();
  box.vault.write({ [WAITING]: '# Waiting\n' });
  await box.workflow('approve', runId);
  expect([box.whereabouts(), box.reports().length]).toEqual([[], 1]);
});

test('the report has the warnings of the start, what an include returned, and what agents used', async () => {
  const box = handOffBox([{ id: 'block', include: 'inner', colour: 'red' }]);
  box.save([{ id: 'say', bash: 'echo hello' }], { name: 'inner' });
  const client = await box.connect();
  const { runId } = await client.stopped((await client.handOff()).runId);
  expect(box.reports()[0]).toMatch(
    /## Outcome\n\n```\nhello.*## Warnings\n\n- .*colour.*\| Step \| State \| Took \|\n/s,
  );

  const core = createCore({ home: openHome(box.env) });
  const runs = await getRunService(core);
  const run = await runs.engine.readRun(runId).finally(() => core.close());
  run.state.nodes.get('block__say').usage = { tokens: 12_345, costUsd: 0.004 };
  run.state.nodes.set('other', { state: 'completed', output: '', rejections: 0, usage: { costUsd: 1.5 } });
  expect(await renderRunReport(runs, run)).toMatch(
    /Tokens \| Cost.*12,345 \| USD 0.0040.*\| {2}\| USD 1.50.*In all \| {2}\| {2}\| 12,345 \| USD 1.50/s,
  );
});

describe('nothing is lost', () => {
  test.for([
    [
      'a bad workflow file',
      (box) => box.home.write({ 'workflows/flow.yaml': 'name: flow\nnodes: [' }),
      /flow\.yaml:2:\d+: /,
    ],
    ['a missing command file', (box) => box.save([{ id: 'a', command: 'absent' }]), /'absent' was not found/],
    [
      'no agent',
      (box) => box.configure({ agents: {}, default_agent: undefined }),
      /tarmac agent add NAME.*an entry in .*config\.json/,
    ],
    [
      'a missing folder',
      (box) => box.vault.write({ [PROJECT]: '---\ntitle: Website\nrepo: ~/gone\n---\n' }),
      /gone does not exist/,
    ],
    ['a missing config', (box) => fs.rmSync(box.home.path('config.json')), /config/i],
  ])('to %s: the hand-off is refused with the cause', async ([, spoil, cause]) => {
    const box = handOffBox();
    const client = await box.connect();
    const { id } = await client.action();
    spoil(box);
    const before = box.vault.snapshot();
    expect(await client.call('delegate_action', { id, workflow: 'flow' })).toEqual({
      isError: true,
      text: expect.stringMatching(cause),
    });
    expect([box.vault.snapshot(), (await client.json('list_runs')).runs]).toEqual([before, []]);
  });

  test('to a dead agent: the action waits, the report says why, and a resume rewrites it', async () => {
    const box = handOffBox(GATED.slice(0, 1));
    box.configure({ agents: { scripted: { command: 'bash', args: ['-c', 'echo no licence >&2; exit 3'] } } });
    const client = await box.connect();
    const { runId } = await client.handOff();
    expect((await client.stopped(runId)).status).toBe('failed');
    expect([box.whereabouts(), box.reports()]).toEqual([[WAITING], [expect.stringContaining('no licence')]]);

    box.configure(box.agentSettings);
    await client.json('resume_run', { run_id: runId });
    await box.settlesIn(COMPLETED);
    expect(box.reports()).toEqual([expect.stringContaining('The plan')]);
    expect(box.vault.read(PROJECT).match(/briefs\/runs/g)).toHaveLength(1);
  });

  test('to a rewritten report: a version with notes is kept beside it, and so is the error', async () => {
    const box = handOffBox([{ id: 'a', bash: 'echo out of ink >&2; false' }]);
    const client = await box.connect();
    const { report } = await client.stopped((await client.handOff()).runId);
    fs.appendFileSync(report, '\nAsk for more ink.\n');
    const annotated = fs.readFileSync(report, 'utf8');
    await client.json('recall_action', { id: (await client.action()).id });
    expect(box.reports()).toEqual([annotated, expect.stringMatching(/was recalled.*out of ink/s)]);
  });

  test('to a cleanup: what a run made in a folder of its own stays', async () => {
    const box = handOffBox([{ id: 'a', bash: 'echo words > essay.md' }]);
    const client = await box.connect();
    const { cwd } = await client.stopped((await client.json('run_workflow', { name: 'flow' })).runId);
    expect([(await box.workflow('cleanup', '0')).deleted, fs.readdirSync(cwd)]).toEqual([1, ['essay.md']]);
  });

  test('to a crash of the app: the approval still waits, and the plan is not made twice', async () => {
    const box = handOffBox();
    const app = await box.serve();
    const { runId } = await atGate(box);
    await kill(app.child);
    await box.serve();
    await box.workflow('approve', runId);
    expect([box.whereabouts(), box.asked().length, box.repo.read('built')]).toEqual([[COMPLETED], 1, 'built\n']);
  });
});

test('an action is handed off once, however many ask at the same time', async () => {
  const box = handOffBox();
  const clients = await Promise.all([box.connect(), box.connect()]);
  const { id } = await clients[0].action();
  const answers = await Promise.all(clients.map(({ call }) => call('delegate_action', { id, workflow: 'flow' })));
  expect(answers.map(({ isError }) => isError).sort()).toEqual([false, true]);
  expect([box.whereabouts(), (await clients[0].json('list_runs')).runs.length]).toEqual([[WAITING], 1]);
});

test('a run waits for its folder, says so, and starts by itself', async () => {
  const { box, client, runId } = await atGate();
  const second = await client.json('run_workflow', { name: 'flow', cwd: box.repo.root });
  expect(second).toMatchObject({ status: 'pending', waitingFor: expect.stringContaining(runId) });
  await client.json('cancel_run', { run_id: runId });
  expect((await client.stopped(second.runId)).approvals).toHaveLength(1);
});

test('no more runs work at once than the config allows', async () => {
  const box = handOffBox([{ id: 'a', bash: 'until [ -e "$ARGUMENTS" ]; do sleep 0.05; done' }]);
  box.configure({ max_concurrent_runs: 1 });
  const client = await box.connect();
  const start = () => client.json('run_workflow', { name: 'flow', arguments: box.root.path('go') });
  const runs = [await start(), await start()];
  expect(runs.map(({ status }) => status)).toEqual(['running', 'pending']);
  box.root.write({ go: '' });
  expect((await client.stopped(runs[1].runId)).status).toBe('completed');
});

test("a folder's own workflow runs over MCP only once a person trusts the folder", async () => {
  const box = handOffBox();
  box.repo.write({ '.archon/workflows/own.yaml': '{name: own, description: Its own, nodes: [{id: a, bash: pwd}]}' });
  const client = await box.connect();
  await expect(client.handOff({ workflow: 'own' })).rejects.toThrow(`tarmac trust ${box.repo.root}`);
  expect((await box.cli(['trust', '.'])).code).toBe(0);
  await client.handOff({ workflow: 'own' });
  await box.settlesIn(COMPLETED);
});

test.for([false, true])(
  'the command stays for a run that a tool node started (in its own folder: %s)',
  async (here) => {
    const box = handOffBox();
    box.save([{ id: 'start', tool: 'run_workflow', args: { name: 'slow', ...(here && { cwd: box.repo.root }) } }]);
    box.save([{ id: 'a', bash: 'sleep 1' }], { name: 'slow' });
    await box.workflow('run', 'flow');
    expect((await box.workflow('status')).runs).toMatchObject([{ status: 'completed' }, { status: 'completed' }]);
  },
);
