// The real shell on the real core, with a fake in the place of Electron.
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runShell } from '../../src/main/desktop/shell.ts';
import { openHome } from '../../src/main/platform/home.ts';
import { CHANNELS } from '../../src/shared/page.ts';
import { sandbox } from '../support/sandbox.ts';
import { fakeElectron, prevents } from './fake-electron.ts';

const GATED = `name: gated
description: Asks, then writes a file.
nodes:
  - { id: gate, approval: { message: Write it? } }
  - { id: write, depends_on: [gate], bash: echo written > out.txt }
`;

async function desktop({ box = sandbox(), firstInstance = true, sample = false } = {}) {
  box.home.write({ 'workflows/gated.yaml': GATED });
  box.vault.write({ '00k-next-actions/contexts/@laptop.md': '- [ ] Write the Q&A @laptop\n' });
  // A real one would read this machine's profile, and with it find this machine's agents.
  box.root.write({ 'login-shell': '#!/bin/sh\necho Welcome\nexport GREETING=hello\nexec /bin/sh -c "$4"\n' });
  fs.chmodSync(box.root.path('login-shell'), 0o755);
  const electron = fakeElectron({ firstInstance });
  await runShell(electron.parts as never, openHome({ SHELL: box.root.path('login-shell'), ...box.env }), { sample });
  onTestFinished(async () => {
    electron.app.quit();
    await vi.waitUntil(() => electron.app.exit.mock.calls.length > 0, 30_000);
  });

  const call = async (name: string, input = {}) => (await electron.invoke(CHANNELS.call, [name, input])).value;
  async function handOff() {
    const [{ id }] = (await call('search_actions', { query: 'Write' })).matches;
    const { runId } = await call('delegate_action', { id, workflow: 'gated', cwd: box.repo.root });
    await expect.poll(() => electron.tray.image).toContain('needs-you');
    return runId;
  }
  const choose = (label: string) => electron.tray.menu.find((item) => item.label === label)!.click!();
  return { ...electron, box, call, handOff, choose, window: electron.windows[0]! };
}

test('the page is isolated and sandboxed, goes nowhere, and opens only web links, in the browser', async () => {
  const { window, shell } = await desktop();
  const page = window.webContents;
  expect(window.options.webPreferences).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
  });
  expect(prevents(page, 'will-navigate')).toBe(true);

  const [openWindow] = page.setWindowOpenHandler.mock.lastCall!;
  for (const url of ['https://example.org/', 'file:///notes.md', 'javascript:void 0', 'other-app://open']) {
    expect(openWindow({ url })).toEqual({ action: 'deny' });
  }
  expect(shell.openExternal.mock.calls).toEqual([['https://example.org/']]);

  const [isGranted] = page.session.setPermissionCheckHandler.mock.lastCall!;
  expect(['media', 'clipboard-sanitized-write'].map((name) => isGranted(page, name))).toEqual([false, true]);
});

test('IPC answers the top frame of its own window, and nothing else', async () => {
  const { invoke, window } = await desktop();
  expect(await invoke(CHANNELS.about, [])).toEqual({ sample: false });
  expect(await invoke(CHANNELS.call, ['no_such_tool', {}])).toMatchObject({ ok: false, error: { code: 'not_found' } });

  const strangers = [
    { sender: {} },
    { senderFrame: null },
    { senderFrame: { parent: {}, url: window.webContents.url } },
    { senderFrame: { parent: null, url: 'https://example.org/' } },
  ];
  for (const from of strangers) {
    await expect(invoke(CHANNELS.call, ['list_actions', {}], from)).rejects.toThrow('only its own page');
  }
});

