import { expect, test, vi } from 'vitest';
import which from 'which';
import { readLoginShellEnv } from '../../src/main/desktop/os/login-shell.ts';
import { scratchFolder } from '../support/sandbox.ts';
import { isAlive } from '../support/workflows.ts';

function createUserHome(profile: string) {
  const home = scratchFolder().write({ '.bash_profile': profile });
  return { home, env: { HOME: home.root, SHELL: which.sync('bash'), PATH: '/from/terminal', TARMAC_HOME: '/ours' } };
}

test('a real login shell gives its variables whole, whatever its profile prints or reads', async () => {
  const { env } = createUserHome(
    `printf 'Welcome'; read -r answer; export PATH=/opt/agents KEY=$'two\\nlines=é' TARMAC_HOME=/other; trap 'echo Bye' EXIT`,
  );
  const found = await readLoginShellEnv(env, 60_000);
  expect(found).toMatchObject({ KEY: 'two\nlines=é', PATH: '/opt/agents:/from/terminal' });
  expect(Object.keys(found).filter((name) => /^(TARMAC_HOME|PWD|SHLVL|lines)$/.test(name))).toEqual([]);
});

test('a shell that hangs is ended, and the app starts without it', async () => {
  const { home, env } = createUserHome('echo $$ > ~/pid; while :; do /bin/sleep 1; done');
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const reading = readLoginShellEnv(env);
  while (!home.exists('pid') || !home.read('pid')) await new Promise(setImmediate);
  vi.advanceTimersByTime(5000).useRealTimers();
  expect(await reading).toEqual({});
  expect(logged).toHaveBeenCalledWith(expect.stringContaining('took over 5 s'));
  await expect.poll(() => isAlive(home.read('pid'))).toBe(false);
});
