// What the shell does when the system refuses, and what differs on macOS and Windows.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createLoginItem } from '../../src/main/desktop/os/login-item.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import { packagePath } from '../../src/main/platform/system/package.ts';
import { CHANNELS } from '../../src/shared/contracts/page.ts';
import { MB } from '../../src/shared/limits.ts';
import { sandbox } from '../support/sandbox.ts';
import { startDesktop } from './desktop.ts';
import { emitAndCheckPrevented, fakeElectron } from './fake-electron.ts';

function silenceConsole() {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
}

describe('start at login', () => {
  function loginOn(platform: string) {
    const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform as NodeJS.Platform);
    onTestFinished(() => spy.mockRestore());
    const { app, parts } = fakeElectron();
    app.isPackaged = platform === 'darwin';
    return { app, login: createLoginItem(parts as never, openHome({})) };
  }

  test('Windows gets the arguments as they are', async () => {
    const { app, login } = loginOn('win32');
    await login.set(true);
    expect(app.getLoginItemSettings()).toMatchObject({ args: [packagePath(), '--at-login'] });
    expect(login.isSet()).toBe(true);
  });

  test.each([
    ['win32', {}, 'did not add Tarmac'],
    ['darwin', { status: 'requires-approval' }, 'Allow Tarmac in System Settings'],
  ])('on %s, a setting that did not take is an error', (platform, state, message) => {
    const { app, login } = loginOn(platform);
    app.setLoginItemSettings = () => Object.assign(app.getLoginItemSettings(), state);
    expect(() => login.set(true)).toThrow(message);
  });
});

test('a refused notification bounces the dock, shows in Settings and fails the test, until one is shown', async () => {
  silenceConsole();
  const { app, system, call, handOff } = await startDesktop();
  const failure = async () => (await call('get_settings')).desktop.notificationFailure;
  system.notificationError = 'UNErrorDomain error 1';
  await handOff();
  await expect.poll(failure).toBe('UNErrorDomain error 1');
  expect(app.dock.bounce).toHaveBeenCalledOnce();
  await expect(call('test_notification')).rejects.toThrow('refused the notification: UNErrorDomain error 1');

  system.notificationError = undefined;
  await call('test_notification');
  expect(await failure()).toBeUndefined();
});

test('behind the sample, a real run keeps the machine awake, and its notice leads back to it', async () => {
  const box = sandbox({ hide_titles: true });
  const nodes = [{ id: 'work', bash: 'until [ -e go ]; do sleep 0.05; done' }];
  box.home.write({ 'workflows/slow.yaml': JSON.stringify({ name: 'slow', description: 'Waits', nodes }) });
  const { call, invoke, blockers, notifications, window, tray } = await startDesktop({ box });
  window.finishLoading();
  const { runId } = await call('run_workflow', { name: 'slow', cwd: box.repo.root });
  await call('switch_home', { to: 'sample' });
  await expect.poll(() => tray.image).toContain('needs-you');
  expect(blockers.size).toBe(1);

  // The list of runs in view is the sample's, so it hides no notice of a real one.
  window.focused = true;
  window.webContents.url += '#/runs';
  box.repo.write({ go: '' });
  await expect.poll(() => notifications.map(({ options }) => options.title)).toEqual(['A run finished']);
  expect(blockers.size).toBe(0);

  notifications[0]!.emit('click');
  await expect.poll(() => invoke(CHANNELS.about, [])).toEqual({ sample: false });
  // The page reloads for the other home, and would lose a link that came before that.
  expect(window.webContents.send).not.toHaveBeenCalledWith(CHANNELS.navigate, expect.anything());
  window.finishLoading();
  expect(window.webContents.send).toHaveBeenCalledWith(CHANNELS.navigate, `#/runs/${runId}`);
  expect((await call('get_run', { run_id: runId })).status).toBe('completed');
});

test("the folder picker opens at the field's folder, or else at the user's home", async () => {
  const { box, dialog, invoke } = await startDesktop();
  box.user.write({ 'notes/a.md': '' });
  for (const typed of [box.repo.root, '~/notes', '', '~/gone', undefined]) await invoke(CHANNELS.pickFolder, [typed]);
  expect(dialog.showOpenDialog.mock.calls.map(([, { defaultPath }]) => defaultPath)).toEqual([
    box.repo.root,
    box.user.path('notes'),
    ...Array(3).fill(box.user.root),
  ]);
});

test('the errors of the core, the shell and the page go to a log file, which is kept small', async () => {
  silenceConsole();
  const box = sandbox();
  const nodes = [{ id: 'a', bash: 'true' }];
  const nightly = { name: 'nightly', description: 'Never fires', schedule: 'whenever', nodes };
  box.home.write({ 'workflows/nightly.yaml': JSON.stringify(nightly) });
  box.home.write({ 'logs/app.log': 'x'.repeat(5 * MB), 'window/state.json': '{' });
  const { window } = await startDesktop({ box });
  window.webContents.emit('console-message', { level: 'error', message: 'A screen threw' });
  window.webContents.emit('console-message', { level: 'info', message: 'Chatter' });
  for (const subject of ['nightly', 'state.json', 'In the page: A screen threw'])
    await expect.poll(() => box.home.read('logs/app.log')).toContain(subject);
  expect(box.home.read('logs/app.log')).not.toMatch(/xxx|Chatter/);
  expect(box.home.read('logs/app.log.1')).toHaveLength(5 * MB);
});

test.each([
  { DEV: true, isPackaged: false, isUsed: true },
  { DEV: true, isPackaged: true, isUsed: false },
  { DEV: false, isPackaged: false, isUsed: false },
])('the dev server is the page only in an unpackaged dev build: %j', async ({ DEV, isPackaged, isUsed }) => {
  vi.stubEnv('ELECTRON_RENDERER_URL', 'http://localhost:5173').stubEnv('DEV', DEV);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { window, invoke } = await startDesktop({ isPackaged });
  const isAnswered = (url: string) =>
    invoke(CHANNELS.about, [], { senderFrame: { parent: null, url } }).then(Boolean, () => false);
  expect(window.webContents.url === 'http://localhost:5173/').toBe(isUsed);
  expect(await isAnswered('http://localhost:5173/#/today')).toBe(isUsed);
  expect(await isAnswered('http://localhost:5174/')).toBe(false);
  expect(emitAndCheckPrevented(window.webContents, 'will-navigate', { url: 'http://localhost:5173/other.html' })).toBe(
    true,
  );
});
