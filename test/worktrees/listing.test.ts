// `list_worktrees` keeps git's counts, and must notice all that changes one.
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { createCore } from '../../src/main/core/index.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import { Folder } from '../support/sandbox.ts';
import { repositoryBox } from './support.ts';

test('its counts follow every change, and git is not asked about a worktree that has none', async () => {
  const box = repositoryBox({ 'src/login.txt': 'broken\n', '.gitignore': 'node_modules\n' });
  const { cwd, branch } = await box.work(['mkdir -p empty node_modules/one only-ignored/node_modules']);
  const tree = new Folder(cwd);
  box.program('git', `echo "$1" >> ${box.root.path('asked')}\nexec ${which.sync('git')} "$@"`);
  const core = createCore({ home: openHome(box.env) });
  // A file that has only just been written is never trusted to the cache.
  const { now } = Date;
  const later = vi.spyOn(Date, 'now').mockImplementation(() => now() + 60_000);
  onTestFinished(() => core.close().finally(() => later.mockRestore()));

  async function after(change: () => unknown) {
    change();
    box.root.write({ asked: '' });
    const { worktrees } = await core.call('list_worktrees', {}, { door: 'cli' });
    const { commits, files } = worktrees[0]!.unmerged!;
    return { counts: [commits, files], asked: /status|rev-list/.test(box.root.read('asked')) };
  }
  const counts = async (change: () => unknown) => (await after(change)).counts;

  expect(await after(() => {})).toEqual({ counts: [0, 0], asked: true });
  expect(await after(() => tree.write({ 'node_modules/one/index.js': '' }))).toEqual({ counts: [0, 0], asked: false });
  expect(await counts(() => tree.write({ 'src/login.txt': 'mended\n' }))).toEqual([0, 1]);
  expect(await counts(() => tree.write({ 'empty/a.tmp': '' }))).toEqual([0, 2]);
  expect(await counts(() => tree.write({ 'only-ignored/b.bak': '' }))).toEqual([0, 3]);
  expect(await counts(() => box.repo.write({ '.git/info/exclude': '*.tmp\n' }))).toEqual([0, 2]);
  expect(await counts(() => box.user.write({ '.config/git/ignore': '*.bak\n' }))).toEqual([0, 1]);
  expect(await counts(() => box.gitIn(cwd, 'commit', '-am', 'Mend'))).toEqual([1, 0]);
  expect(await after(() => {})).toEqual({ counts: [1, 0], asked: false });
  expect(await counts(() => box.git('merge', branch))).toEqual([0, 0]);
  expect(await counts(() => box.gitIn(cwd, 'rm', '--cached', '.gitignore'))).toEqual([0, 1]);
  box.gitIn(cwd, 'checkout', '--detach');
  expect(await counts(() => box.gitIn(cwd, 'commit', '-m', 'Off the branch'))).toEqual([1, 1]);
  expect(await counts(() => fs.rmSync(tree.path('src/login.txt')))).toEqual([1, 2]);
  expect(await counts(() => box.home.write({ 'cache/worktrees.json': '{"junk' }))).toEqual([1, 2]);
});