test('an approval shows in the tray and as a notification, which opens it and goes when it is answered', async () => {
  const { box, app, tray, notifications, window, handOff } = await desktop();
  const runId = await handOff();
  expect(tray.menu[0]!.label).toBe('Review: Write the Q&&A');
  expect(app.setBadgeCount).toHaveBeenLastCalledWith(1);
  expect(window.webContents.send).toHaveBeenCalledWith(CHANNELS.change, 'runs');
  expect(notifications).toMatchObject([{ options: { title: 'Approval needed: Write the Q&A', body: 'Write it?' } }]);

  const navigation = [CHANNELS.navigate, expect.stringContaining(`#/approvals/${runId}/gate/`)];
  notifications[0]!.emit('click');
  expect(window.webContents.send).not.toHaveBeenCalledWith(...navigation);
  window.webContents.finishLoading();
  expect(window.webContents.send).toHaveBeenCalledWith(...navigation);

  await box.cli(['workflow', 'approve', runId]);
  await expect.poll(() => notifications[1]?.options.title).toBe('Finished: Write the Q&A');
  expect(notifications[0]!.close).toHaveBeenCalled();
  expect(tray.image).toContain('idle');
});

test('closing the window leaves the app up, and the tray opens a new one at the approval', async () => {
  const { box, app, windows, window, handOff, choose, call } = await desktop();
  const runId = await handOff();
  window.emit('closed');
  expect(app.emit('window-all-closed')).toBe(true);
  expect(app.exit).not.toHaveBeenCalled();

  choose('Review: Write the Q&&A');
  expect(windows[1]!.webContents.url).toContain(`index.html#/approvals/${runId}/gate/`);
  await call('answer_approval', { run_id: runId, decision: 'approve' });
  await expect.poll(() => box.repo.exists('out.txt')).toBe(true);
});

test('Quit lets go of the home', async () => {
  const { box, app, choose } = await desktop();
  expect((await box.cli(['serve', '--port', '0'])).stderr).toContain('in its own window');
  choose('Quit');
  await expect.poll(() => app.exit.mock.calls).toEqual([[0]]);
  expect((await box.serve()).url).toContain('token=');
});

test('a second start brings the first window forward, and makes none of its own', async () => {
  const first = await desktop();
  const second = await desktop({ box: first.box, firstInstance: false });
  expect([second.windows, second.app.exit.mock.calls]).toEqual([[], [[0]]]);
  first.app.emit('second-instance', {}, ['electron', '.']);
  expect([first.windows.length, first.window.show.mock.calls.length]).toEqual([1, 1]);
  first.app.emit('second-instance', {}, ['electron', '.', '--capture']);
  first.window.webContents.finishLoading();
  expect(first.window.webContents.send).toHaveBeenLastCalledWith(CHANNELS.navigate, '#/capture');
});

test('with the browser version up it says where that is, and exits', async () => {
  const box = sandbox();
  const { url } = await box.serve();
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const { dialog, app, windows } = await desktop({ box });
  expect(dialog.showErrorBox).toHaveBeenCalledWith('Tarmac could not start', expect.stringContaining(url));
  expect([windows, app.exit.mock.calls]).toEqual([[], [[2]]]);
});

test('the sample has its own instance, and opens with its approval in the tray', async () => {
  const { box, app, tray, invoke } = await desktop({ sample: true });
  expect(app.setPath).toHaveBeenCalledWith('userData', box.home.path('sample/window'));
  expect(tray.menu[0]!.label).toBe('Review: Fix the login redirect');
  expect(await invoke(CHANNELS.about, [])).toEqual({ sample: true });
});

test("nodes get the login shell's environment, and the machine stays awake just while one works", async () => {
  const box = sandbox();
  const nodes = [
    { id: 'work', bash: 'until [ -e go ]; do sleep 0.05; done; echo "$GREETING"' },
    { id: 'gate', depends_on: ['work'], approval: { message: 'Well?' } },
  ];
  box.home.write({ 'workflows/slow.yaml': JSON.stringify({ name: 'slow', description: 'Waits', nodes }) });
  const { call, blockers } = await desktop({ box });
  expect(blockers.size).toBe(0);

  const { runId } = await call('run_workflow', { name: 'slow', cwd: box.repo.root });
  await expect.poll(() => [...blockers.values()]).toEqual(['prevent-app-suspension']);
  box.repo.write({ go: '' });
  await expect.poll(() => blockers.size).toBe(0);
  expect((await call('get_run', { run_id: runId })).nodes.work.output).toBe('hello');
});
