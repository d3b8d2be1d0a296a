import { expect, test } from 'vitest';
import { faultAt } from '../support/faults.ts';
import { chain, IN_WORKTREE, repositoryBox } from '../worktrees/support.ts';

test('killed at any step of making its worktree, a run resumes in a whole one', { timeout: 600_000 }, async () => {
  const box = repositoryBox();
  box.repo.write({ local: 'copied\n' });
  box.settings({ setup: 'echo installed > modules', copyFiles: ['local'] });
  box.save(chain('cat login.txt local modules'), IN_WORKTREE);
  const seen = new Set<string>();
  for (let step = 1; (await box.cli(['workflow', 'run', 'flow'], faultAt(step))).code === null; step++) {
    const [latest] = (await box.workflow('status')).runs;
    if (latest?.status !== 'interrupted') continue;
    const { nodes, cwd } = await box.workflow('resume', latest.runId);
    expect([step, nodes.step0.output]).toEqual([step, 'broken\ncopied\ninstalled']);
    seen.add(cwd);
  }
  expect(seen.size).toBeGreaterThan(8);
  expect(await box.workflow('cleanup', '0')).toMatchObject({ code: 0 });
  expect(box.worktrees()).toEqual([]);
});
