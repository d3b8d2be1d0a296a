import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createCore } from '../../src/main/core/index.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import { COMPLETED, LAPTOP, WAITING } from '../support/hand-off.ts';
import { getRunService } from '../support/run-service.ts';
import { chain, GATE, IN_WORKTREE, type RepositoryBox, repositoryBox } from './support.ts';

const FIX = 'echo fixed > login.txt';
const PERSON = { door: 'cli' } as const;

/** Hands off the first action on the laptop's list, and gives its run once that has stopped. */
async function handOff(box: RepositoryBox, steps: (string | object)[], more = {}) {
  box.save(chain(...steps), IN_WORKTREE);
  const { id } = (await box.call('list_actions', { group_by: 'flat' })).groups[0].actions[0];
  const { runId, error } = await box.call('delegate_action', { id, workflow: 'flow', ...more });
  return runId ? box.workflow('status', runId) : { error };
}

/** Tarmac in this process, where another can be let in at a chosen moment. */
function coreOf(box: RepositoryBox) {
  const core = createCore({ home: openHome(box.env) });
  onTestFinished(() => core.close());
  return core;
}

function script(box: RepositoryBox, file: string, text: string) {
  box.root.write({ [file]: `#!/bin/sh\n${text}\n` });
  fs.chmodSync(box.root.path(file), 0o755);
}

