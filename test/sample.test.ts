import { expect, test } from 'vitest';
import { addDays, localDay } from '../src/shared/days.ts';
import { Folder, kill, type Sandbox, sandbox } from './support/sandbox.ts';

const LAPTOP = 'sample/vault/docs/execution_system/00k-next-actions/contexts/@laptop.md';

/** The command line, pointed at the sample in the way that the sample says. */
function onSample(box: Sandbox) {
  const cli = (...args: string[]) => box.cli(args, { TARMAC_HOME: box.home.path('sample') });
  const call = async (tool: string, input = {}) => JSON.parse((await cli('call', tool, JSON.stringify(input))).stdout);
  return { cli, call };
}

test('it opens dated around today, with one approval waiting on a plan that says it is scripted', async () => {
  const box = sandbox();
  await box.serve('--sample');
  const { call } = onSample(box);

  const { approvals } = await call('list_approvals');
  expect(approvals).toMatchObject([{ title: 'Fix the login redirect', nodeId: 'review', revisable: true }]);
  expect((await call('get_run', { run_id: approvals[0].runId })).nodes.plan.output).toMatch(
    /^\*\*Scripted demonstration/,
  );
  expect(box.home.read(LAPTOP)).toContain(`due:${addDays(localDay(new Date()), 9)}`);
  expect(await call('audit_projects')).toMatchObject({ issues: [] });
  expect(await call('audit_orphan_actions')).toMatchObject({ orphan_actions: [], invalid_contexts: [] });
  expect(await call('validate_workflow')).toMatchObject({ valid: true, warnings: [] });
});

test('its agent answers every workflow on offer', async () => {
  const box = sandbox();
  await box.serve('--sample');
  const { cli, call } = onSample(box);
  const { workflows } = await call('list_workflows');
  expect(workflows.length).toBeGreaterThan(2);

  for (const { name } of workflows) {
    const { runId } = await call('run_workflow', { name, arguments: 'Tidy the shed' });
    const stopped = () => call('get_run', { run_id: runId, wait_seconds: 50 });
    while ((await stopped()).approvals.length > 0) await cli('workflow', 'approve', runId);
    expect(await stopped()).toMatchObject({ workflow: name, status: 'completed' });
  }
});

test("the user's own config and vault are untouched, however they are named", async () => {
  const box = sandbox();
  box.vault.write({ '00k-next-actions/contexts/@laptop.md': '- [ ] Fix the login redirect @laptop\n' });
  const before = [box.home.read('config.json'), box.vault.snapshot()];
  const { printed } = await box.ready(['serve', '--port', '0', '--sample'], {
    EXECUTION_SYSTEM_MCP_CONFIG: box.home.path('config.json'),
  });

  expect([box.home.read('config.json'), box.vault.snapshot()]).toEqual(before);
  expect(printed).toContain(`TARMAC_HOME=${box.home.path('sample')}`);
});

test('it starts afresh each time, but not under a sample that is in use', async () => {
  const box = sandbox();
  const first = await box.serve('--sample');
  box.home.write({ [LAPTOP]: '- [ ] Only this @laptop\n' });
  expect((await box.cli(['serve', '--port', '0', '--sample'])).stderr).toContain(first.url);
  expect(box.home.read(LAPTOP)).toContain('Only this');

  await kill(first.child);
  await box.serve('--sample');
  expect(box.home.read(LAPTOP)).not.toContain('Only this');
  expect((await onSample(box).call('list_runs')).runs).toHaveLength(1);
});

test("a folder of the user's that happens to be called sample is not emptied", async () => {
  const box = sandbox();
  const theirs = new Folder(box.home.path('sample')).write({ 'notes.md': 'Mine' });
  const { code, stderr } = await box.cli(['serve', '--port', '0', '--sample']);
  expect([code, stderr]).toEqual([2, expect.stringContaining("holds files that are not the sample's")]);
  expect(theirs.snapshot()).toEqual({ 'notes.md': 'Mine' });
});
