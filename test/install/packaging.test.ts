// electron-builder itself packs the app, around a stand-in for Electron's binary.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { extractAll } from '@electron/asar';
import { SENTINEL } from '@electron/fuses/dist/constants.js';
import { validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { DebugLogger } from 'builder-util';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { APP_ID } from '../../src/main/desktop/runtime/app-identity.ts';
import { Folder, sandbox } from '../support/sandbox.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');
/** What marks the fuses in the binary, then their version and how many there are. */
const FUSE_WIRE = `${SENTINEL}\x01\x08`;
const config = parse(fs.readFileSync(path.join(ROOT, 'electron-builder.yml'), 'utf8'));
const run = promisify(execFile);

/** The built project with what it needs at run time. npm lists a linked `node_modules` wrongly, and a whole one slowly. */
function copyProject(to: Folder): string {
  const { packages } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8'));
  const installed = Object.keys(packages).filter((name) => name && !packages[name].dev);
  const own = [
    'LICENSE',
    'package.json',
    'package-lock.json',
    'electron-builder.yml',
    'bin',
    'dist',
    'out',
    'resources',
  ];
  for (const name of [...own, ...installed].filter((one) => fs.existsSync(path.join(ROOT, one))))
    fs.cpSync(path.join(ROOT, name), to.path(name), { recursive: true });
  return packages['node_modules/electron'].version;
}

test("the config passes electron-builder's own schema, and names the shell's id and icons that are there", async () => {
  const validate = (candidate: object) => validateConfiguration(candidate, new DebugLogger(false));
  await validate(structuredClone(config));
  await expect(validate({ ...config, asarUnpak: [] })).rejects.toThrow('asarUnpak');
  expect([config.appId, config.extraMetadata.desktopName]).toEqual([APP_ID, `${APP_ID}.desktop`]);
  for (const system of ['mac', 'win', 'linux']) expect(fs.existsSync(path.join(ROOT, config[system].icon))).toBe(true);
});

test.runIf(process.platform === 'linux')(
  'the packed app holds all that it needs, and its command runs from that alone',
  async () => {
    const box = sandbox();
    box.root.write({
      'electron/electron': `${FUSE_WIRE}00000000`,
      'electron/resources/.keep': '',
      'electron/version': '',
    });
    const project = new Folder(box.root.path('project'));
    const electron = [`-c.electronVersion=${copyProject(project)}`, `-c.electronDist=${box.root.path('electron')}`];
    const builder = path.join(ROOT, 'node_modules/electron-builder/cli.js');
    await run(process.execPath, [builder, '--linux', '--dir', '--x64', ...electron], {
      cwd: project.root,
      env: box.env,
    });

    const packed = new Folder(project.path('release/linux-unpacked'));
    // The first fuse is RunAsNode.
    expect(packed.read('tarmac-app')).toBe(`${FUSE_WIRE}10001101`);
    const beside = fs.readdirSync(packed.path('resources/app.asar.unpacked'), { recursive: true }).join('\n');
    for (const native of [/better-sqlite3\/.*\.node$/m, /@oxc-parser\/.*\.node$/m, /workflows\/implement.yaml$/m])
      expect(beside).toMatch(native);

    const app = new Folder(box.root.path('app'));
    extractAll(packed.path('resources/app.asar'), app.root);
    const needed = [
      'out/main/index.js',
      'out/preload/index.cjs',
      'out/renderer/index.html',
      'resources/icons/tray-idle.png',
      'node_modules/zod',
    ];
    expect(needed.filter((name) => !app.exists(name))).toEqual([]);
    const unwanted = ['dist/types', 'node_modules/better-sqlite3-node20', 'node_modules/better-sqlite3/deps'];
    expect(unwanted.filter((name) => app.exists(name))).toEqual([]);

    // Node stands in for Electron here, and its version 20 needs the other build of SQLite.
    const other = 'node_modules/better-sqlite3-node20';
    fs.symlinkSync(path.join(ROOT, other), app.path(other));
    const tarmac = async (...args: string[]) =>
      (await run(process.execPath, [app.path('bin/tarmac.cjs'), ...args], { env: box.env })).stdout;
    await tarmac('init', box.root.path('new'), '--sample');
    expect(await tarmac('agent', 'test', 'demo')).toContain('demo');
    box.repo.write({
      'server.ts': "import express from 'express';\nconst app = express();\napp.get('/packed', () => {});\n",
    });
    await tarmac('call', 'api_inventory', JSON.stringify({ project_path: box.repo.root }));
    expect(box.repo.read('coderef/inventory/api.json')).toContain('/packed');
  },
  300_000,
);
