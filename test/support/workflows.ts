// A sandbox with workflows and a scripted agent, driven through the command or through the library.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { createAcpAgents, createSqliteStore, executeWorkflow, type WorkflowDeps } from '../../src/main/library.ts';
import { sandbox } from './sandbox.ts';

const AGENT = path.join(import.meta.dirname, 'scripted-agent.mjs');

export const flow = (nodes: object[], more: object = {}) => ({ name: 'flow', description: 'A test', ...more, nodes });

export const statesOf = (run: { nodes: object }) =>
  Object.fromEntries(Object.entries(run.nodes).map(([id, { state }]) => [id, state]));

/** A process that has ended but was never reaped counts as gone. */
export function isAlive(pid: number | string) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid).trim()], { encoding: 'utf8' }).startsWith('Z');
  } catch (error) {
    if (error.status === 1) return false;
    throw error;
  }
}

/** `replies` are the script of the agent: see scripted-agent.mjs. */
export function workflowBox(replies: object[] = []) {
  const box = sandbox();
  const script = (next: object[]) =>
    box.root.write({ 'agent.json': JSON.stringify({ log: box.root.path('agent.jsonl'), replies: next }) });
  script(replies);
  const agentSettings = {
    agents: { scripted: { command: process.execPath, args: [AGENT, box.root.path('agent.json')] } },
    default_agent: 'scripted',
  };
  box.configure(agentSettings);

  /** Saves a workflow among the user's own, which every folder may run. */
  const save = (nodes: object[], more?: object) => {
    const workflow = flow(nodes, more);
    box.home.write({ [`workflows/${workflow.name}.yaml`]: JSON.stringify(workflow, null, 2) });
  };

  /** Runs `tarmac workflow … --json`. */
  async function workflow(verb: string, ...args: string[]) {
    const { code, stdout, stderr } = await box.cli(['workflow', verb, '--json', ...args]);
    return { code, stderr, ...JSON.parse(stdout) };
  }

  const asked = (): { session: string; prompt: string; cwd: string }[] =>
    box.root.exists('agent.jsonl')
      ? box.root
          .read('agent.jsonl')
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : [];

  /** Waits for a node to write a line to a file of the working folder, and gives it. */
  async function written(name: string) {
    await expect.poll(() => box.repo.exists(name) && box.repo.read(name).endsWith('\n')).toBe(true);
    return box.repo.read(name).trim();
  }

  return { ...box, agentSettings, script, save, workflow, asked, written };
}

/** The same, with the engine in this process. */
export async function libraryBox(replies: object[] = []) {
  const box = workflowBox(replies);
  const store = await createSqliteStore(box.home.path('workflows.db'));
  onTestFinished(() => store.close());
  const messages: string[] = [];
  const deps: WorkflowDeps = {
    store,
    agents: createAcpAgents(box.agentSettings),
    config: { env: box.env },
    platform: { sendMessage: (message) => void messages.push(message) },
  };
  const run = (nodes: object[], options: object = {}, more?: object) =>
    executeWorkflow(deps, flow(nodes, more), { cwd: box.repo.root, ...options });
  return { ...box, store, deps, messages, run };
}
