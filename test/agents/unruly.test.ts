// Whatever an agent does, its node fails clearly, its processes end, and the rest of the run goes on.
import path from 'node:path';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { OutputMeter, readLines } from '../../src/main/agents/acp/transport.ts';
import { createAcpAgents } from '../../src/main/library.ts';
import { Folder } from '../support/sandbox.ts';
import { isAlive, libraryBox, workflowBox } from '../support/workflows.ts';

const unruly = { command: process.execPath, args: [path.join(import.meta.dirname, 'unruly-agent.mjs')] };

// These have seconds to be noticed in, which a flood beside them could use up.
const SILENCES = {
  hang: /silent for 2000 ms/,
  'junk and hang': /silent for 2000 ms/,
  die: /signal SIGKILL in the middle of its turn: out of memory/,
  'junk and exit': /exit 0 in the middle of its turn.*it printed: <html>Bad gateway/,
  'close stdout': /closed its output/,
};

const FLOODS = {
  text: /answer is over the limit of 32 MB/,
  thoughts: /sent over 500000 messages/,
  stderr: /printed over 256 MB/,
  line: /a line of over 32 MB/,
  junk: /over 1000 lines that are not the Agent Client Protocol.*not json/,
  'stray answers': /over 1000 lines that are not/,
  'tool calls': /over 10000 tool calls/,
  'questions at once': /over 200 permissions at once/,
  'questions in turn': /over 2000 times/,
};

test.for([
  ['silence', SILENCES],
  ['flood', FLOODS],
])('each kind of %s fails its own node, and no other', { timeout: 300_000 }, async ([, causes]) => {
  const box = workflowBox();
  box.configure({ agents: { unruly }, default_agent: 'unruly' });
  const nodes = [...Object.keys(causes), 'noise'].map((act) => ({
    id: act,
    prompt: act,
    retry: { max_attempts: 1, delay_ms: 1000 },
    ...(act.endsWith('hang') && { idle_timeout: 2000 }),
    ...(act === 'questions in turn' && { allowed_tools: [] }),
  }));
  box.save([
    ...nodes,
    { id: 'after', depends_on: nodes.map(({ id }) => id), trigger_rule: 'all_done', bash: 'echo still here' },
  ]);

  const run = await box.workflow('run', 'flow');
  const failures = Object.entries(causes).map(([id, error]) => [
    id,
    { output: '', error: expect.stringMatching(error) },
  ]);
  expect(run).toMatchObject({
    code: 1,
    approvals: [],
    nodes: { ...Object.fromEntries(failures), noise: { output: 'Fine' }, after: { output: 'still here' } },
  });
  if (causes === SILENCES) expect(run.stderr).toContain('it printed: Enter your name:');
  expect(box.repo.read('pids').trim().split('\n').filter(isAlive)).toEqual([]);
});

test('an agent that never answers the greeting is given up after a minute awake', async () => {
  const box = await libraryBox();
  const mute = { command: 'bash', args: ['-c', 'echo $$ > pid; echo Licence expired; while read -r _; do :; done'] };
  box.deps.agents = createAcpAgents({ agents: { mute }, default_agent: 'mute' });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const running = box.run([{ id: 'a', prompt: 'x' }]);
  await expect.poll(() => Object.values(new Folder(box.home.path('logs')).snapshot()).join()).toContain('Licence');
  vi.advanceTimersByTime(60_000);
  expect((await running).nodes.a.error).toMatch(/did not answer in 60 s.*it printed: Licence expired/);
  expect(isAlive(box.repo.read('pid'))).toBe(false);
});

test('lines come out as they went in, wherever the pipe cuts their bytes', async () => {
  const text = fc.string({ unit: 'grapheme' }).filter((one) => !one.includes('\n'));
  await fc.assert(
    fc.asyncProperty(fc.array(text), fc.integer({ min: 1, max: 9 }), async (lines, size) => {
      const bytes = Buffer.from(lines.map((one) => `${one}\n`).join(''));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      expect((await Readable.from(readLines(Readable.from(chunks), new OutputMeter())).toArray()).flat()).toEqual(
        lines,
      );
    }),
  );
});
