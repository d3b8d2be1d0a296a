import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workflowBox } from '../support/workflows.ts';
import { chain, GATE, IN_WORKTREE, repositoryBox } from './support.ts';

const AGENT = [{ id: 'ask', prompt: 'Hello' }];
const SCRIPT = chain('true');
const REWORK = [{ id: 'gate', approval: { message: 'Well?', on_reject: { prompt: 'Again' } } }];

test.for([
  ['an agent', AGENT, {}, [], true],
  ['a rework', REWORK, {}, [], true],
  ['scripts with --worktree', SCRIPT, {}, ['--worktree'], true],
  ['scripts with --branch', SCRIPT, {}, ['--branch', 'mine'], true],
  ['a reader that asks for one', AGENT, { mutates_checkout: false, ...IN_WORKTREE }, [], true],
  ['scripts', SCRIPT, {}, [], false],
  ['an agent with --no-worktree', AGENT, {}, ['--no-worktree'], false],
  ['an agent that only reads', AGENT, { mutates_checkout: false }, [], false],
  ['an agent whose workflow wants none', AGENT, { worktree: { enabled: false } }, [], false],
] as const)('whether %s gets a worktree', async ([, nodes, fields, flags, gets]) => {
  const box = repositoryBox();
  box.save([...nodes], fields);
  const { cwd, branch, error } = await box.workflow('run', 'flow', ...flags);
  expect([error, box.worktrees(), branch !== undefined]).toEqual([undefined, gets ? [cwd] : [], gets]);
});

test('what cannot be done as asked is refused, and leaves no run, branch or worktree', async () => {
  const box = repositoryBox();
  box.git('branch', 'taken');
  const refusals: [object, string[], RegExp][] = [
    [IN_WORKTREE, ['--no-worktree'], /enabled: true/],
    [{ worktree: { enabled: false } }, ['--branch', 'x'], /enabled: false/],
    [{}, ['--no-worktree', '--from', 'main'], /cannot go with/],
    [{}, ['--branch=--force'], /not a valid name/],
    [{}, ['--branch', '@{-1}'], /not a valid name/],
    [{}, ['--branch', 'main'], /is the base branch/],
    [{}, ['--branch', 'main', '--base', 'taken'], /is checked out in/],
    [{}, ['--branch', 'taken/more'], /beside the branch 'taken'/],
    [{}, ['--branch', 'taken', '--from', 'main'], /cannot be cut anew/],
    [{}, ['--from=--all'], /no branch '--all'/],
    [{}, ['--worktree', '--base', 'absent'], /no branch 'absent'/],
  ];
  for (const [fields, flags, error] of refusals) {
    box.save(SCRIPT, fields);
    expect(await box.workflow('run', 'flow', ...flags)).toMatchObject({ code: 2, error: expect.stringMatching(error) });
  }
  expect([(await box.workflow('status')).runs, box.worktrees(), box.git('branch')]).toEqual([
    [],
    [],
    '* main\n  taken',
  ]);
});

test('with no commit an agent works in place, and a worktree is refused', async () => {
  const box = repositoryBox();
  box.git('checkout', '--orphan', 'new');
  box.save(AGENT);
  expect((await box.workflow('run', 'flow')).cwd).toBe(box.repo.root);
  expect((await box.workflow('run', 'flow', '--worktree')).error).toMatch(/has no commit yet/);
});

test('a repository that git cannot read does not let an agent into the checkout', async () => {
  const box = repositoryBox();
  box.repo.write({ '.git/config': '[core' });
  box.save(AGENT);
  expect(await box.workflow('run', 'flow')).toMatchObject({ code: 2, error: expect.stringContaining('--no-worktree') });
  expect(box.asked()).toEqual([]);
});

test("a branch's name stays a name", async () => {
  const box = repositoryBox();
  const branch = `fix/$(touch${'$'}{IFS}owned);'"é`;
  box.git('tag', branch);
  box.commit({ 'later.txt': 'later\n' });
  const { runId, outputs } = await box.work(['git symbolic-ref HEAD; cat later.txt; touch made'], '--branch', branch);
  expect(outputs).toEqual([`refs/heads/${branch}\nlater`]);
  expect((await box.workflow('merge', runId)).code).toBe(0);
  expect([box.repo.exists('made'), box.repo.exists('owned')]).toEqual([true, false]);
});