describe('a merge', () => {
  test('commits the work and no copied file, removes the worktree and ticks the follow-up', async () => {
    const box = repositoryBox({ 'login.txt': 'broken\n', old: 'old\n' });
    box.repo.write({ local: 'secret' });
    box.settings({ setup: 'touch installed', copyFiles: ['local'] });
    const { runId, branch } = await handOff(box, [`${FIX}; rm old; echo new > 'a new *file'; git add local`]);
    expect(branch).toMatch(/^tarmac\/fix-the-login-redirect-/);
    expect(box.vault.read(LAPTOP)).toMatch(`Review and merge ${branch} @laptop +website\n`);
    expect(box.reports()[0]).toMatch(/## Changes\n\nOn the branch.*3 files changed.*`login.txt`: modified, \+1 −1/s);
    box.commit({ other: 'meanwhile\n' });

    expect(await box.workflow('merge', runId)).toMatchObject({ code: 0, commits: 1, base: 'main' });
    expect(box.git('ls-files').split('\n')).toEqual(['a new *file', 'login.txt', 'other']);
    expect([box.git('log', '-1', '--format=%s', branch), box.worktrees()]).toEqual(['Fix the login redirect', []]);
    expect([box.whereabouts(), box.reports().length]).toEqual([[COMPLETED, COMPLETED], 1]);
    expect((await box.call('get_run_changes', { run_id: runId })).changes.fileCount).toBe(3);
    expect(await box.workflow('merge', runId)).toMatchObject({
      code: 2,
      error: expect.stringMatching(/already been merged/),
    });
    expect((await box.workflow('cleanup', '0')).deleted).toBe(1);
  });

  test.for<[string, (box: RepositoryBox) => unknown, RegExp]>([
    ['uncommitted changes', (box) => box.repo.write({ 'login.txt': 'mine\n' }), /uncommitted changes to login.txt/],
    ['another branch', (box) => box.git('checkout', '-b', 'other'), /on 'other', not on the base branch 'main'/],
    ['a conflict', (box) => box.commit({ 'login.txt': 'mine\n' }), /would conflict with 'main' in login.txt/],
    [
      'an ignored file in the way',
      (box) => box.repo.write({ '.git/info/exclude': 'added', added: 'mine' }),
      /overwrite added/,
    ],
    [
      'a hook that refuses the commit',
      (box) => script(box, 'repo/.git/hooks/pre-commit', 'echo untidy; exit 1'),
      /untidy/,
    ],
    [
      'a hook that refuses the merge',
      (box) => box.commit({ other: '' }) && script(box, 'repo/.git/hooks/pre-merge-commit', 'echo not today; exit 1'),
      /not today/,
    ],
  ])('changes nothing and exits 1 with %s', async ([, spoil, cause]) => {
    const box = repositoryBox();
    const { runId, cwd } = await box.work([`${FIX}; echo theirs > added; git add added`]);
    spoil(box);
    const before = box.standing(cwd);
    expect(await box.workflow('merge', runId)).toMatchObject({ code: 1, error: expect.stringMatching(cause) });
    expect(box.standing(cwd)).toEqual(before);
  });

  test('goes through once the conflict is resolved in the worktree, as its preview says', async () => {
    const box = repositoryBox();
    const { runId, cwd } = await box.work([`${FIX}; git commit -qam Fix`]);
    const preview = () => box.call('preview_landing', { run_id: runId });
    box.commit({ 'login.txt': 'mine\n' });
    expect(await preview()).toMatchObject({
      unmerged: { commits: 1, files: 0 },
      mergeProblem: expect.stringMatching(/conflict/),
    });
    expect(() => box.gitIn(cwd, 'merge', 'main')).toThrow();
    expect((await box.workflow('merge', runId)).error).toMatch(/not resolved/);

    fs.writeFileSync(`${cwd}/login.txt`, 'both\n');
    box.gitIn(cwd, 'add', 'login.txt');
    expect((await preview()).mergeProblem).toBeUndefined();
    expect([(await box.workflow('merge', runId)).code, box.repo.read('login.txt')]).toEqual([0, 'both\n']);
  });

  test('works for someone whom git does not know, and takes work that an agent moved to another branch', async () => {
    const box = repositoryBox();
    const { runId } = await box.work([`git checkout -qb agents-own; ${FIX}`]);
    box.user.write({ '.gitconfig': '[user]\nuseConfigOnly = true\n' });
    expect([(await box.workflow('merge', runId)).code, box.repo.read('login.txt')]).toEqual([0, 'fixed\n']);
  });

  test('keeps a worktree that holds a repository of its own', async () => {
    const box = repositoryBox();
    const { runId, cwd } = await box.work([`${FIX}; git init -q inner; touch inner/work`]);
    expect((await box.workflow('merge', runId)).warning).toContain(cwd);
    await box.workflow('cleanup', '0');
    expect([box.repo.read('login.txt'), fs.existsSync(`${cwd}/inner/work`)]).toEqual(['fixed\n', true]);
  });

  test("keeps a worktree that holds the only copy of a submodule's commits", async () => {
    const box = repositoryBox();
    box.user.write({ '.gitconfig': `${box.user.read('.gitconfig')}[protocol "file"]\nallow = always\n` });
    box.git('submodule', 'add', box.addOrigin(), 'library');
    box.git('commit', '-m', 'Add a library');
    box.settings({ setup: 'git submodule update --init' });
    const untouched = await box.work([FIX]);
    const changed = await box.work(['cd library; git commit -q --allow-empty -m Mine']);
    for (const { runId } of [untouched, changed]) expect((await box.workflow('merge', runId)).code).toBe(0);
    await box.workflow('cleanup', '0');
    expect(box.worktrees()).toEqual([changed.cwd]);
  });

  test('happens once, however many ask at the same time', async () => {
    const box = repositoryBox();
    const { runId } = await handOff(box, [FIX]);
    const results = await Promise.all([1, 2, 3].map(() => box.workflow('merge', runId)));
    expect([results.map(({ code }) => code).sort(), box.whereabouts()]).toEqual([
      [0, 2, 2],
      [COMPLETED, COMPLETED],
    ]);
  });

  test('ticks the follow-up though another takes the run the moment that it is merged', async () => {
    const box = repositoryBox();
    const { runId } = await handOff(box, [FIX]);
    const core = coreOf(box);
    const { engine } = await getRunService(core);
    const settle = engine.runEndHook.bind(engine);
    vi.spyOn(engine, 'runEndHook').mockImplementationOnce((id) => engine.withLease(id, () => settle(id)));
    await core.call('merge_run', { run_id: runId }, PERSON);
    expect(box.whereabouts()).toEqual([COMPLETED, COMPLETED]);
  });
});

test('landing is refused to a run, to MCP, for a run at work and for one with no worktree', async () => {
  const box = repositoryBox();
  const { runId, cwd } = await box.work([FIX, GATE]);
  for (const command of [['merge'], ['discard', '--yes'], ['pr']]) {
    expect((await box.cli(['workflow', ...command, runId], { TARMAC_RUN_ID: runId })).stderr).toMatch(/Only a person/);
    expect(await box.workflow(command[0], runId, ...command.slice(1))).toMatchObject({
      code: 2,
      error: expect.stringMatching(/is paused/),
    });
  }
  const { tools } = await (await box.mcp()).client.listTools();
  expect(tools.filter(({ name }) => /merge|discard|pull_request|_repository|repo_path/.test(name))).toEqual([]);
  box.save(chain('true'));
  expect((await box.workflow('merge', (await box.workflow('run', 'flow')).runId)).error).toMatch(/has no worktree/);
  expect(box.worktrees()).toEqual([cwd]);
});

describe('a discard', () => {
  test('needs --yes, then removes worktree and branch and ticks the follow-up', async () => {
    const box = repositoryBox();
    const { runId, cwd } = await handOff(box, [`${FIX}; git commit -qam Fix; touch more`]);
    expect((await box.call('list_worktrees')).worktrees).toMatchObject([
      { runId, folder: cwd, unmerged: { commits: 1, files: 1 } },
    ]);
    expect(await box.workflow('discard', runId)).toMatchObject({
      code: 2,
      error: expect.stringMatching(/1 unmerged commit and 1 uncommitted file.*--yes/),
    });
    expect((await box.workflow('discard', runId, '--yes')).code).toBe(0);
    expect([fs.existsSync(cwd), box.worktrees(), box.git('branch')]).toEqual([false, [], '* main']);
    expect([box.whereabouts(), (await box.call('list_worktrees')).worktrees]).toEqual([[COMPLETED, COMPLETED], []]);
  });

  test('leaves a branch that was there before the run', async () => {
    const box = repositoryBox();
    box.git('branch', 'mine');
    const { runId } = await box.work([FIX], '--branch', 'mine');
    expect((await box.workflow('discard', runId)).error).toMatch(
      'removes the worktree, with 1 uncommitted file. The branch mine stays',
    );
    expect(await box.workflow('discard', runId, '--yes')).toMatchObject({ branchKept: true });
    expect(box.git('branch', '--list', 'mine')).toBe('mine');
  });

  test('of a failed run returns its action, which could otherwise wait for ever', async () => {
    const box = repositoryBox();
    const { runId } = await handOff(box, [`${FIX}; false`]);
    expect(box.whereabouts()).toEqual([WAITING]);
    await box.workflow('discard', runId, '--yes');
    expect([box.whereabouts(), (await box.workflow('resume', runId)).code]).toEqual([[LAPTOP], 2]);
  });
});

describe('the follow-up', () => {
  test('is not added for a run that changed nothing', async () => {
    const box = repositoryBox();
    await handOff(box, ['true']);
    expect(box.whereabouts()).toEqual([COMPLETED]);
  });

  test('is added beside an action that is not ticked', async () => {
    const box = repositoryBox();
    await handOff(box, [FIX], { complete_on_success: false });
    expect(box.vault.read(LAPTOP)).toMatch(/Review and merge.*Fix the login redirect/s);
  });

  test('is added for each run below that leaves work, and ticked when that one lands', async () => {
    const box = repositoryBox();
    const isolated = (workflow: string) => ({ workflow, isolation: 'worktree' });
    box.save(chain(FIX), { name: 'fixer' });
    box.save(chain('true'), { name: 'idler' });
    box.save(chain(isolated('fixer')), { name: 'middle' });
    await handOff(box, [isolated('fixer'), isolated('fixer'), isolated('idler'), { workflow: 'middle' }]);
    const [grandchild, second, first] = (await box.call('list_worktrees')).worktrees.filter(
      ({ unmerged }) => unmerged.files > 0,
    );
    const open = () => box.vault.read(LAPTOP).match(/(?<=Review and merge )\S+/g) ?? [];
    expect(open().sort()).toEqual([first, second, grandchild].map(({ branch }) => branch).sort());
    expect(box.reports()[0].match(/(?<=workflow diff )[^`]+/g)).toEqual([first.runId, second.runId, grandchild.runId]);
    expect((await box.workflow('cleanup', '0')).deleted).toBe(0);

    box.vault.write({ [LAPTOP]: box.vault.read(LAPTOP).replace(new RegExp(`.*${second.branch}.*\n`), '') });
    await box.workflow('merge', grandchild.runId);
    expect([open(), box.repo.read('login.txt')]).toEqual([[first.branch], 'fixed\n']);
    await box.workflow('discard', first.runId, '--yes');
    expect([open(), box.reports().length]).toEqual([[], 1]);
  });

  test('is ticked where the person has put it, and later if the vault is away', async () => {
    const box = repositoryBox();
    const { runId, branch } = await handOff(box, [FIX]);
    box.vault.write({ [LAPTOP]: '', [WAITING]: `- [ ] Review and merge ${branch} with Jo due:2030-01-01\n` });
    fs.renameSync(box.root.path('vault'), box.root.path('unplugged'));
    expect(await box.workflow('merge', runId)).toMatchObject({
      code: 0,
      warning: expect.stringMatching(/try again.*does not exist/),
    });
    fs.renameSync(box.root.path('unplugged'), box.root.path('vault'));
    await box.connect();
    await expect.poll(box.whereabouts).toEqual([COMPLETED, COMPLETED]);
  });
});

describe('continue_run', () => {
  test('works in the same worktree, and one merge lands both runs', async () => {
    const box = repositoryBox();
    const first = await handOff(box, [`${FIX}; git commit -qam Fix`]);
    const second = await handOff(box, ['cat login.txt > copy'], { continue_run: first.runId });
    expect([second.cwd, second.branch]).toEqual([first.cwd, first.branch]);
    expect(box.whereabouts()).toEqual([LAPTOP, COMPLETED, COMPLETED]);
    const changed = async (since: string) =>
      (await box.call('get_run_changes', { run_id: second.runId, since })).changes.files.map(({ path }) => path);
    expect([await changed('start'), await changed('base')]).toEqual([['copy'], ['copy', 'login.txt']]);

    await box.workflow('merge', first.runId);
    expect([box.repo.read('copy'), box.whereabouts()]).toEqual(['fixed\n', Array(3).fill(COMPLETED)]);
    expect((await box.workflow('status', second.runId)).landed).toBe('merged');
    expect((await box.call('run_workflow', { name: 'flow', continue_run: second.runId })).error).toMatch(
      /already been merged/,
    );
  });

  test('is refused if the work is discarded while the new run is being prepared', async () => {
    const box = repositoryBox();
    const { runId } = await box.work([FIX]);
    const core = coreOf(box);
    const runs = await getRunService(core);
    const prepare = runs.prepare.bind(runs);
    vi.spyOn(runs, 'prepare').mockImplementationOnce((...args) =>
      prepare(...args).finally(() => box.workflow('discard', runId, '--yes')),
    );
    await expect(core.call('run_workflow', { name: 'flow', continue_run: runId }, PERSON)).rejects.toThrow(/discarded/);
    expect([(await runs.engine.list()).length, box.worktrees()]).toEqual([1, []]);
  });

  test('is queued at once while another follow-up is setting the worktree up', async () => {
    const box = repositoryBox();
    const { runId, cwd } = await box.work([`${FIX}; git commit -qam Fix`]);
    fs.rmSync(cwd, { recursive: true });
    box.settings({ setup: `echo > ${box.repo.path('setting-up')}; sleep 600` });
    const core = coreOf(box);
    const followUp = () => core.call('run_workflow', { name: 'flow', continue_run: runId }, PERSON);
    await followUp();
    await box.written('setting-up');
    expect((await followUp()).status).toBe('pending');
  });

  test('makes a removed worktree again from its branch', async () => {
    const box = repositoryBox();
    const { runId, cwd } = await box.work([`${FIX}; git commit -qam Fix`]);
    fs.rmSync(cwd, { recursive: true });
    box.save(chain('cat login.txt'));
    const next = await box.call('run_workflow', { name: 'flow', continue_run: runId });
    expect((await box.workflow('status', next.runId)).nodes.step0.output).toBe('fixed');
  });

  test('is refused for a run that is not finished, for another folder, and with no worktree', async () => {
    const box = repositoryBox();
    const { runId } = await box.work([GATE]);
    const refusal = async (more = {}) =>
      (await box.call('run_workflow', { name: 'flow', continue_run: runId, ...more })).error;
    expect(await refusal()).toMatch(/is paused/);
    await box.workflow('approve', runId);
    expect(await refusal({ cwd: box.user.root })).toMatch(/worked on/);
    expect(await refusal({ base: 'absent' })).toMatch(/no branch 'absent'/);
    expect(await refusal({ worktree: false })).toMatch(/cannot be false/);
  });
});

describe('a pull request', () => {
  /** With a stand-in for gh, which notes its arguments and then does as `answer` says. */
  function withGh(box: RepositoryBox, answer: string) {
    script(box, 'bin/gh', `printf '%s\\n' "$@" > ${box.root.path('gh-args')}\n${answer}`);
    return (...args: string[]) =>
      box.cli(['workflow', 'pr', ...args], { PATH: `${box.root.path('bin')}:${box.env.PATH}` });
  }

  test('pushes all the work and calls gh, and again pushes what is new', async () => {
    const box = repositoryBox();
    const origin = box.addOrigin();
    const { runId, branch, cwd } = await handOff(box, [FIX]);
    const url = 'https://example.invalid/pull/1';
    expect(await withGh(box, `echo ${url}`)(runId)).toMatchObject({ code: 0, stdout: `${url}\n` });
    expect(box.root.read('gh-args')).toBe(
      `pr\ncreate\n--head=${branch}\n--base=main\n--title=Fix the login redirect\n--body=- Fix the login redirect\n`,
    );
    fs.writeFileSync(`${cwd}/login.txt`, 'better\n');
    expect((await withGh(box, `printf 'already exists:\\n${url}' >&2; exit 1`)(runId)).code).toBe(0);
    expect(box.gitIn(origin, 'show', `${branch}:login.txt`)).toBe('better');
    expect([(await box.workflow('status', runId)).pullRequest, box.whereabouts()]).toEqual([url, [LAPTOP, COMPLETED]]);
  });

  test('says what stopped it, and whether the branch was pushed', async () => {
    const box = repositoryBox();
    const { runId } = await box.work([FIX]);
    const pr = withGh(box, 'echo not logged in >&2; exit 4');
    expect(await pr(runId)).toMatchObject({ code: 1, stderr: expect.stringMatching(/no remote called origin/) });
    box.addOrigin();
    expect(await pr(runId)).toMatchObject({ code: 1, stderr: expect.stringMatching(/was pushed.*not logged in/) });
  });
});
