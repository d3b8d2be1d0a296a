import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { discoverScripts, discoverWorkflows, loadCommandPrompt, safeSendMessage } from '../../src/main/library.ts';
import { libraryBox, workflowBox } from '../support/workflows.ts';

test('another package imports the built library by name and runs a workflow', () => {
  const { repo, env } = workflowBox();
  repo.write({
    'node_modules/.keep': '',
    'use.mjs': `
      import { createSqliteStore, executeWorkflow, parseWorkflow } from 'tarmac';
      const { workflow } = parseWorkflow('{name: hi, description: Hi, nodes: [{id: a, bash: echo hi $ARGUMENTS}]}');
      const store = await createSqliteStore('runs.db');
      console.log((await executeWorkflow({ store }, workflow, { cwd: '.', arguments: 'there' })).nodes.a.output);
      await store.close();`,
  });
  fs.symlinkSync(path.resolve(import.meta.dirname, '../..'), repo.path('node_modules/tarmac'), 'junction');
  expect(execFileSync(process.execPath, ['use.mjs'], { cwd: repo.root, env, encoding: 'utf8' })).toBe('hi there\n');
});

test('it finds workflows, commands and scripts where the command line does', () => {
  const box = workflowBox();
  const config = { env: box.env };
  box.save([{ id: 'a', bash: 'true' }]);
  box.home.write({ 'commands/fix.md': 'lower', 'scripts/count.py': 'print(1)' });
  box.repo.write({ '.archon/commands/fix.md': 'higher' });
  expect(discoverWorkflows(box.repo.root, config).workflows).toContainEqual(
    expect.objectContaining({ source: 'global' }),
  );
  expect(discoverScripts(box.repo.root, config).get('count').runtime).toBe('uv');
  expect(loadCommandPrompt('fix', box.repo.root, config)).toBe('higher');
  box.repo.write({ '.git/HEAD': '', 'sub/a': '' });
  expect(loadCommandPrompt('fix', box.repo.path('sub'), config)).toBe('higher');
  expect(() => loadCommandPrompt('../fix', box.repo.root, config)).toThrow('not a valid command name');
});

test('a listener or a platform that throws fails no run', async () => {
  using logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const box = await libraryBox();
  const broken = () => Promise.reject(new Error('offline'));
  Object.assign(box.deps, { onEvent: broken, platform: { sendMessage: broken } });
  expect((await box.run([{ id: 'a', bash: 'true', unknown: 1 }])).status).toBe('completed');
  expect(await safeSendMessage(box.deps.platform, 'x')).toBe(false);
  expect(logged).toHaveBeenCalledWith(expect.stringContaining('offline'));
});

test('an aborted signal leaves the run interrupted', async () => {
  const box = await libraryBox();
  const stop = new AbortController();
  const running = box.run([{ id: 'a', bash: 'echo > started; sleep 600' }], { signal: stop.signal });
  await box.written('started');
  stop.abort();
  expect((await running).status).toBe('interrupted');
});

test.for(['createSqliteStore', 'createFsStore'])('%s keeps to its place when the program changes folder', (create) => {
  const { repo, env } = workflowBox();
  const program = `
    import * as tarmac from ${JSON.stringify(pathToFileURL(path.resolve(import.meta.dirname, '../../dist/library.js')))};
    const store = await tarmac.${create}('runs');
    const lease = await store.lease('R1');
    process.chdir('..');
    console.log(await store.isLeased('R1'));
    await lease.release();`;
  const printed = execFileSync(process.execPath, ['--input-type=module'], { cwd: repo.root, env, input: program });
  expect(String(printed)).toBe('true\n');
});

test('the status of a run that is being driven cannot be set from outside', async () => {
  const box = await libraryBox();
  const running = box.run([{ id: 'a', bash: 'echo > started; until [ -e go ]; do sleep 0.05; done' }]);
  await box.written('started');
  const { runId } = await box.store.getActiveWorkflowRunByPath(box.repo.root);
  await expect(box.store.failWorkflowRun(runId, 'No')).rejects.toThrow('A process is at work');
  box.repo.write({ go: '' });
  expect((await running).status).toBe('completed');
});