test("the branch is cut from what is checked out, from origin's base, from the local base, or from --from", async () => {
  const box = repositoryBox({ at: 'origin' });
  box.addOrigin();
  box.commit({ at: 'main' });
  for (const name of ['local', 'here']) {
    box.git('checkout', '-b', name);
    box.commit({ at: name });
  }
  const cut = async (...flags: string[]) => {
    const { outputs, base } = await box.work(['cat at'], ...flags);
    return [outputs[0], base];
  };
  expect(await cut()).toEqual(['here', 'here']);
  expect(await cut('--base', 'main')).toEqual(['origin', 'main']);
  expect(await cut('--from', 'main')).toEqual(['main', 'here']);
  box.repo.write({ '.archon/config.yaml': 'worktree: {baseBranch: local}' });
  expect(await cut()).toEqual(['local', 'local']);
});

test("a commit hook's variables do not aim a run's git at the checkout", async () => {
  const box = repositoryBox();
  box.save(chain('touch made; git add made'), IN_WORKTREE);
  const hook = { GIT_DIR: box.repo.path('.git'), GIT_INDEX_FILE: box.repo.path('.git/index') };
  expect((await box.cli(['workflow', 'run', 'flow'], hook)).code).toBe(0);
  expect(box.git('status', '--porcelain')).toBe('');
});

describe('a conversation', () => {
  const talk = ['--conversation-id', 'one'];

  test('keeps its worktree, which is set up once and held by one run at a time', async () => {
    const box = repositoryBox();
    box.settings({ setup: 'echo setup >> notes' });
    const first = await box.work(['echo first >> notes', GATE], ...talk);
    expect(await box.workflow('run', 'flow', ...talk)).toMatchObject({
      code: 1,
      error: expect.stringContaining(first.runId),
    });
    await box.workflow('approve', first.runId);
    expect(await box.work(['cat notes'], ...talk)).toMatchObject({ cwd: first.cwd, outputs: ['setup\nfirst'] });
    expect((await box.work(['true'], '--conversation-id', 'two')).cwd).not.toBe(first.cwd);
  });

  test('starts from the present once its work is merged', async () => {
    const box = repositoryBox();
    const first = await box.work(['echo one > made'], ...talk);
    await box.workflow('merge', first.runId);
    box.commit({ later: 'later\n' });
    expect(await box.work(['cat made later'], ...talk)).toMatchObject({ cwd: first.cwd, outputs: ['one\nlater'] });
  });
});

describe('copyFiles', () => {
  test('brings files, folders, patterns and the targets of links, from both places that name them', async () => {
    const box = repositoryBox({ '.gitignore': '.env*\n' });
    box.user.write({ secret: 'linked ' });
    fs.symlinkSync('../user/secret', box.repo.path('link'));
    box.repo.write({
      '.env': 'a ',
      'api/.env.local': 'b ',
      'data/one': 'c ',
      '.archon/config.yaml': 'worktree: {copyFiles: [data/, absent]}',
    });
    box.settings({ copyFiles: ['**/.env*', 'link'] });
    expect((await box.work(['cat .env api/.env.local data/one link'])).outputs).toEqual(['a b c linked ']);
  });

  test('reads nothing outside the repository, and writes nothing outside the worktree', async () => {
    const box = repositoryBox();
    fs.symlinkSync(box.user.root, box.repo.path('out'));
    box.git('add', 'out');
    box.git('commit', '-m', 'Link');
    fs.unlinkSync(box.repo.path('out'));
    box.repo.write({ 'out/planted': '', '.archon/config.yaml': 'worktree: {copyFiles: [out/planted]}' });
    expect([(await box.work(['true'])).code, box.user.exists('planted')]).toEqual([0, false]);

    box.repo.write({ '.archon/config.yaml': 'worktree: {copyFiles: [../user/.gitconfig]}' });
    expect((await box.work(['true'])).error).toMatch(/outside the repository/);
    box.settings({ copyFiles: ['/etc'] });
    expect(await box.work(['true'])).toMatchObject({
      code: 2,
      error: expect.stringMatching(/copyFiles.*inside the repository/),
    });
  });
});

