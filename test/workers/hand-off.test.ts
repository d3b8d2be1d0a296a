import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createCore } from '../../src/main/core/index.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import { SharedRuns } from '../../src/main/workflows/index.ts';
import { COMPLETED, LAPTOP } from '../support/hand-off.ts';
import { scratchPostgres } from '../support/needs.ts';
import { getRunService } from '../support/run-service.ts';
import { kill } from '../support/sandbox.ts';
import { workflowBox } from '../support/workflows.ts';
import { chain, GATE, IN_WORKTREE, repositoryBox } from '../worktrees/support.ts';
import { laptop, startWorker } from './support.ts';

test('a hand-off runs on a worker, is judged and settled at home, and is merged where its worktree is', async (context) => {
  const url = await scratchPostgres(context);
  const box = repositoryBox();
  box.configure({ store: url });
  box.save(chain('echo fixed > login.txt; echo "The plan" > $ARTIFACTS_DIR/plan.md', GATE), IN_WORKTREE);
  const server = workflowBox();
  server.user.write({ '.gitconfig': box.user.read('.gitconfig') });
  execFileSync('git', ['clone', '-q', box.repo.root, server.repo.root], { env: server.env });
  server.configure({ store: url, repo_paths: { [box.repo.root]: server.repo.root } });
  await startWorker(server, url);

  const first = await box.connect();
  expect((await box.call('preview_hand_off', { id: (await first.action()).id })).workers).toBe(true);
  const { runId } = await first.handOff({ on_worker: true });
  const { cwd, branch } = await first.stopped(runId);
  expect(cwd.startsWith(server.home.root)).toBe(true);
  expect(await box.call('get_evidence', { run_id: runId, node_id: 'gate' })).toMatchObject({
    plan: [{ title: 'plan.md', text: 'The plan\n' }],
    changes: { files: [{ path: 'login.txt', patch: expect.stringContaining('+fixed') }] },
  });

  // The laptop sleeps while a colleague approves.
  await kill(first.child);
  expect((await server.workflow('approve', runId)).status).toBe('completed');
  expect(box.reports()).toEqual([]);
  await box.connect();
  await expect.poll(() => box.vault.read(LAPTOP)).toContain(`Review and merge ${branch}`);
  expect(box.vault.read(COMPLETED)).toContain('Fix the login redirect');
  expect(box.reports()).toEqual([expect.stringMatching(/`login\.txt`: modified, \+1 −1.*`plan\.md`/s)]);

  expect((await box.workflow('merge', runId)).error).toMatch(/is on .*\. Do this there/);
  expect((await server.workflow('merge', runId)).code).toBe(0);
  await expect.poll(() => box.vault.read(COMPLETED)).toContain('Review and merge');
});

test.for([
  ['call', COMPLETED],
  ['approve', COMPLETED],
  ['cancel', LAPTOP],
])('with no app, %s stays until the hand-off that a worker has is settled', async ([command, list], context) => {
  const url = await scratchPostgres(context);
  const box = repositoryBox();
  box.configure({ store: url });
  box.save(chain({ call: 'true', approve: GATE, cancel: 'echo $WORKFLOW_ID > began; sleep 600' }[command], 'true'));
  await startWorker(workflowBox(), url);
  const { id } = (await box.call('search_actions', { query: 'login' })).matches[0];
  const call = ['call', 'delegate_action', JSON.stringify({ id, workflow: 'flow', on_worker: true, worktree: false })];
  if (command === 'cancel') {
    const caller = box.start(call);
    const runId = await box.written('began');
    await kill(caller);
    await box.workflow('cancel', runId);
  } else {
    const { runId } = JSON.parse((await box.cli(call)).stdout);
    if (command === 'approve') await box.workflow('approve', runId);
  }
  expect([box.whereabouts(), box.reports().length]).toEqual([[list], 1]);
});

async function answeredElsewhere(context) {
  const url = await scratchPostgres(context);
  const [box, elsewhere] = [await laptop(url), await laptop(url)];
  box.save(chain(GATE, 'true'));
  const { runId } = await box.workflow('run', 'flow');
  await elsewhere.workflow('approve', runId);
  const core = createCore({ home: openHome(box.env) });
  onTestFinished(() => core.close());
  return { box, elsewhere, runId, core, engine: (await getRunService(core)).engine };
}

test('a run that was answered elsewhere is resumed at home, though its lease is taken for a moment', async (context) => {
  const { box, elsewhere, runId, core, engine } = await answeredElsewhere(context);
  const { claim } = SharedRuns.prototype;
  vi.spyOn(SharedRuns.prototype, 'claim').mockImplementationOnce(async function (run) {
    const lease = await elsewhere.store.lease(runId);
    return claim.call(this, run).finally(() => lease.release());
  });
  await engine.resume(runId);
  await core.idle();
  expect((await box.view(runId)).status).toBe('completed');
});

test('an interrupt ends the wait for that lease, and the run can still be resumed', async (context) => {
  const { box, elsewhere, runId, engine } = await answeredElsewhere(context);
  const lease = await elsewhere.store.lease(runId);
  const claim = vi.spyOn(SharedRuns.prototype, 'claim');
  const resuming = engine.resume(runId);
  await expect.poll(() => claim.mock.calls.length).toBeGreaterThan(1);
  await engine.interrupt();
  await resuming.finally(() => lease.release());
  expect((await box.workflow('resume', runId)).status).toBe('completed');
});

test('with its database away, the app starts and the vault works', async () => {
  const box = repositoryBox();
  box.configure({ store: `postgres://me:hunter2@/tarmac?host=${box.root.path('no-server')}` });
  const { printed } = await box.serve();
  const client = await box.connect();
  expect((await client.action()).text).toBe('Fix the login redirect');
  const [runs, doctor] = [await client.call('list_runs'), await box.cli(['doctor'])];
  expect(runs).toMatchObject({ isError: true, text: expect.stringContaining('Postgres store could not be used') });
  for (const args of [['today'], ['brief', 'weekly']])
    expect(await box.cli(args)).toMatchObject({ code: 0, stdout: expect.stringContaining('Runs are left out') });
  expect([printed, runs.text, doctor.stdout, doctor.stderr].join()).not.toContain('hunter2');
});
