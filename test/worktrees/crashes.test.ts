import fs from 'node:fs';
import { expect, test } from 'vitest';
import { kill } from '../support/sandbox.ts';
import { isAlive } from '../support/workflows.ts';
import { chain, IN_WORKTREE, repositoryBox } from './support.ts';

test('runs that start at once each get a whole worktree', async () => {
  const box = repositoryBox();
  box.save(chain('cat login.txt'), IN_WORKTREE);
  const runs = await Promise.all(Array.from({ length: 6 }, () => box.workflow('run', 'flow')));
  expect(runs.map(({ nodes }) => nodes.step0.output)).toEqual(Array(6).fill('broken'));
  expect(box.worktrees().sort()).toEqual(runs.map(({ cwd }) => cwd).sort());
});

test("notes that git left half-written are replaced, and the user's own absent worktree is not pruned", async () => {
  const box = repositoryBox();
  const own = box.root.path('on-a-drive');
  box.git('worktree', 'add', own);
  fs.rmSync(own, { recursive: true });
  box.repo.write({ '.git/hooks/post-checkout': '#!/bin/sh\nexit 1\n' });
  fs.chmodSync(box.repo.path('.git/hooks/post-checkout'), 0o755);
  const { runId, cwd, branch, status } = await box.work(['cat login.txt']);
  expect(status).toBe('failed');

  fs.rmSync(box.repo.path('.git/hooks/post-checkout'));
  const notes = `.git/worktrees/${cwd.split('/').at(-1)}`;
  box.repo.write({
    [`${notes}/commondir`]: '',
    [`${notes}/locked`]: 'initializing',
    [`.git/refs/heads/${branch}.lock`]: '',
  });
  expect((await box.workflow('resume', runId)).nodes.step0.output).toBe('broken');
  expect(box.worktrees().sort()).toEqual([cwd, own].sort());
});

test.for(['cancel', 'crash'])('a setup does not outlive a %s', async (how) => {
  const box = repositoryBox();
  box.settings({ setup: `echo $$ > ${box.repo.path('pid')}; sleep 600` });
  box.save(chain('true'), IN_WORKTREE);
  const child = box.start(['workflow', 'run', 'flow']);
  const pid = await box.written('pid');
  const [{ runId }] = (await box.workflow('status')).runs;
  expect((await box.workflow('status', runId)).settingUp).toContain('sleep 600');
  if (how === 'crash') await kill(child);
  expect([(await box.workflow('cancel', runId)).status, isAlive(pid)]).toEqual(['cancelled', false]);
});
