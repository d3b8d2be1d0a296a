import { expect, onTestFinished, vi } from 'vitest';
import { runDesktopApp } from '../../src/main/desktop/desktop-app.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import { CHANNELS } from '../../src/shared/contracts/page.ts';
import { sandbox } from '../support/sandbox.ts';
import { fakeElectron } from './fake-electron.ts';

const GATED = `name: gated
description: Asks, then writes a file.
nodes:
  - { id: gate, approval: { message: Write it? } }
  - { id: write, depends_on: [gate], bash: echo written > out.txt }
`;

type Options = Parameters<typeof fakeElectron>[0] & {
  box?: ReturnType<typeof sandbox>;
  flags?: string[];
  hasTray?: boolean;
  start?: typeof runDesktopApp;
};

export async function startDesktop({
  box = sandbox(),
  flags = [],
  hasTray = true,
  start = runDesktopApp,
  ...system
}: Options = {}) {
  box.home.write({ 'workflows/gated.yaml': GATED });
  box.vault.write({ '00k-next-actions/contexts/@laptop.md': '- [ ] Write the Q&A @laptop\n' });
  // The real ones would read this machine's profile, with its agents, and ask its desktop.
  const SHELL = box.program('login-shell', 'echo Welcome\nexport GREETING=hello\nexec /bin/sh -c "$4"');
  box.program('dbus-send', `echo '   boolean ${hasTray}'`);
  const env = { ...box.env, SHELL };

  const electron = fakeElectron(system);
  await start(electron.parts as never, openHome(env), ['electron', ...flags]);
  async function quit() {
    if (electron.app.exit.mock.calls.length === 0) electron.app.quit();
    await vi.waitUntil(() => electron.app.exit.mock.calls.length > 0, 30_000);
  }
  onTestFinished(quit);

  async function call(name: string, input = {}) {
    const { value, error } = await electron.invoke(CHANNELS.call, [name, input]);
    if (error) throw new Error(error.message);
    return value;
  }
  async function handOff() {
    const [{ id }] = (await call('search_actions', { query: 'Write' })).matches;
    const { runId } = await call('delegate_action', { id, workflow: 'gated', cwd: box.repo.root });
    await expect.poll(() => electron.tray.image).toContain('needs-you');
    return runId;
  }
  const choose = (label: string) => electron.tray.menu.find((item) => item.label === label)!.click!();
  const menuItem = (label: string) =>
    electron.menuBar.flatMap(({ submenu = [] }) => submenu).find((item) => item.label === label)!;
  const labels = () => electron.tray.menu.map(({ label }) => label);
  return { ...electron, box, call, handOff, choose, menuItem, labels, quit, window: electron.windows[0]! };
}
