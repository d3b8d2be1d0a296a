// A sandbox with a git repository, one real agent as `tarmac agent add` left it, and the mock model on loopback.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { kill } from '../../support/sandbox.ts';
import { workflowBox } from '../../support/workflows.ts';
import { DIALECTS } from './dialects.ts';
import { TOOLS_HOME } from './install.ts';

const MOCK = path.resolve(import.meta.dirname, '../../support/mock-model.mjs');

/** `replies` gives the steps of the mock's answer, by a word of the prompt. */
export async function createRealAgentBox(
  name: string,
  replies: Record<string, object[]> = {},
  { signedIn = true } = {},
) {
  const box = workflowBox();
  const script = Object.entries(replies).map(([match, steps]) => ({ match, steps }));
  box.root.write({
    'model.json': JSON.stringify({ log: box.root.path('model.jsonl'), replies: script }),
    'model.jsonl': '',
  });
  const mock = spawn(process.execPath, [MOCK, box.root.path('model.json')], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => kill(mock));
  const { env, files = {} } = DIALECTS[name].setUp(String((await once(mock.stdout, 'data'))[0]).trim(), signedIn);
  Object.assign(box.env, env);
  box.user.write(files);

  fs.symlinkSync(path.join(TOOLS_HOME, 'agents'), box.home.path('agents'));
  box.configure({ agents: {}, default_agent: name, trusted_folders: [box.repo.root] });
  box.user.write({ '.gitconfig': '[user]\nname = Test\nemail = test@example.org\n' });
  const git = (...args: string[]) => execFileSync('git', args, { cwd: box.repo.root, env: box.env });
  git('init', '-q');
  git('commit', '-q', '--allow-empty', '-m', 'Start');

  const requests = (): { model: string; tools: string[]; history: { user?: string; result?: unknown }[] }[] =>
    box.root
      .read('model.jsonl')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      // Agents ask for titles on the side, with no tools.
      .filter(({ tools }) => tools.length > 0);

  /** The latest run, once `wanted` holds of it. */
  async function waitForRun(wanted: (run) => unknown) {
    let run: { runId: string; status: string };
    await expect
      .poll(async () => {
        const [latest] = (await box.workflow('status')).runs;
        run = latest && (await box.workflow('status', latest.runId));
        return Boolean(run && (wanted(run) || !['pending', 'running'].includes(run.status)));
      })
      .toBe(true);
    expect(run).toSatisfy((one) => Boolean(wanted(one)));
    return run;
  }

  return { ...box, requests, waitForRun };
}
