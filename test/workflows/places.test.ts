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

test('a setting keeps a name that Archon has no variable for, and a blank default is empty', async () => {
  const box = workflowBox();
  box.repo.write({ '.archon/config.yaml': 'env: {CHECK_COMMAND: make test}' });
  box.save([{ id: 'a', bash: 'echo "$CHECK_COMMAND<$INPUTS_X>"' }], { inputs: { x: { default: null } } });
  expect((await box.workflow('run', 'flow')).nodes.a.output).toBe('make test<>');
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
