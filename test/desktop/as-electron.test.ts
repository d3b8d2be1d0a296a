// The app on the Node that Electron ships, with every process of Tarmac's started from a stand-in for its binary.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, type TestContext, test } from 'vitest';
import { CHANNELS } from '../../src/shared/contracts/page.ts';
import { shellQuote } from '../../src/shared/shell-quote.ts';
import { needElectronNode } from '../support/needs.ts';
import { workflowBox } from '../support/workflows.ts';

const siblingFile = (name: string) => path.join(import.meta.dirname, name);

async function startApp(context: TestContext, box: ReturnType<typeof workflowBox>) {
  const node = [needElectronNode(context), '--require', siblingFile('as-electron.cjs')].map(shellQuote).join(' ');
  const main = `--no-warnings --experimental-transform-types ${shellQuote(siblingFile('main-process.mjs'))}`;
  // As the real one does, it starts the app unless it is told to be Node, whatever its arguments.
  const electron = box.program(
    'electron',
    `export STAND_IN="$0"
if [ -n "$ELECTRON_RUN_AS_NODE" ]; then exec ${node} "$@"; fi
mkdir ${shellQuote(box.root.path('app-is-up'))} || exit 0
exec ${node} ${main} "$@"`,
  );
  const SHELL = box.program('login-shell', 'exec /bin/sh -c "$4"');
  box.program('dbus-send', "echo '   boolean true'");
  const child = spawn(electron, { env: { ...box.env, SHELL }, stdio: ['ignore', 'ignore', 'pipe', 'ipc'] });
  let stderr = '';
  child.stderr!.on('data', (chunk) => (stderr += chunk));
  const exit = once(child, 'exit');
  onTestFinished(async () => {
    if (child.connected) child.disconnect();
    await exit;
  });

  async function ask(name: string, ...args: unknown[]) {
    child.send({ name, args });
    const [reply] = await Promise.race([once(child, 'message'), exit]);
    if (!child.connected) throw new Error(`The app has ended: ${stderr}`);
    return reply.answer;
  }
  async function call(name: string, input = {}) {
    const { value, error } = await ask('invoke', CHANNELS.call, [name, input]);
    if (error) throw new Error(error.message);
    return value;
  }
  await expect.poll(() => ask('screen')).toMatchObject({ windows: 1 });
  return { electron, ask, call };
}

test('an action is handed off, planned with a Tarmac tool, approved, reported on, ticked and merged', async (context) => {
  const box = workflowBox([{ tool: { name: 'list_areas' } }]);
  box.vault.write({ '00k-next-actions/contexts/@laptop.md': '- [ ] Pack the app @laptop\n' });
  box.save([
    { id: 'plan', prompt: 'Plan this' },
    { id: 'gate', depends_on: ['plan'], approval: { message: 'Build it?' } },
    {
      id: 'build',
      depends_on: ['gate'],
      bash: 'cp local.asar built.asar; cp local.asar "$ARTIFACTS_DIR"; echo Packed',
    },
  ]);
  box.user.write({ '.gitconfig': '[user]\nname = Test\nemail = test@example.org\n' });
  box.repo.write({ '.gitignore': 'local.asar\n', 'local.asar': 'an archive' });
  execFileSync('sh', ['-c', 'git init -q && git add . && git commit -qm First'], { cwd: box.repo.root, env: box.env });
  box.configure({ repositories: { [box.repo.root]: { copyFiles: ['local.asar'] } } });
  const { electron, ask, call } = await startApp(context, box);
  expect((await call('get_about')).system).toContain('Electron');

  const [{ id }] = (await call('search_actions', { query: 'Pack' })).matches;
  const { runId } = await call('delegate_action', { id, workflow: 'flow', cwd: box.repo.root });
  const paused = await call('get_run', { run_id: runId, wait_seconds: 50 });
  expect([paused.error, paused.status, paused.warnings]).toEqual([undefined, 'paused', undefined]);
  expect(paused.nodes.plan.output).toContain('Career');
  await expect.poll(() => ask('screen')).toMatchObject({ notifications: ['Approval needed: Pack the app'] });

  const { file: tarmac } = await call('install_command');
  expect(fs.readFileSync(tarmac, 'utf8')).toContain(electron);
  await promisify(execFile)(tarmac, ['workflow', 'approve', runId], { env: box.env });
  await expect.poll(() => call('get_run', { run_id: runId })).toHaveProperty('report', expect.any(String));
  const { report } = await call('get_run', { run_id: runId });
  expect(fs.readFileSync(path.resolve(box.vault.root, report), 'utf8')).toMatch(/status: completed.*Packed/s);
  expect(box.vault.read('00k-next-actions/completed.md')).toMatch(/\[x\] .*Pack the app/);
  expect((await call('list_run_files', { run_id: runId })).files).toMatchObject([{ name: 'local.asar', size: 10 }]);

  expect((await call('merge_run', { run_id: runId })).warning).toBeUndefined();
  expect([box.repo.read('built.asar'), fs.existsSync(paused.cwd)]).toEqual(['an archive', false]);
  expect((await ask('screen')).dialogs).toEqual([]);
});

test("the MCP snippet, the docs reader and the sample's agent all run on the app's binary", async (context) => {
  const box = workflowBox();
  box.repo.write({
    'server.ts': "import express from 'express';\nconst app = express();\napp.get('/read', () => {});\n",
    'app.asar': 'an archive',
  });
  const { electron, call } = await startApp(context, box);

  const { launch } = await call('get_mcp_clients');
  expect(launch.command).toBe(electron);
  const client = new Client({ name: 'test-client', version: '1' });
  await client.connect(new StdioClientTransport({ ...launch, env: { ...launch.env, HOME: box.user.root } }));
  const inventory = await client.callTool({ name: 'api_inventory', arguments: { project_path: box.repo.root } });
  await client.close();
  expect(JSON.stringify(inventory)).not.toContain('Invalid package');
  expect(box.repo.read('coderef/inventory/api.json')).toContain('/read');

  await call('switch_home', { to: 'sample' });
  const [{ runId }] = (await call('list_approvals')).approvals;
  const run = await call('get_run', { run_id: runId });
  expect([run.status, run.warnings]).toEqual(['paused', undefined]);
});

test('an error that nothing catches is logged and shown once, and the app goes on', async (context) => {
  const box = workflowBox();
  const { ask, call } = await startApp(context, box);
  const log = box.home.path('logs/app.log');
  const logged = () => (fs.existsSync(log) ? fs.readFileSync(log, 'utf8').match(/Uncaught: Error: .*\n +at /g) : []);

  for (const count of [1, 2]) {
    await ask('throwInTimer', 'A timer broke');
    await expect.poll(logged).toHaveLength(count);
  }
  await ask('leaveRejected', 'No way to postgres://me:secret@db/runs');
  await expect.poll(logged).toHaveLength(3);

  const { dialogs } = await ask('screen');
  expect(dialogs).toEqual([expect.stringContaining('A timer broke'), expect.stringContaining('No way to')]);
  expect(dialogs[0]).toContain(log);
  expect(dialogs[1] + fs.readFileSync(log, 'utf8')).not.toContain('secret');
  expect((await call('list_areas')).areas).toHaveLength(2);
});
