// Which programs a run starts, and whether its agent reaches Tarmac.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { workflowBox } from '../support/workflows.ts';

test('no program is taken from the working folder, though PATH has an empty and a relative entry', async () => {
  const box = workflowBox();
  for (const name of ['git', 'bash', 'bun', 'planted']) {
    box.repo.write({ [name]: `#!/bin/sh\necho ${name} >> ${box.root.path('ran')}\n` });
    fs.chmodSync(box.repo.path(name), 0o755);
  }
  box.program('bun', 'echo the real one');
  box.env.PATH = ['', '.', box.env.PATH].join(path.delimiter);
  box.configure({ agents: { ...box.agentSettings.agents, other: { command: 'planted' } } });
  box.repo.write({ 'servers.json': JSON.stringify({ helper: { command: 'planted' } }) });
  box.save([
    { id: 'shell', bash: 'echo hello' },
    { id: 'script', script: 'console.log(1)', runtime: 'bun' },
    { id: 'served', prompt: 'Go', mcp: 'servers.json' },
    { id: 'agent', depends_on: ['shell', 'script', 'served'], prompt: 'Go', provider: 'other' },
  ]);

  const { nodes, stderr } = await box.workflow('run', 'flow');
  expect(box.root.exists('ran')).toBe(false);
  expect([nodes.shell.output, nodes.script.output]).toEqual(['hello', 'the real one']);
  expect(nodes.agent.error).toContain("'planted' was not found");
  expect(box.asked()).toMatchObject([{ mcpServers: ['tarmac'] }]);
  expect(stderr).toContain('so the server is left out');
});

const WARNING = "The agent 'scripted' did not connect to Tarmac's MCP server, so it worked without Tarmac's tools.";
const TWO_STEPS = [
  { id: 'first', prompt: 'First' },
  { id: 'second', depends_on: ['first'], prompt: 'Second' },
];

test("a run warns once, and for good, that its agent never reached Tarmac's server", async () => {
  const box = workflowBox([{ match: 'Never asked', tool: { name: 'list_areas' } }]);
  box.save(TWO_STEPS);
  const { runId, status, stderr } = await box.workflow('run', 'flow');
  expect([status, stderr.split(WARNING).length - 1]).toEqual(['completed', 1]);
  expect((await box.cli(['workflow', 'status', runId])).stdout).toContain(`Warning: ${WARNING}`);
  expect((await (await box.mcp()).json('get_run', { run_id: runId })).warnings).toEqual([WARNING]);
});

test('an agent that connects only when it wants a tool gets no warning', async () => {
  const box = workflowBox([{ match: 'First', tool: { name: 'list_areas' } }]);
  box.save(TWO_STEPS);
  const { nodes, warnings } = await box.workflow('run', 'flow');
  expect([nodes.first.output, warnings]).toEqual([expect.stringContaining('Career'), undefined]);
});
