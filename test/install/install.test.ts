// Tarmac as a stranger gets it: installed into an empty folder, with none of this project's node_modules in reach.
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { browserPath, launchBrowser, NO_BROWSER } from '../support/chromium.mjs';
import { need } from '../support/needs.ts';
import { type Folder, sandbox, scratchFolder } from '../support/sandbox.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');
const TSC = path.join(ROOT, 'node_modules/@typescript/native/bin/tsc');

async function node(cwd: string, args: string[], env = process.env) {
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout;
}

/** On Node 20 each install would compile SQLite for a minute. It gets this clone's build, as it would a download. */
function withPrebuiltSqlite() {
  const sqlite = path.join(ROOT, 'node_modules/better-sqlite3-node20');
  const binary = 'build/Release/better_sqlite3.node';
  if (!fs.existsSync(path.join(sqlite, binary))) return process.env;
  const { version } = JSON.parse(fs.readFileSync(path.join(sqlite, 'package.json'), 'utf8'));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  const folder = scratchFolder();
  execFileSync('tar', ['-czf', name, '-C', sqlite, binary], { cwd: folder.root });
  return { ...process.env, npm_config_better_sqlite3_local_prebuilds: folder.root };
}

const npm = (cwd: string, ...args: string[]) =>
  node(cwd, [process.env.npm_execpath!, ...args, '--prefix', cwd], withPrebuiltSqlite());

const SOURCES = {
  async 'a tarball'() {
    const folder = scratchFolder();
    const name = await npm(ROOT, 'pack', '--silent', '--ignore-scripts', '--pack-destination', folder.root);
    return folder.path(name.trim().split('\n').at(-1));
  },
  'the last commit, by a git URL': async () => `git+${pathToFileURL(ROOT)}`,
};

const PROGRAM = `
  import { createSqliteStore, executeWorkflow, parseWorkflow, type WorkflowDeps, type WorkflowRun } from 'tarmac';

  const { workflow } = parseWorkflow('{name: hi, description: Hi, nodes: [{id: a, bash: echo hi $ARGUMENTS}]}');
  if (!workflow) throw new Error('Not a workflow');
  const deps: WorkflowDeps = { store: await createSqliteStore('runs.db') };
  const run: WorkflowRun = await executeWorkflow(deps, workflow, { cwd: '.', arguments: 'there' });
  // @ts-expect-error The types are real, and not any.
  run.status satisfies number;
  console.log(run.nodes.a?.output);
  await deps.store.close();`;

async function libraryOutput(project: Folder, env: NodeJS.ProcessEnv) {
  project.write({ 'use.ts': PROGRAM });
  await node(project.root, [TSC, '--strict', '--module', 'nodenext', '--target', 'es2022', 'use.ts']);
  return node(project.root, ['use.js'], env);
}

test.for(Object.keys(SOURCES))(
  'installed from %s, the command, the page and the library work',
  async (source, context) => {
    need(context, browserPath, NO_BROWSER);
    const project = scratchFolder().write({ 'package.json': '{"type": "module"}' });
    await npm(project.root, 'install', await SOURCES[source]());
    expect(['electron', 'react', 'vite'].filter((name) => project.exists(`node_modules/${name}`))).toEqual([]);
    expect(await npm(project.root, 'exec', '--no', '--call', 'tarmac --version')).toMatch(/^\d+\.\d+\.\d+\r?\n$/);

    const box = sandbox({}, project.path('node_modules/tarmac/bin/tarmac.cjs'));
    expect(await libraryOutput(project, box.env)).toBe('hi there\n');

    // Each of these is read by a parser that is not plain JavaScript.
    box.repo.write({ 'index.ts': 'export function fromTypeScript() {}', 'tool.py': 'def from_python(): pass' });
    const facts = await box.cli(['call', 'generate_foundation_docs', JSON.stringify({ project_path: box.repo.root })]);
    expect(facts.stdout).toMatch(/fromTypeScript.*from_python|from_python.*fromTypeScript/s);

    const { url } = await box.serve('--sample');
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(url);
    await page.getByRole('link', { name: 'Approvals' }).click();
    await page.getByRole('button', { name: 'Approve' }).click();
    await page.getByRole('link', { name: 'Briefs' }).click();
    await page.getByRole('heading', { name: 'Outcome' }).waitFor();
  },
);
