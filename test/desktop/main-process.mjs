// The built main bundle on the fake Electron, in a process of its own. The test that starts it drives it by messages.
import { registerHooks } from 'node:module';

const STAND_INS = {
  electron: 'export default globalThis.electron',
  // Outside the test runner, the fake gets only its spies.
  vitest: `export * as vi from '${import.meta.resolve('@vitest/spy')}'`,
};
registerHooks({
  resolve: (name, context, next) =>
    Object.hasOwn(STAND_INS, name)
      ? { url: `data:text/javascript,${encodeURIComponent(STAND_INS[name])}`, shortCircuit: true }
      : next(name, context),
});

const { fakeElectron } = await import('./fake-electron.ts');
const { parts, app, dialog, windows, notifications, invoke } = fakeElectron();
app.exit.mockImplementation((code) => process.exit(code));
globalThis.electron = parts;
await import('../../out/main/index.js');

const REQUESTS = {
  invoke,
  screen: () => ({
    windows: windows.length,
    notifications: notifications.map(({ options }) => options.title),
    dialogs: dialog.showMessageBox.mock.calls.map(([{ detail }]) => detail),
  }),
  throwInTimer(message) {
    setTimeout(() => {
      throw new Error(message);
    });
  },
  leaveRejected: (message) => void Promise.reject(new Error(message)),
};
process.on('message', async ({ name, args }) => process.send({ answer: await REQUESTS[name](...args) }));
process.on('disconnect', () => app.quit());