test('a failed setup fails the run with what it printed, and a resume runs it as it is then', async () => {
  const box = repositoryBox();
  box.settings({ setup: 'echo no network\nfalse\ntouch installed' });
  const { runId, error, nodes } = await box.work(['ls installed; echo "$CHECK_COMMAND"']);
  expect([error, nodes.step0.state]).toEqual([expect.stringMatching(/setup failed.*exit 1: no network/), 'pending']);
  box.settings({ setup: 'touch installed', check: 'make "it"' });
  expect((await box.workflow('resume', runId)).nodes.step0.output).toBe('installed\nmake "it"');
});

test('a run whose worktree is gone cannot be resumed', async () => {
  const box = repositoryBox();
  const { runId, cwd } = await box.work(['false']);
  box.git('worktree', 'remove', cwd);
  expect(await box.workflow('resume', runId)).toMatchObject({
    code: 2,
    error: expect.stringMatching(/worktree .* is gone/),
  });
});

test("an isolated child goes on from its parent's commit, and any child knows the repository's check", async () => {
  const box = repositoryBox();
  box.settings({ check: 'make' });
  box.save(chain('cat made; echo "$CHECK_COMMAND $PWD"'), { name: 'child' });
  const committing = 'echo parent > made; git add made; git commit -qm Made';
  const { cwd, outputs } = await box.work([
    committing,
    { workflow: 'child' },
    { workflow: 'child', isolation: 'worktree' },
  ]);
  const other = box.worktrees().find((folder) => folder !== cwd);
  expect(outputs.slice(1)).toEqual([`parent\nmake ${cwd}`, `parent\nmake ${other}`]);
});

test('outside git, a workflow that asks for a worktree is refused', async () => {
  const box = workflowBox();
  box.save(SCRIPT, IN_WORKTREE);
  expect(await box.workflow('run', 'flow')).toMatchObject({
    code: 2,
    error: expect.stringMatching(/needs a git repository/),
  });
});

describe('cleanup', () => {
  test('spares a run whose work is uncommitted or unmerged, until that is merged by any means', async () => {
    const box = repositoryBox();
    const uncommitted = await box.work(['echo work > notes']);
    const committed = await box.work(['echo fixed > login.txt; git commit -qam Fix']);
    expect((await box.workflow('cleanup', '0')).deleted).toBe(0);

    box.git('merge', '--squash', committed.branch);
    box.git('commit', '-m', 'Squashed');
    expect((await box.workflow('cleanup', '0')).deleted).toBe(1);
    expect([box.worktrees(), box.git('branch', '--list', committed.branch)]).toEqual([
      [uncommitted.cwd],
      committed.branch,
    ]);
  });

  test('does not take what was copied or installed for work', async () => {
    const box = repositoryBox();
    box.repo.write({ local: 'mine' });
    box.settings({ setup: 'touch installed', copyFiles: ['local'] });
    await box.work(['true']);
    expect([(await box.workflow('cleanup', '0')).deleted, box.worktrees()]).toEqual([1, []]);
    expect(Object.keys(box.home.snapshot()).filter((name) => name.startsWith('worktrees'))).toEqual([]);
  });

  test('leaves a worktree that another run still has, and the children of a run that it keeps', async () => {
    const box = repositoryBox();
    box.save(chain('true'), { name: 'child' });
    await box.work(['true'], '--conversation-id', 'one');
    const { runId, cwd } = await box.work([{ workflow: 'child' }, GATE], '--conversation-id', 'one');
    expect([(await box.workflow('cleanup', '0')).deleted, box.worktrees()]).toEqual([1, [cwd]]);
    await box.workflow('approve', runId);
    expect([(await box.workflow('cleanup', '0')).deleted, box.worktrees()]).toEqual([2, []]);
  });
});
