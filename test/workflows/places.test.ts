// Workflows, commands, scripts and settings as people really leave them on the disk.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { flow, workflowBox } from '../support/workflows.ts';

const saying = (word: string) => [{ id: 'a', bash: `echo ${word}` }];

test('a link that leads nowhere is one error, and hides nothing beside it', async () => {
  const box = workflowBox();
  box.save(saying('global'));
  box.repo.write({ '.archon/workflows/flow.yaml': JSON.stringify(flow(saying('own'))) });
  fs.symlinkSync('loop', box.repo.path('.archon/workflows/loop'));
  expect((await box.workflow('run', 'flow')).nodes.a.output).toBe('own');
  expect((await box.workflow('list')).errors).toMatchObject([{ file: box.repo.path('.archon/workflows/loop') }]);
});

test.for([
  [{ command: 'plan.md' }, "write 'Plan'"],
  [{ command: 'plan' }, "write 'Plan'"],
  [{ script: 'count.py', runtime: 'uv' }, "write 'count'"],
  [{ command: 'wide' }, 'wide.md is not UTF-8'],
] as const)('%j is refused with "%s"', async ([node, advice]) => {
  const box = workflowBox();
  box.home.write({
    'commands/Plan.md': 'Plan',
    'commands/wide.md': Buffer.from('\uFEFFPlan', 'utf16le'),
    'scripts/count.py': 'print(1)',
  });
  box.save([{ id: 'a', ...node }]);
  expect((await box.workflow('validate', 'flow')).errors).toContainEqual(expect.stringContaining(advice));
});

test('a setting may use the name of a hand-off variable but sets no check, and a blank default is empty', async () => {
  const box = workflowBox();
  box.repo.write({ '.archon/config.yaml': 'env: {PROJECT_TITLE: Mine, CHECK_COMMAND: make}' });
  box.save([{ id: 'a', bash: 'echo "$PROJECT_TITLE$CHECK_COMMAND<$INPUTS_X>"' }], { inputs: { x: { default: null } } });
  expect((await box.workflow('run', 'flow')).nodes.a.output).toBe('Mine<>');
});

test.runIf(process.platform === 'linux')('a script that cannot open /dev/stdout is told how it can', async () => {
  const box = workflowBox();
  box.repo.write({ 'say.sh': 'echo hi > /dev/stdout' });
  box.save([
    { id: 'bare', bash: 'bash say.sh' },
    { id: 'piped', bash: 'bash say.sh | cat' },
  ]);
  expect((await box.workflow('run', 'flow')).nodes).toMatchObject({
    bare: { error: expect.stringContaining('| cat') },
    piped: { output: 'hi' },
  });
});

test('numbers keep their digits, CRLF ends an output as LF does, and a misspelt setting is warned of', async () => {
  const box = workflowBox();
  box.repo.write({ '.archon/config.yaml': 'worktree: {base_branch: dev}\nassistants: {}' });
  box.home.write({
    'workflows/flow.yaml': `{name: flow, description: A test, inputs: {v: {default: 3.10}}, nodes: [
      {id: a, bash: "printf '{\\"id\\": 1234567890123456789}\\\\r\\\\n'"},
      {id: b, depends_on: [a], bash: 'echo $INPUTS.v $a.output.id'}]}`,
  });
  expect(await box.workflow('run', 'flow')).toMatchObject({
    nodes: { a: { output: '{"id": 1234567890123456789}' }, b: { output: '3.10 1234567890123456789' } },
    stderr: expect.stringMatching(/^Warning: .*worktree.base_branch is ignored.*\nRun /),
  });
});
