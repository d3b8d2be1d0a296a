// `tarmac app`, with shell scripts in the place of Electron and of the system's browser.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Folder, sandbox } from './support/sandbox.ts';

function createDesktopBox(electronScript?: string) {
  const box = sandbox();
  const programs = new Folder(box.root.path('programs'));
  const install = (name: string, script: string) =>
    fs.writeFileSync(programs.path(name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  install('xdg-open', `echo "$1" > ${programs.path('opened.txt')}`);
  if (electronScript) install('electron', electronScript);
  // Given this folder, the electron package downloads nothing.
  const env = { DISPLAY: ':99', ELECTRON_OVERRIDE_DIST_PATH: programs.root, PATH: `${programs.root}:${box.env.PATH}` };
  const opened = () => programs.exists('opened.txt') && programs.read('opened.txt').trim();
  return { box, env, opened };
}

describe.runIf(process.platform === 'linux')('tarmac app', () => {
  test('with no display it serves the browser version, and says why', async () => {
    const { printed, url } = await sandbox().ready(['app']);
    expect(printed).toContain('There is no display here');
    expect((await fetch(url)).status).toBe(200);
  });

  test.each([
    ['there is no Electron binary', undefined, 'Electron is not installed'],
    ['Electron dies as it starts', 'exit 127', 'Electron could not start (it ended with exit code 127)'],
  ])('it opens the browser when %s', async (_, script, reason) => {
    const { box, env, opened } = createDesktopBox(script);
    const { printed, url } = await box.ready(['app'], env);
    expect(printed).toContain(reason);
    await expect.poll(opened).toBe(url);
  });

  test('otherwise it starts Electron on the package, as an app and not as Node', async () => {
    const { box, env } = createDesktopBox(
      'test -f "$1/out/main/index.js" && echo "started $2 [$ELECTRON_RUN_AS_NODE]"',
    );
    const { code, stdout } = await box.cli(['app', '--sample'], { ...env, ELECTRON_RUN_AS_NODE: '1' });
    expect([code, stdout]).toEqual([0, expect.stringContaining('started --sample []')]);
  });

  test('--capture goes to the window, or else to the browser version, whether or not that is up', async () => {
    const windowed = createDesktopBox('echo "started $2"');
    expect((await windowed.box.cli(['app', '--capture'], windowed.env)).stdout).toBe('started --capture\n');

    const first = createDesktopBox();
    const { url } = await first.box.ready(['app', '--capture'], first.env);
    await expect.poll(first.opened).toBe(`${url}#/capture`);

    const { box, env, opened } = createDesktopBox('exit 2');
    const served = await box.serve();
    expect((await box.cli(['app', '--capture'], env)).code).toBe(0);
    await expect.poll(opened).toBe(`${served.url}#/capture`);
  });

  test('a refusal by the app itself is passed on, with no second try', async () => {
    const { box, env } = createDesktopBox('exit 2');
    expect(await box.cli(['app'], env)).toMatchObject({ code: 2, stdout: '' });
  });
});
