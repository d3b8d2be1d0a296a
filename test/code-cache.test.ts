import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from './support/sandbox.ts';

const ROOT = path.resolve(import.meta.dirname, '..');
const LOADER = path.join(ROOT, 'bin/code-cache.cjs');
const { cacheFileOf, compile } = createRequire(import.meta.url)(LOADER);

const node = (...args: string[]) => execFileSync(process.execPath, args, { encoding: 'utf8' }).trim();

/** Three bundles with their caches. The second uses `import()`, and shares the third with the first. */
function builtBundles() {
  const { root } = sandbox();
  root.write({
    'main.cjs':
      "const own = require('./shared.cjs'); require('./importer.cjs').then((its) => console.log(own === its));",
    'importer.cjs': "module.exports = import('node:os').then(() => require('./shared.cjs'));",
    'shared.cjs': 'module.exports = {};',
  });
  node(path.join(ROOT, 'scripts/write-code-cache.mjs'), root.path(''));
  const main = root.path('main.cjs');
  return { main, run: () => node('-e', 'require(process.argv[1]).load(process.argv[2])', LOADER, main) };
}

test('V8 accepts the cache that the build writes', () => {
  const { main } = builtBundles();
  const check = `const { cacheFileOf, compile } = require(process.argv[1]), file = process.argv[2];
    compile(file, fs.readFileSync(cacheFileOf(file))).cachedDataRejected`;
  expect(node('-p', check, LOADER, main)).toBe('false');
  expect(compile(main, Buffer.from('no cache')).cachedDataRejected).toBe(true);
});

test('a bundle is loaded once, and one that uses import() still can', () => {
  expect(builtBundles().run()).toBe('true');
});

test('a cache that is cut short, or made for other source, is passed over', () => {
  const { main, run } = builtBundles();
  fs.appendFileSync(main, "console.log('changed');");
  expect(run()).toBe('changed\ntrue');
  const other = builtBundles();
  fs.truncateSync(cacheFileOf(other.main), 100);
  expect(other.run()).toBe('true');
});
