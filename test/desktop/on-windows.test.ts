// The code that only Windows takes, with scripts in place of its programs.
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { git } from '../../src/main/platform/processes/git.ts';
import { killOrphans, openProcessLedger } from '../../src/main/platform/processes/process-ledger.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import { sandbox } from '../support/sandbox.ts';
import { libraryBox } from '../support/workflows.ts';

vi.mock('../../src/main/platform/system/os.ts', () => ({ IS_WINDOWS: true }));

test("`Path` is found in a copied environment, and a run's scripts get long paths in git", async () => {
  const box = await libraryBox();
  box.program('own-tool', 'git config core.longpaths');
  const { PATH, ...env } = box.env;
  box.deps.config = { env: { ...env, Path: PATH } };
  expect(openHome({ Path: PATH }).env).toEqual({ PATH });
  expect(await box.run([{ id: 'ask', bash: 'own-tool > answer' }])).toMatchObject({ status: 'completed' });
  expect(box.repo.read('answer')).toBe('true\n');
});

test("git gets long paths beside the user's own settings from the environment", async () => {
  const box = sandbox();
  const env = { ...box.env, GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.editor', GIT_CONFIG_VALUE_0: 'mine' };
  const setting = (key: string) => git({ cwd: box.repo.root, env }, ['config', key]);
  expect([await setting('core.longpaths'), await setting('core.editor')]).toEqual(['true', 'mine']);
});

test('after a crash, what a script started is ended, and nothing of another process that had its number', async () => {
  const box = sandbox();
  const file = box.root.path('ledger');
  const start = Date.now();
  vi.useFakeTimers({ now: start });
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  const ledger = openProcessLedger(file);
  ledger.add(100);
  const exited = ledger.add(200);
  ledger.add(300);
  vi.setSystemTime(start + 10_000);
  exited();
  vi.useRealTimers();
  const crash = new Date(start + 60_000);
  fs.utimesSync(file, crash, crash);

  const processes: [pid: number, parent: number, second: number][] = [
    [101, 100, 30],
    [201, 200, 5],
    [301, 300, 60],
    // From before the script, after the crash, and after the script's end.
    [102, 100, -30],
    [103, 100, 90],
    [202, 200, 20],
    // A stranger that got a script's number just after the crash, and its child.
    [300, 4, 60.25],
    [302, 300, 60.5],
  ];
  const listing = processes.map(([pid, parent, second]) => `${pid} ${parent} ${start + second * 1000}\\r\\n`);
  box.program('powershell', `printf '${listing.join('')}'`);
  box.program('taskkill', `echo "$*" >> ${box.root.path('ended')}`);
  vi.stubEnv('PATH', box.env.PATH);

  await killOrphans(file);
  expect(box.root.read('ended').trim().split('\n').sort()).toEqual([101, 201, 301].map((pid) => `/pid ${pid} /t /f`));
  expect(fs.existsSync(file)).toBe(false);
});
