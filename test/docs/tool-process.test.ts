// The app runs the docs tools in a child process.
import { ChildProcess } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { createCore } from '../../src/main/core/index.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import type { AppPort } from '../../src/main/settings/index.ts';
import { sandbox } from '../support/sandbox.ts';

function createCallers() {
  const box = sandbox();
  box.repo.write({ 'package.json': '{"name": "shed"}', 'src/index.ts': 'export const saw = 1;' });
  const options = { home: openHome(box.env), clock: { now: () => new Date('2026-03-11T12:30:45Z') } };
  const createCaller = (app?: AppPort) => {
    const core = createCore({ ...options, app });
    return (tool: string, input = {}) =>
      core.invoke(tool, { project_path: box.repo.root, ...input }, { caller: { door: 'mcp' } });
  };
  return { repo: box.repo, inApp: createCaller({} as AppPort), alone: createCaller() };
}

test("the app's results and failures are those of a command, by the app's clock", async () => {
  const { repo, inApp, alone } = createCallers();
  for (const [tool, isOk] of [
    ['generate_foundation_docs', true],
    ['get_changelog', false],
  ] as const) {
    const outcome = await inApp(tool);
    expect(outcome.ok).toBe(isOk);
    expect(outcome).toEqual(await alone(tool));
  }
  await inApp('inventory_manifest');
  expect(JSON.parse(repo.read('coderef/inventory/manifest.json')).generated_at).toBe('2026-03-11T12:30:45.000Z');
});

test('if the process dies, its call fails and the next starts another', async () => {
  const { inApp } = createCallers();
  // The app takes hold of its child just before each call.
  vi.spyOn(ChildProcess.prototype, 'ref').mockImplementationOnce(function (this: ChildProcess) {
    this.kill('SIGKILL');
  });
  expect(await inApp('list_templates')).toMatchObject({ error: { message: expect.stringMatching(/ended before/) } });
  expect(await inApp('list_templates')).toMatchObject({ ok: true });
});
