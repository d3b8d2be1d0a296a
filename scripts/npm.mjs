import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Says what `setup.mjs` last built. Each build empties `dist`, so one that failed or was made by hand leaves none. */
export const BUILD_STAMP = path.join(root, 'dist', '.built');

/** Runs the npm that started this script, in the project, and exits if it fails. */
export function npm(...args) {
  // `npm install -g` hands its own flag down, which would turn these calls global too.
  const env = { ...process.env, npm_config_global: 'false' };
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], {
    cwd: root,
    env,
    stdio: 'inherit',
  });
  if (status !== 0) process.exit(status ?? 1);
}
