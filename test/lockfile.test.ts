import { expect, test } from 'vitest';
import lockfile from '../package-lock.json';

// A plain `npm ci`, and an install from a git URL, would otherwise run node-gyp, which needs Python.
test('the lockfile says that better-sqlite3 has nothing to compile', () => {
  const advice = 'npm drops this key when it rewrites package-lock.json. Put "gypfile": false back';
  expect(lockfile.packages['node_modules/better-sqlite3'], advice).toHaveProperty('gypfile', false);
});
