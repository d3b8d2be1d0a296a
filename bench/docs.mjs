// Times the registry by itself, and the built `tarmac mcp` measuring a repository of 1,500 files beside a bare read of
// them. Exits 1 if a figure misses its target. Use it on a quiet machine.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import v8 from 'node:v8';
import vm from 'node:vm';
import { build } from 'vite';
import { makeRepository } from './make-repository.mjs';
import { fastest, scan, startServer } from './measure.mjs';

const ROOT = path.resolve(import.meta.dirname, '..');
const CALLS = 10_000;
const FILES = 1500;

const home = fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-bench-'));
const rows = {};

function report(name, figure, target, more) {
  if (figure > target) process.exitCode = 1;
  rows[name] = { figure: Number(figure.toPrecision(3)), ...(target && { target }), ...more };
}

/** The core, bundled as the command bundles it, so that no transport is timed with it. */
async function loadCore() {
  const outDir = path.join(home, 'core');
  const rolldownOptions = { input: { cli: 'src/main/core/index.ts' } };
  await build({
    root: ROOT,
    configFile: path.join(ROOT, 'vite.node.config.ts'),
    mode: 'command',
    build: { outDir, emptyOutDir: true, rolldownOptions },
  });
  process.env.TARMAC_HOME = home;
  return createRequire(import.meta.url)(path.join(outDir, 'cli.cjs')).createCore();
}

async function measureRegistry() {
  const core = await loadCore();
  const change = {
    project_path: 'relative',
    version: '1.0.0',
    change_type: 'feature',
    severity: 'minor',
    files: ['a.ts'],
  };
  // Each does next to nothing of its own, so its whole time counts as the registry's.
  const kinds = {
    'a result': ['get_template', { template_name: 'readme' }, true],
    'a refused argument': ['get_template', { template_name: 'none' }, false],
    'a thrown error': [
      'add_changelog_entry',
      { ...change, title: 'T', description: 'D', reason: 'R', impact: 'I' },
      false,
    ],
  };
  async function repeat(count, [tool, input, succeeds]) {
    for (let done = 0; done < count; done++) {
      const { ok } = await core.invoke(tool, input, { caller: { door: 'mcp' } });
      if (ok !== succeeds) throw new Error(`${tool} ${ok ? 'succeeded' : 'failed'}`);
    }
  }
  for (const [name, kind] of Object.entries(kinds))
    report(`ms a call, ${name}`, (await fastest(20, () => repeat(500, kind))) / 500, 0.1);

  v8.setFlagsFromString('--expose-gc');
  const collect = vm.runInNewContext('gc');
  const heap = async () => {
    for (const _ of [1, 2, 3]) await sleep(10).then(collect);
    return process.memoryUsage().heapUsed / 1024;
  };
  const before = await heap();
  for (const kind of Object.values(kinds)) await repeat(Math.ceil(CALLS / 3), kind);
  report(`KB of heap gained over ${CALLS} calls`, (await heap()) - before, 200);
}

async function measureFacts() {
  const root = path.join(home, 'repository');
  report(`MB in the ${FILES} files`, makeRepository(root, FILES) / 1024 ** 2);
  // A file that was saved in the last two seconds is always read again.
  await sleep(2100);
  const bare = await fastest(7, () => scan(root, /\.(tsx?|css)$/));
  const timed = (name, ms, target) =>
    report(`ms, ${name}`, ms, target, { 'bare reads': Number((ms / bare).toFixed(1)) });
  timed('a bare read', bare);

  const draft = (server) => server.call('generate_foundation_docs', { project_path: root });
  const servers = [];
  try {
    for (const _ of [1, 2, 3]) servers.push(await startServer(home));
    timed('facts and five drafts, cold', await fastest(3, (round) => draft(servers[round])), 3000);
    timed('again, nothing changed', await fastest(7, () => draft(servers[0])), 500);
    const afterEdit = (round) => {
      fs.writeFileSync(path.join(root, 'package-0/src/edited.ts'), `export const round = ${round};\n`);
      return draft(servers[0]);
    };
    timed('again, one file changed', await fastest(7, afterEdit), 500);
  } finally {
    await Promise.all(servers.map((server) => server.close()));
  }
}

try {
  await measureRegistry();
  await measureFacts();
  console.table(rows);
} finally {
  fs.rmSync(home, { recursive: true, force: true });
}
