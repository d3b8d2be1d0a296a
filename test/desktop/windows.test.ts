import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CHANNELS } from '../../src/shared/contracts/page.ts';
import { startDesktop } from './desktop.ts';

const DEFAULT_SHORTCUT = 'CommandOrControl+Shift+Space';
const onLinux = test.runIf(process.platform === 'linux');

test('the shortcut opens capture over other apps, and the window is put away to be used again', async () => {
  const { shortcuts, windows, invoke } = await startDesktop();
  shortcuts.get(DEFAULT_SHORTCUT)!();
  const capture = windows[1]!;
  capture.finishLoading();
  expect(capture).toMatchObject({ state: 'shown', options: { width: 560, frame: false, alwaysOnTop: true } });
  expect(capture.webContents.url).toMatch(/#\/capture$/);

  await invoke(CHANNELS.dismiss, []);
  expect(capture.state).toBe('hidden');
  shortcuts.get(DEFAULT_SHORTCUT)!();
  expect([windows.length, capture.state]).toEqual([2, 'shown']);
  capture.emit('blur');
  expect(capture.state).toBe('hidden');
});

test('a shortcut that another program has is reported, and can be rebound or turned off', async () => {
  const { shortcuts, notifications, call } = await startDesktop({ takenShortcuts: [DEFAULT_SHORTCUT] });
  expect(notifications[0]!.options.title).toBe('The quick capture shortcut is not available');
  async function rebind(capture_shortcut: string | null) {
    await call('update_preferences', { capture_shortcut });
    return [(await call('get_settings')).desktop.shortcutRefused, ...shortcuts.keys()];
  }
  expect(await rebind('Mod+Alt+C')).toEqual([false, 'CommandOrControl+Alt+C']);
  expect(await rebind('Mod+Shift+Space')).toEqual([true]);
  expect(await rebind(null)).toEqual([false]);
});

test('a link out of the approval window opens in the main one', async () => {
  const { windows, window, tray, handOff } = await startDesktop();
  window.finishLoading();
  const runId = await handOff();
  tray.menu[0]!.click!();
  const small = windows[1]!.webContents;
  small.emit('did-navigate-in-page', {}, small.url.replace(/#.*/, '#/approval/next/gate/1'));
  expect(small.navigationHistory.goBack).not.toHaveBeenCalled();
  small.emit('did-navigate-in-page', {}, small.url.replace(/#.*/, `#/runs/${runId}`));
  expect(small.navigationHistory.goBack).toHaveBeenCalled();
  expect(window.webContents.send).toHaveBeenCalledWith(CHANNELS.navigate, `#/runs/${runId}`);
});

test('the window comes back as it was, but on a screen that is still there', async () => {
  const first = await startDesktop();
  expect(first.window.options).toMatchObject({ width: 1200, height: 800, minWidth: 720, minHeight: 520 });
  first.window.setBounds({ x: 2500, y: 40, width: 900, height: 1400 }).maximize();
  await first.quit();

  const { window } = await startDesktop({ box: first.box });
  window.finishLoading();
  expect(window).toMatchObject({ bounds: { x: 1020, y: 0, width: 900, height: 1080 }, maximized: true });
});

onLinux('on Wayland, where a hidden window never paints and the pointer is unknown, the window shows', async () => {
  const { window, screen } = await startDesktop();
  window.finishLoading({ paints: false });
  expect(window.state).toBe('shown');
  expect(screen.getCursorScreenPoint).not.toHaveBeenCalled();
});

test('on Wayland, quick capture does not ask where the pointer is', async () => {
  vi.stubEnv('WAYLAND_DISPLAY', 'wayland-0');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { app, screen, windows } = await startDesktop();
  app.emit('second-instance', {}, ['tarmac', '--capture']);
  await expect.poll(() => windows).toHaveLength(2);
  expect(screen.getCursorScreenPoint).not.toHaveBeenCalled();
});

test('a page that crashes is loaded again, but not over and over', async () => {
  const { window } = await startDesktop();
  window.finishLoading();
  for (const reason of ['oom', 'launch-failed']) window.webContents.emit('render-process-gone', {}, { reason });
  await new Promise(setImmediate);
  expect(window.webContents.reload).toHaveBeenCalledOnce();
});

onLinux('with no tray, closing minimises, a start at login shows the window, and Quit still quits', async () => {
  const { window, quit } = await startDesktop({ hasTray: false, flags: ['--at-login'] });
  window.close();
  expect(window.state).toBe('minimized');
  await quit();
  expect(window.state).toBe('closed');
});

onLinux('start at login is an autostart entry, and such a start opens no window', async () => {
  const { box, call } = await startDesktop();
  const entry = '.config/autostart/app.tarmac.Tarmac.desktop';
  await call('set_start_at_login', { enabled: true });
  expect(box.user.read(entry)).toContain(`Exec="${process.execPath}" "--at-login"\n`);
  expect((await call('get_settings')).desktop.startAtLogin).toBe(true);
  await call('set_start_at_login', { enabled: false });
  expect(box.user.exists(entry)).toBe(false);
  expect((await startDesktop({ flags: ['--at-login'] })).windows).toEqual([]);
});

test("the menus carry the page's commands, take no plain key, and lead somewhere with the window closed", async () => {
  const { menuBar, menuItem, window, windows } = await startDesktop();
  const keys = menuBar.flatMap(({ submenu = [] }) => submenu.flatMap(({ accelerator }) => accelerator ?? []));
  expect(keys.filter((key) => !key.startsWith('CommandOrControl+'))).toEqual([]);
  expect(menuItem('Search and commands').accelerator).toBe('CommandOrControl+K');
  expect(menuItem('Approve')).toBeUndefined();

  window.finishLoading();
  menuItem('Hand off').click!();
  expect(window.webContents.send).toHaveBeenLastCalledWith(CHANNELS.command, 'handOff');
  window.close();
  menuItem('Inbox').click!();
  expect(windows[1]!.webContents.url).toMatch(/#\/inbox$/);
});

test('Open file opens documents and plain folders, and only shows whatever could run', async () => {
  const { box, shell, invoke } = await startDesktop();
  const { repo } = box;
  repo.write({ 'plan.MD': '', 'run.sh': '', 'run.bat': '', 'page.html': '', 'Tool.app/Contents/x': '', 'bit.txt': '' });
  fs.chmodSync(repo.path('bit.txt'), 0o755);
  fs.symlinkSync(repo.path('run.sh'), repo.path('link.md'));
  for (const name of [...fs.readdirSync(repo.root), '']) await invoke(CHANNELS.openFile, [repo.path(name)]);
  expect(shell.openPath.mock.calls.flat()).toEqual([repo.path('plan.MD'), repo.root]);
  expect(shell.showItemInFolder).toHaveBeenCalledTimes(6);

  await expect(invoke(CHANNELS.openFile, [repo.path('gone.md')])).rejects.toThrow('does not exist');
  await expect(invoke(CHANNELS.openFile, ['plan.md'])).rejects.toThrow('absolute path');
  shell.openPath.mockResolvedValue('No editor');
  await expect(invoke(CHANNELS.openFile, [repo.path('plan.MD')])).rejects.toThrow('could not be opened: No editor');
});
