import { expect, onTestFinished, test, vi } from 'vitest';
import { CHANNELS } from '../../src/shared/contracts/page.ts';
import { sandbox } from '../support/sandbox.ts';
import { startDesktop } from './desktop.ts';
import { emitAndCheckPrevented } from './fake-electron.ts';

test('junk in the run store keeps neither the window nor the tray from opening', async () => {
  const box = sandbox();
  box.home.write({ 'workflows.db': 'junk\n'.repeat(2000) });
  const { app, call, handOff, labels, windows } = await startDesktop({ box });
  expect([app.exit.mock.calls, windows.length > 0, labels().join()]).toEqual([
    [],
    true,
    expect.stringContaining('Quit'),
  ]);
  expect((await call('check_store')).problem.kind).toBe('damaged');
  await call('set_store_aside');
  await handOff();
});

test('the page is isolated and sandboxed, goes nowhere, and opens only web links, in the browser', async () => {
  const { window, shell } = await startDesktop();
  const page = window.webContents;
  expect(window.options.webPreferences).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
  });
  const stopped = (url: string) => emitAndCheckPrevented(page, 'will-navigate', { url });
  const others = ['https://example.org/', 'file:///notes.html', 'file://server/notes.html', 'file:///a%2Fb'];
  expect([...others, page.url].filter(stopped)).toEqual(others);

  const [openWindow] = page.setWindowOpenHandler.mock.lastCall!;
  for (const url of ['https://example.org/', 'file:///notes.md', 'javascript:void 0', 'other-app://open']) {
    expect(openWindow({ url })).toEqual({ action: 'deny' });
  }
  expect(shell.openExternal.mock.calls).toEqual([['https://example.org/']]);

  const [isGranted] = page.session.setPermissionCheckHandler.mock.lastCall!;
  expect(['media', 'clipboard-sanitized-write'].map((name) => isGranted(page, name))).toEqual([false, true]);
});

test('IPC answers the top frame of its own window, and nothing else', async () => {
  const { invoke, window } = await startDesktop();
  expect(await invoke(CHANNELS.about, [])).toEqual({ sample: false });
  expect(await invoke(CHANNELS.call, ['no_such_tool', {}])).toMatchObject({ ok: false, error: { code: 'not_found' } });

  const strangers = [
    { sender: {} },
    { senderFrame: null },
    { senderFrame: { parent: {}, url: window.webContents.url } },
    { senderFrame: { parent: null, url: 'https://example.org/' } },
    { senderFrame: { parent: null, url: 'file:///notes.html' } },
  ];
  for (const from of strangers) {
    await expect(invoke(CHANNELS.call, ['list_actions', {}], from)).rejects.toThrow('only its own page');
  }
});

test('an approval shows in the tray and as a notification, which opens it and goes when it is answered', async () => {
  const { box, app, tray, notifications, window, windows, handOff } = await startDesktop();
  const runId = await handOff();
  expect(tray.menu[0]!.label).toBe('Review: Write the Q&&A');
  expect(app.setBadgeCount).toHaveBeenLastCalledWith(1);
  expect(window.webContents.send).toHaveBeenCalledWith(CHANNELS.change, 'runs');
  expect(notifications).toMatchObject([{ options: { title: 'Approval needed: Write the Q&A', body: 'Write it?' } }]);

  notifications[0]!.emit('click');
  expect(windows[1]!.options).toMatchObject({ width: 640, height: 760, webPreferences: { sandbox: true } });
  expect(windows[1]!.webContents.url).toContain(`#/approval/${runId}/gate/`);

  await box.cli(['workflow', 'approve', runId]);
  await expect.poll(() => notifications[1]?.options.title).toBe('Finished: Write the Q&A');
  expect(notifications[0]!.close).toHaveBeenCalled();
  expect(tray.image).toContain('idle');
});

test('closing the window leaves the app up, and the tray opens a new one at the approval', async () => {
  const { box, app, windows, window, handOff, choose, call, invoke } = await startDesktop();
  const runId = await handOff();
  window.close();
  expect(app.emit('window-all-closed')).toBe(true);
  expect(app.exit).not.toHaveBeenCalled();

  choose('Review: Write the Q&&A');
  expect(windows[1]!.webContents.url).toContain(`index.html#/approval/${runId}/gate/`);
  await call('answer_approval', { run_id: runId, decision: 'approve' });
  await expect.poll(() => box.repo.exists('out.txt')).toBe(true);
  await invoke(CHANNELS.dismiss, []);
  expect(windows[1]!.state).toBe('closed');
});

