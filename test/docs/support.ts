// The real core on a throwaway project, with a fixed clock.
import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { createCore } from '../../src/main/core/index.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import { outcomeText } from '../../src/shared/contracts/contract.ts';
import { findContract } from '../../src/shared/operations/index.ts';
import { sandbox } from '../support/sandbox.ts';
import type { Files } from '../vault/support.ts';

export { lines } from '../vault/support.ts';

export const json = (value: unknown) => JSON.stringify(value);

export const pluck = (items: object[], ...keys: string[]) =>
  items.map((item) => keys.map((key) => item[key]).join(' '));

export function openProject(files: Files = {}) {
  const box = sandbox();
  const repo = box.repo.write(files);
  const core = createCore({ home: openHome(box.env), clock: { now: () => new Date('2026-03-11T12:30:45') } });
  const invoke = (tool: string, input = {}) =>
    core.invoke(tool, { project_path: repo.root, ...input }, { caller: { door: 'mcp' } });

  async function call(tool: string, input?: object) {
    const outcome = await invoke(tool, input);
    if (!outcome.ok) throw new Error(`${tool} failed: ${outcome.error.message}`);
    // biome-ignore lint/suspicious/noExplicitAny: each test knows what it asked for
    return outcome.value as any;
  }
  const stored = (file: string) => JSON.parse(repo.read(file));

  return {
    box,
    repo,
    call,
    stored,
    facts: async () => (await call('generate_individual_doc', { template_name: 'schema' })).facts,
    /** Takes an inventory and reads the file that it wrote. */
    inventory: async (tool: string, input?: object) => stored((await call(tool, input)).manifest_path),
    /** The text of a failure that changed no file. */
    async refusal(tool: string, input?: object) {
      const before = repo.snapshot();
      const outcome = await invoke(tool, input);
      expect([outcome.ok, repo.snapshot()]).toEqual([false, before]);
      return outcomeText(findContract(tool), outcome);
    },
    git: (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], {
        cwd: repo.root,
        env: box.env,
        encoding: 'utf8',
        stdio: 'pipe',
      }),
  };
}
