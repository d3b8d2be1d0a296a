import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { type RepositoryBox, repositoryBox } from './support.ts';

const ACCEPT = 'deliver.accept';

/** The scripted agent edits no file, so the test does it for the agent while the plan waits. */
async function toTheDiff(box: RepositoryBox, ...flags: string[]) {
  const { runId, cwd } = await box.workflow('run', 'implement', 'Fix the "login"\nIt loops', ...flags);
  fs.writeFileSync(`${cwd}/login.txt`, 'fixed\n');
  const run = await box.workflow('approve', runId);
  const evidence = () => box.call('get_evidence', { run_id: runId, node_id: ACCEPT });
  return { ...run, message: run.approvals[0]?.message ?? run.error, evidence };
}

const openings = (box: RepositoryBox) => box.asked().map(({ prompt }) => prompt.split(' ').slice(0, 3).join(' '));

describe('implement', () => {
  test('plans, checks, commits, and after a request for changes checks and commits again', async () => {
    const box = repositoryBox();
    box.repo.write({ local: 'secret' });
    box.settings({ check: `echo checked >> ${box.root.path('checks')}`, copyFiles: ['local'] });
    box.script([{ match: '^A person read the diff', text: 'Renamed it' }, { text: 'Done' }]);
    const { runId, cwd, branch, approvals, evidence } = await toTheDiff(box);
    expect(approvals).toMatchObject([
      { nodeId: ACCEPT, revisable: true, message: expect.stringMatching(/Checks passed.*Committed/s) },
    ]);

    fs.writeFileSync(`${cwd}/second.txt`, 'more\n');
    box.home.write({ [`artifacts/${runId}/commit-message.txt`]: 'Add a second file\n' });
    expect((await box.workflow('reject', runId, '--reason', 'login.txt:1 $(no)')).code).toBe(3);
    expect(box.asked().at(-1).prompt).toContain('login.txt:1 $(no)');
    expect(await evidence()).toMatchObject({
      round: 2,
      plan: [{ text: 'Renamed it' }, { text: 'Done' }],
      sinceLastRound: { files: [{ path: 'second.txt' }] },
      checks: expect.arrayContaining([expect.objectContaining({ nodeId: 'deliver.verify.check', exitCode: 0 })]),
    });
    expect(box.git('log', '--format=%s', `main..${branch}`)).toBe('Add a second file\nFix the "login"');
    expect([box.git('ls-tree', '--name-only', branch), box.root.read('checks')]).toEqual([
      'login.txt\nsecond.txt',
      'checked\nchecked\n',
    ]);

    const { code, nodes } = await box.workflow('approve', runId);
    expect([code, nodes.summary.output, box.repo.read('login.txt')]).toEqual([0, 'Checks passed.\n\nDone', 'broken\n']);
  });

  test('with no check it says so, and never that checks passed', async () => {
    const box = repositoryBox();
    box.script([]);
    const { runId, message, evidence } = await toTheDiff(box);
    expect(message).toContain('Not checked');
    expect((await evidence()).checks.find(({ nodeId }) => nodeId.endsWith('check'))).toMatchObject({
      state: 'skipped',
    });
    expect(JSON.stringify(await box.workflow('approve', runId))).not.toMatch(/checks? passed/i);
  });

  test('mends until the check passes', async () => {
    const box = repositoryBox();
    box.settings({ check: 'test -e "$ARTIFACTS_DIR/tried" || { touch "$ARTIFACTS_DIR/tried"; exit 1; }' });
    expect((await toTheDiff(box)).message).toContain('Checks passed');
    expect(openings(box)).toEqual(['Plan the task', 'The plan for', 'The work in']);
  });

  test('after three rounds of mending it shows the failure, whatever the check printed', async () => {
    const box = repositoryBox();
    box.settings({ check: String.raw`printf '1 "test"\tfailed \\ é\033\377\000\r\n'; exit 5` });
    const { runId, message, evidence } = await toTheDiff(box);
    expect(message).toContain('Checks FAILED with exit code 5');
    expect((await evidence()).checks).toContainEqual(
      expect.objectContaining({ exitCode: 5, state: 'failed', output: expect.stringMatching(/1 "test" +failed \\ é/) }),
    );
    await box.workflow('reject', runId, '--reason', 'Try again');
    expect(openings(box).filter((opening) => opening === 'The work in')).toHaveLength(6);
  });

  test('a final rejection of the diff ends the run', async () => {
    const box = repositoryBox();
    const { runId } = await toTheDiff(box);
    await box.call('answer_approval', { run_id: runId, decision: 'reject', final: true });
    expect((await box.workflow('status', runId)).status).toBe('cancelled');
  });

  test('says when a hook refuses the commit', async () => {
    const box = repositoryBox();
    box.repo.write({ '.git/hooks/pre-commit': '#!/bin/sh\necho untidy; exit 1\n' });
    fs.chmodSync(box.repo.path('.git/hooks/pre-commit'), 0o755);
    expect((await toTheDiff(box)).message).toMatch(/Not committed: git refused.\nuntidy/);
  });

  test("commits nothing in a checkout that holds the person's own work", async () => {
    const box = repositoryBox();
    const { message } = await toTheDiff(box, '--no-worktree');
    expect([message, box.git('status', '--porcelain')]).toEqual([
      expect.stringContaining('Not committed'),
      'M login.txt',
    ]);
  });
});

test('review is shown the branch against main, with what is uncommitted and new', async () => {
  const box = repositoryBox();
  box.git('checkout', '-b', 'feature');
  box.commit({ 'feature.txt': 'committed\n' });
  box.repo.write({ 'login.txt': 'edited\n', 'untracked.txt': '' });
  const { runId, code } = await box.workflow('run', 'review');
  expect([code, box.asked()[0].prompt]).toEqual([
    0,
    expect.stringMatching(/Change feature.txt.*login.txt.*untracked.txt/s),
  ]);
  expect(box.home.read(`artifacts/${runId}/changes.diff`)).toMatch(/\+committed.*\+edited/s);
  box.git('checkout', '--detach');
  expect((await box.workflow('run', 'review')).nodes.changes.output).toContain('Change feature.txt');
});

test.for(['plan', 'research', 'review'])('%s works in place, and beside a run that holds the folder', async (name) => {
  const box = repositoryBox();
  box.save([{ id: 'gate', approval: { message: 'Hold?' } }]);
  await box.workflow('run', 'flow');
  expect(await box.workflow('run', name, 'Which boiler?')).toMatchObject({ code: 0, cwd: box.repo.root });
});
