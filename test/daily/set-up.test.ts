// A new user's first commands, and the one for when something is wrong.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Folder, sandbox } from '../support/sandbox.ts';
import { workflowBox } from '../support/workflows.ts';

function newUser() {
  const box = sandbox();
  fs.rmSync(box.home.root, { recursive: true });
  return box;
}

test('`tarmac` alone helps, and each daily command names the step that is missing', async () => {
  const { cli } = newUser();
  expect(await cli([])).toMatchObject({ code: 0, stdout: expect.stringMatching(/today[\s\S]*tarmac init/) });
  for (const args of [['today'], ['actions'], ['add', 'Milk'], ['done', 'milk'], ['brief', 'weekly']])
    expect(await cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('tarmac init') });
});

test('init says so when it turns away from another vault', async () => {
  const { cli, repo } = newUser();
  for (const _ of ['new', 'again']) expect((await cli(['init', 'notes'])).stdout).not.toContain('Until now');
  expect((await cli(['init', 'other'])).stdout).toContain(`Until now the vault was in ${repo.path('notes')}.`);
});

describe('init --sample', () => {
  test('makes a vault whose first hand-off works, with no default agent set', async () => {
    const { cli, home, repo } = newUser();
    repo.write({ 'notes/.workflows/ask-first.yaml': 'mine' });
    const { stdout } = await cli(['init', 'notes', '--sample']);
    expect(repo.read('notes/.workflows/ask-first.yaml')).toBe('mine');
    expect(JSON.parse(home.read('config.json')).default_agent).toBeUndefined();
    expect(JSON.parse((await cli(['call', 'audit_projects'])).stdout)).toEqual({ issues: [], total: 0 });

    for (const args of [['doctor'], ['agent', 'list']])
      expect((await cli(args)).stdout).toContain('tarmac agent default NAME');

    const suggested = /`tarmac (delegate .*)`/.exec(stdout)![1]!.split(' ');
    expect(await cli(suggested)).toMatchObject({
      code: 3,
      stdout: expect.stringContaining('Go ahead with this plan?'),
    });
  });

  test('leaves a vault that is there as it is', async () => {
    const { cli, repo } = newUser();
    await cli(['init']);
    const before = repo.snapshot();
    expect(await cli(['init', '--sample'])).toMatchObject({ code: 0, stdout: expect.stringContaining('not added') });
    expect(repo.snapshot()).toEqual(before);
  });
});

describe('doctor', () => {
  const lineOf = (stdout: string, name: string) => new RegExp(`^. ${name} .*(\n {4}.*)*`, 'm').exec(stdout)?.[0];

  test('passes a sound set-up, and an optional program is only a warning', async () => {
    const box = workflowBox();
    const programs = new Folder(box.root.path('programs'));
    fs.symlinkSync('/bin/bash', programs.path('bash'));
    const { code, stdout } = await box.cli(['doctor'], { PATH: programs.root });
    expect(code).toBe(0);
    for (const name of ['config', 'vault', 'store', 'agents', 'bash']) expect(lineOf(stdout, name)).toMatch(/^✓/);
    for (const name of ['git', 'bun', 'uv']) expect(lineOf(stdout, name)).toMatch(/^![\s\S]*→ .*[Ii]nstall/);
  });

  test.each<[string, (box: ReturnType<typeof workflowBox>) => unknown, string]>([
    ['config', (box) => box.home.write({ 'config.json': '{' }), 'not valid JSON'],
    ['config', (box) => box.configure({ max_concurrent_runs: 0 }), 'max_concurrent_runs'],
    ['config', (box) => box.configure({ repositories: { '/a': { permissions: 'Edit' } } }), 'permissions'],
    ['config', (box) => box.configure({ repositories: { '/a': { copyFiles: '.env' } } }), 'copyFiles'],
    ['vault', (box) => fs.rmSync(box.root.path('vault'), { recursive: true }), 'tarmac init'],
    ['store', (box) => box.home.write({ 'workflows.db': 'no database, and long enough to tell' }), 'not a database'],
    ['agents', (box) => box.configure({ agents: { scripted: { command: 'no-such-program' } } }), 'scripted'],
    ['agents', (box) => box.configure({ default_agent: 'typo' }), 'typo'],
    ['schedules', (box) => box.save([{ id: 'a', bash: 'true' }], { schedule: 'often' }), 'often'],
  ])('says how to fix the %s, and checks the rest', async (name, spoil, reason) => {
    const box = workflowBox();
    spoil(box);
    const { code, stdout } = await box.cli(['doctor']);
    expect([code, lineOf(stdout, name), lineOf(stdout, 'bash')]).toEqual([
      1,
      expect.stringMatching(/^✗[\s\S]*→/),
      expect.stringMatching(/^✓/),
    ]);
    expect(lineOf(stdout, name)).toContain(reason);
  });

  test('warns of a key that is spelt in another style', async () => {
    const box = workflowBox();
    box.configure({ defaultAgent: 'scripted' });
    expect(lineOf((await box.cli(['doctor'])).stdout, 'config')).toMatch(/^![\s\S]*Ignored: defaultAgent/);
  });

  test('with the app up, reports what the app sees', async () => {
    const box = workflowBox();
    await box.ready(['serve', '--port', '0'], { PATH: box.root.path('nothing') });
    const { code, stdout } = await box.cli(['doctor']);
    expect([code, lineOf(stdout, 'bash')]).toEqual([1, expect.stringContaining('Not on PATH')]);
    expect(stdout).toContain('The app is up');
  });
});
