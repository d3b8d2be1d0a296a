// The command on a real pseudo-terminal, which util-linux's `script` provides.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { needProgram } from '../support/needs.ts';
import { BIN, kill } from '../support/sandbox.ts';
import { workflowBox } from '../support/workflows.ts';

function onTerminal(context, box) {
  context.skip(process.platform !== 'linux', "Only Linux's `script` takes these options");
  needProgram(context, 'script');
  const env = { ...box.env, TERM: 'xterm', NODE: process.execPath, BIN };
  const command = 'stty cols 100 rows 30; exec "$NODE" "$BIN" workflow run flow';
  const child = spawn('script', ['--quiet', '--return', '--command', command, '/dev/null'], {
    cwd: box.repo.root,
    env,
  });
  onTestFinished(() => kill(child));
  let printed = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    printed += text;
  });
  const exit = once(child, 'close').then(([code]) => code);
  return { exit, type: (keys: string) => child.stdin.write(keys), screen: () => stripVTControlCharacters(printed) };
}

test('shows the steps at work live, and Ctrl-C leaves the run interrupted', async (context) => {
  const box = workflowBox();
  box.save([
    { id: 'quick', bash: 'true' },
    { id: 'slow', bash: 'sleep 600' },
  ]);
  const { screen, type, exit } = onTerminal(context, box);
  await expect.poll(screen).toMatch(/✓ quick completed.*[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏] slow.*1 of 2 done/s);
  type('\x03');
  expect(await exit).toBe(1);
  expect(screen()).toMatch(/interrupted\s+Continue it with: tarmac workflow resume/);
});

test.for([
  ['y\n', 'ran it'],
  ['\n', 'DENIED'],
])("asks an agent's request in place, and %j gives %s", async ([keys, output], context) => {
  const box = workflowBox([{ permission: 'rm -r build', text: 'ran it' }]);
  box.save([{ id: 'tidy', prompt: 'Tidy up' }]);
  const { screen, type, exit } = onTerminal(context, box);
  await expect.poll(screen).toMatch(/rm -r build.*\[y\/N\]/s);
  type(keys);
  expect(await exit).toBe(0);
  expect(screen()).toContain(output);
});

test.for([
  ['r\n', undefined],
  ['A\n', [{ rule: 'execute: npm test', decision: 'approve' }]],
])('%j at the prompt is remembered, so the next node does not ask', async ([keys, answers], context) => {
  const box = workflowBox([{ permission: 'npm test', text: 'ran it' }]);
  box.save([
    { id: 'one', prompt: 'Test' },
    { id: 'two', depends_on: ['one'], prompt: 'Test again' },
  ]);
  const { screen, type, exit } = onTerminal(context, box);
  await expect.poll(screen).toMatch(/r for this run.*\[y\/N\]/s);
  type(keys);
  expect(await exit).toBe(0);
  expect(JSON.parse(box.home.read('config.json')).repositories?.[box.repo.root].answers).toEqual(answers);
});
