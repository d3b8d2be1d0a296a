import { expect, test } from 'vitest';
import { suggestSettings } from '../../src/main/runs/landing/suggestions.ts';
import { PROJECT } from '../support/hand-off.ts';
import { scratchFolder } from '../support/sandbox.ts';
import { repositoryBox } from './support.ts';

const manifest = (more: object) =>
  JSON.stringify({ scripts: { test: 'vitest', lint: 'biome', build: 'tsc' }, ...more });

test.for<[Record<string, string>, string, string]>([
  [{ 'package.json': `\uFEFF${manifest({})}`, 'package-lock.json': '' }, 'npm ci', 'npm run lint && npm run test'],
  [
    { 'package.json': manifest({ packageManager: 'pnpm@9' }), 'yarn.lock': '' },
    'pnpm install',
    'pnpm run lint && pnpm run test',
  ],
  [{ 'package.json': manifest({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }) }, 'npm install', ''],
  [{ 'package.json': '{broken', 'Cargo.toml': '' }, '', 'cargo test'],
  [{ 'pyproject.toml': 'dev = ["pytest"]', 'uv.lock': '' }, 'uv sync', 'uv run pytest'],
  [
    { 'go.mod': '', '.gitmodules': '', Makefile: 'check := no\r\ntest: all\r\n' },
    'git submodule update --init --recursive',
    'make test',
  ],
  [{ 'notes.md': '' }, '', ''],
])('what %j suggests', async ([files, setup, check]) => {
  expect(await suggestSettings(scratchFolder().write(files).root, process.env)).toMatchObject({ setup, check });
});

test("the sheet asks once, and saving keeps the entry's other keys and its spelling", async () => {
  const box = repositoryBox({ 'go.mod': '', '.gitignore': '.env\nbuild\n', 'api/main.go': '' });
  box.repo.write({ 'api/.env': '', 'build/.env': '' });
  box.configure({ repositories: { '~/../repo/': { permissions: 'ask' } } });
  const { id } = (await box.call('list_actions', { group_by: 'flat' })).groups[0].actions[0];
  expect(await box.call('preview_hand_off', { id, workflow: 'implement' })).toMatchObject({
    repository: { settings: null, suggested: { check: 'go test ./...', copyFiles: ['api/.env'] }, branches: ['main'] },
    start: { worktree: { base: 'main' }, permissions: 'ask', readsOnly: false },
  });
  expect((await box.call('preview_hand_off', { id, workflow: 'implement', base: 'absent' })).startProblem).toMatch(
    /no branch/,
  );

  expect((await box.call('save_repository', { folder: box.repo.path('api'), setup: '' })).settings).toEqual({
    setup: '',
  });
  await box.call('save_repository', { folder: box.repo.root, check: 'make' });
  expect((await box.call('save_repository', { folder: box.repo.root, copyFiles: ['../x'] })).error).toMatch(/inside/);
  expect(JSON.parse(box.home.read('config.json')).repositories).toEqual({
    '~/../repo/': { permissions: 'ask', setup: '', check: 'make' },
  });
  await box.call('delegate_action', { id, workflow: 'assist', complete_on_success: false });
  expect((await box.call('preview_hand_off', { id })).lastWorkflow).toBe('assist');
});

test("a project's repo is set, found through repo_paths, and removed", async () => {
  const box = repositoryBox();
  const { id } = (await box.call('list_actions', { group_by: 'flat' })).groups[0].actions[0];
  const folder = async () => (await box.call('preview_hand_off', { id })).cwd;
  const repo = 'C:\\Users\\jo\\code\\repo';
  expect(await box.call('update_project_repo', { title: 'Website', repo })).toEqual({ path: box.vault.path(PROJECT) });

  box.configure({
    repo_paths: { 'C:\\Users': '/elsewhere', 'C:\\Users\\jo\\code\\': box.root.root, 'C:\\Users\\jo\\code\\re': '/no' },
  });
  expect(await folder()).toBe(box.repo.root);
  await box.call('set_repo_path', { repo, folder: '~' });
  expect(await folder()).toBe(box.user.root);

  await box.call('update_project_repo', { title: 'Website' });
  expect([await folder(), box.vault.read(PROJECT)]).toEqual([null, expect.not.stringContaining('repo')]);
});

test('trusting a folder in a home that is a repository does not trust the home', async () => {
  const box = repositoryBox({ 'sub/a': '' });
  box.gitIn(box.user.write({ 'code/a': '' }).root, 'init');
  const trusted = async (folder: string) => /^Trusted (\S+)\./.exec((await box.cli(['trust', folder])).stdout)?.[1];
  expect([await trusted('~/code'), await trusted(box.repo.path('sub'))]).toEqual([
    box.user.path('code'),
    box.repo.root,
  ]);
});
