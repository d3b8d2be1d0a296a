// Runs the real .dependency-cruiser.mjs on a small source tree, to show that each of its rules can fail.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from './support/sandbox.ts';

const ROOT = path.join(import.meta.dirname, '..');
const DEPCRUISE = path.join(ROOT, 'node_modules/dependency-cruiser/bin/dependency-cruise.mjs');

const imports = (...files: string[]) => `${files.map((file) => `import '${file}';\n`).join('')}export type Kind = 1;\n`;
const importsType = (file: string) => `import type { Kind as Other } from '${file}';\nexport type Kind = Other[];\n`;

const CLEAN = {
  'node_modules/electron/package.json': '{"name": "electron", "main": "index.js"}',
  'node_modules/electron/index.js': '',
  'src/shared/days.ts': imports(),
  'src/renderer/ui/button.ts': imports('../../shared/days.ts'),
  'src/main/vault/index.ts': imports('node:fs', './write/store.ts', '../../shared/days.ts'),
  'src/main/vault/write/store.ts': imports(),
  'src/main/vault/first.ts': imports('./second.ts'),
  'src/main/vault/second.ts': importsType('./first.ts'),
  'src/main/core/index.ts': imports('./features.ts'),
  'src/main/core/features.ts': "export const load = () => import('../vault/index.ts');\n",
  'src/main/desktop/index.ts': imports('electron', '../core/index.ts'),
};

/** Each is a rule, a file that breaks it, and the files to add. They break it independently of each other. */
const VIOLATIONS: [rule: string, from: string, files: Record<string, string>][] = [
  [
    'folders-import-each-other',
    'src/main/docs/left',
    {
      'src/main/docs/left/uses.ts': importsType('../right/used.ts'),
      'src/main/docs/left/used.ts': imports(),
      'src/main/docs/right/uses.ts': importsType('../left/used.ts'),
      'src/main/docs/right/used.ts': imports(),
    },
  ],
  [
    'subfolder-imports-its-parent',
    'src/main/vault/write/up.ts',
    { 'src/main/vault/write/up.ts': imports('../first.ts') },
  ],
  [
    'files-import-each-other',
    'src/main/runs/first.ts',
    { 'src/main/runs/first.ts': imports('./second.ts'), 'src/main/runs/second.ts': imports('./first.ts') },
  ],
  // A door and a feature, a lower layer and a higher one, and a file behind a feature's index.
  ['not-in-allowed', 'src/main/cli/today.ts', { 'src/main/cli/today.ts': imports('../vault/index.ts') }],
  ['not-in-allowed', 'src/main/platform/up.ts', { 'src/main/platform/up.ts': imports('../core/index.ts') }],
  ['not-in-allowed', 'src/main/briefs/deep.ts', { 'src/main/briefs/deep.ts': imports('../vault/write/store.ts') }],
  ['not-in-allowed', 'src/main/core/window.ts', { 'src/main/core/window.ts': imports('electron') }],
  ['not-in-allowed', 'src/shared/files.ts', { 'src/shared/files.ts': imports('node:fs') }],
  ['not-in-allowed', 'src/renderer/ui/files.ts', { 'src/renderer/ui/files.ts': imports('node:fs') }],
  ['loaded-on-demand-elsewhere', 'src/main/vault/lazy.ts', { 'src/main/vault/lazy.ts': "import('./first.ts');\n" }],
];

function cruise(files: Record<string, string>) {
  const { root } = scratchFolder().write(files);
  const args = [DEPCRUISE, '--config', path.join(ROOT, '.dependency-cruiser.mjs'), 'src'];
  return spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8', env: { NO_COLOR: '1' } });
}

test('a clean tree passes, though two of its files form a cycle through a type', () => {
  expect(cruise(CLEAN)).toMatchObject({ status: 0, stdout: expect.stringContaining('no dependency violations') });
});

test('each kind of forbidden import fails', () => {
  const { status, stdout } = cruise(Object.assign({}, CLEAN, ...VIOLATIONS.map(([, , files]) => files)));
  expect(status).toBeGreaterThan(0);
  for (const [rule, from] of VIOLATIONS) expect(stdout).toContain(`error ${rule}: ${from} →`);
});
