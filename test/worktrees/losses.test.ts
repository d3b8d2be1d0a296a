// What git does not track exists once, so neither a merge nor a cleanup may lose it.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { repositoryBox } from './support.ts';

const FIX = 'echo fixed > login.txt';

describe("the user's ignored files", () => {
  const TRACKED = { '.gitignore': 'data/\n.env\n*.log\n', '.env.example': 'example\n', 'docs/a': 'a\n' };

  test.for([
    ['a link in place of their folder', 'data/db', 'ln -s elsewhere data', 'data'],
    ['a rename', '.env', 'git mv .env.example .env', '.env'],
    ['a file in place of a tracked folder', 'docs/deep/my.log', 'rm -r docs; echo file > docs', 'docs'],
    ['a folder in place of one', '.env', 'mkdir .env; touch .env/a; git add -f .env', '.env'],
    ['a file too large for a snapshot', '.env', ': > .gitignore; head -c 22000000 /dev/zero > .env', '.env'],
  ])('stop a merge that brings %s', async ([, mine, step, named]) => {
    const box = repositoryBox(TRACKED);
    box.repo.write({ [mine]: 'mine' });
    const { runId } = await box.work([step]);
    expect(await box.workflow('merge', runId)).toMatchObject({
      code: 1,
      error: expect.stringContaining(`overwrite ${named} in`),
    });
    expect([box.repo.read(mine), box.git('rev-list', '--count', '--all')]).toEqual(['mine', '1']);
  });

  test('do not stop one that only works beside them, or swaps tracked files and folders', async () => {
    const box = repositoryBox(TRACKED);
    box.repo.write({ 'data/db': 'mine' });
    const swaps = 'rm -r docs .env.example; echo file > docs; mkdir .env.example data; touch .env.example/a data/new';
    const { runId } = await box.work([`${swaps}; git add -f data`]);
    expect((await box.workflow('merge', runId)).code).toBe(0);
    expect(['docs', 'data/db', 'data/new'].map((file) => box.repo.read(file))).toEqual(['file\n', 'mine', '']);
  });
});

describe('a nested repository', () => {
  const NEST = 'git init -q lib; (cd lib; touch work; git add .; git commit -qm Work; git tag v1)';

  test.for([
    ['committed as a link', `${NEST}; git add -A; git commit -qm Link`],
    ['committed, whose .git is gone', `${NEST}; git add -A; git commit -qm Link; rm -rf lib/.git`],
    ['that is ignored', `${NEST}; echo lib > .gitignore`],
  ])('%s outlives a merge and a cleanup', async ([, step]) => {
    const box = repositoryBox();
    const { runId, cwd } = await box.work([step]);
    expect((await box.workflow('merge', runId)).warning).toContain(`${cwd} stays`);
    await box.workflow('cleanup', '0');
    expect(fs.existsSync(`${cwd}/lib/work`)).toBe(true);
  });

  test('that setup cloned goes with the worktree, unless the run has worked in it', async () => {
    const box = repositoryBox();
    box.settings({ setup: `git clone -q ${box.addOrigin()} lib; touch lib/built` });
    await box.work(['true']);
    const edited = await box.work(['echo more >> lib/login.txt']);
    await box.workflow('cleanup', '0');
    expect(box.worktrees()).toEqual([edited.cwd]);
  });
});

describe('after a failed setup', () => {
  async function failed() {
    const box = repositoryBox({ 'login.txt': 'broken\n', '.gitignore': '*.local\n' });
    box.repo.write({ copied: '' });
    box.settings({ copyFiles: ['copied'], setup: 'touch early; grep -q fixed login.txt; touch late login.txt' });
    return { box, ...(await box.work(['touch made'])) };
  }

  test("edits by hand are merged, and neither attempt's files are", async () => {
    const { box, runId, cwd } = await failed();
    fs.writeFileSync(`${cwd}/notes`, 'mine');
    fs.writeFileSync(`${cwd}/my.local`, 'mine');
    expect((await box.workflow('resume', runId)).status).toBe('failed');
    fs.writeFileSync(`${cwd}/login.txt`, 'fixed\n');
    expect((await box.workflow('resume', runId)).status).toBe('completed');
    expect((await box.workflow('merge', runId)).ignored.first).toEqual(['my.local']);
    expect(box.git('diff', '--name-only', 'HEAD^').split('\n')).toEqual(['login.txt', 'made', 'notes']);
  });

  test('cleanup spares the worktree only if someone has worked in it', async () => {
    const { box, cwd } = await failed();
    await box.work(['true']);
    fs.writeFileSync(`${cwd}/notes`, 'mine');
    expect([(await box.workflow('cleanup', '0')).deleted, box.worktrees()]).toEqual([1, [cwd]]);
  });
});

describe("a run's ignored output", () => {
  const ignored = { count: 1, first: ['out/report.pdf'] };

  async function reporting(more: string) {
    const box = repositoryBox({ '.gitignore': 'out/\n.env\n' });
    box.repo.write({ '.env': '' });
    box.settings({ copyFiles: ['.env'], setup: 'mkdir out; touch out/installed' });
    return { box, ...(await box.work([`echo report > out/report.pdf; ${more}`])) };
  }

  test('is named before and after a merge', async () => {
    const { box, runId } = await reporting(FIX);
    expect((await box.call('preview_landing', { run_id: runId })).ignored).toEqual(ignored);
    expect((await box.workflow('discard', runId)).error).toContain('1 ignored file (out/report.pdf)');
    expect((await box.cli(['workflow', 'merge', runId])).stdout).toContain('with it 1 ignored file (out/report.pdf)');
    expect(box.worktrees()).toEqual([]);
  });

  test('keeps the worktree when there is nothing else', async () => {
    const { box, runId, cwd } = await reporting('true');
    expect(await box.workflow('merge', runId)).toMatchObject({ ignored, warning: expect.stringContaining(cwd) });
    expect(fs.readFileSync(`${cwd}/out/report.pdf`, 'utf8')).toBe('report\n');
  });
});

test('the report of a hand-off that made only ignored files names them', async () => {
  const box = repositoryBox({ '.gitignore': 'out/\n' });
  box.save([{ id: 'a', bash: 'mkdir out; echo findings > out/report.md' }]);
  await box.cli(['delegate', 'login', '-w', 'flow', '--worktree']);
  expect(box.reports()).toEqual([expect.stringMatching(/1 ignored file.*out\/report.md.*before a cleanup/)]);
});