test('while muted there is no notification, and after an hour the mute ends by itself', async () => {
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { notifications, handOff, choose, labels, call } = await startDesktop();
  choose('Mute for an hour');
  await expect.poll(labels).toContain('Unmute');
  const runId = await handOff();
  expect(notifications).toEqual([]);

  vi.setSystemTime(Date.now() + 61 * 60_000);
  await call('answer_approval', { run_id: runId, decision: 'approve' });
  await expect.poll(() => notifications.map(({ options }) => options.title)).toEqual(['Finished: Write the Q&A']);
  expect(labels()).toContain('Mute for an hour');
});

test("the morning brief counts the day's work, and opens the brief", async () => {
  const intervals = vi.spyOn(globalThis, 'setInterval');
  onTestFinished(() => intervals.mockRestore());
  const { box, notifications, window } = await startDesktop({
    box: sandbox({ notify_brief: true, brief_time: '00:00' }),
  });
  box.vault.write({ '00k-next-actions/contexts/@home.md': '- [ ] Pay the rent @home due:2020-01-01\n' });
  const [glance] = intervals.mock.calls.find(([, ms]) => ms === 30_000)!;
  await glance();
  await glance();
  expect(notifications).toMatchObject([{ options: { title: "Today's brief", body: '1 late', silent: true } }]);
  notifications[0]!.emit('click');
  window.finishLoading();
  expect(window.webContents.send).toHaveBeenCalledWith(CHANNELS.navigate, '#/briefs/now/daily');
});

test('Quit lets go of the home', async () => {
  const { box, app, choose } = await startDesktop();
  expect((await box.cli(['serve', '--port', '0'])).stderr).toContain('in its own window');
  choose('Quit');
  await expect.poll(() => app.exit.mock.calls).toEqual([[0]]);
  expect((await box.serve()).url).toContain('token=');
});

test('a second start brings the first window forward, and makes none of its own', async () => {
  const first = await startDesktop();
  const second = await startDesktop({ box: first.box, firstInstance: false });
  expect([second.windows, second.app.exit.mock.calls]).toEqual([[], [[0]]]);
  first.app.emit('second-instance', {}, ['electron', '.']);
  await expect.poll(() => first.windows.map(({ state }) => state)).toEqual(['shown']);
  first.app.emit('second-instance', {}, ['electron', '.', '--capture']);
  await expect.poll(() => first.windows[1]?.webContents.url).toMatch(/#\/capture$/);
});

test('with the browser version up it says where that is, and exits', async () => {
  const box = sandbox();
  const { url } = await box.serve();
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const { dialog, app, windows } = await startDesktop({ box });
  expect(dialog.showErrorBox).toHaveBeenCalledWith('Tarmac could not start', expect.stringContaining(url));
  expect([windows, app.exit.mock.calls]).toEqual([[], [[2]]]);
});

test("the sample opens with its approval in the tray, and gives way to the user's own home", async () => {
  const { tray, invoke, call, window, notifications } = await startDesktop({ flags: ['--sample'] });
  expect(tray.menu[0]!.label).toBe('Review plan: Fix the login redirect');
  expect(await invoke(CHANNELS.about, [])).toEqual({ sample: true });

  await call('switch_home', { to: 'own' });
  expect(await invoke(CHANNELS.about, [])).toEqual({ sample: false });
  expect(window.webContents.send).toHaveBeenCalledWith(CHANNELS.change, 'home');
  expect((await call('search_actions', { query: 'Write' })).matches).toHaveLength(1);
  await expect.poll(() => tray.image).toContain('idle');
  expect(notifications).toEqual([]);
});

test("nodes get the login shell's environment, and while one works the machine stays awake and Quit warns", async () => {
  const box = sandbox();
  const nodes = [
    { id: 'work', bash: 'until [ -e go ]; do sleep 0.05; done; echo "$GREETING"' },
    { id: 'gate', depends_on: ['work'], approval: { message: 'Well?' } },
  ];
  box.home.write({ 'workflows/slow.yaml': JSON.stringify({ name: 'slow', description: 'Waits', nodes }) });
  const { call, blockers, labels, menuItem, dialog, app } = await startDesktop({ box });
  expect(blockers.size).toBe(0);

  const { runId } = await call('run_workflow', { name: 'slow', cwd: box.repo.root });
  await expect.poll(() => [...blockers.values()]).toEqual(['prevent-app-suspension']);
  await expect.poll(labels).toContain('Quit and interrupt 1 run');
  await menuItem('Quit Tarmac').click!();
  expect(dialog.showMessageBox.mock.lastCall).toMatchObject([{ message: 'Quit and interrupt 1 run?' }]);
  expect(app.exit).not.toHaveBeenCalled();
  box.repo.write({ go: '' });
  await expect.poll(() => blockers.size).toBe(0);
  expect((await call('get_run', { run_id: runId })).nodes.work.output).toBe('hello');
});
