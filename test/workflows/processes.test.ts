// Bash and script nodes, in real processes.
import { describe, expect, test } from 'vitest';
import { hydrateResumableRun } from '../../src/main/library.ts';
import { needProgram } from '../support/needs.ts';
import { isAlive, libraryBox, statesOf } from '../support/workflows.ts';

describe('bash', () => {
  test('gives stdout less one newline, keeps stderr in the log, and reads no input', async () => {
    const box = await libraryBox();
    box.user.write({ '.bashrc': 'echo from bashrc' });
    const { runId, nodes } = await box.run([{ id: 'a', bash: 'cat; pwd; echo; echo noise >&2' }]);
    expect(nodes.a.output).toBe(`${box.repo.root}\n`);
    expect(box.home.read(`logs/runs/${runId}/a.log`)).toMatch(/^noise\n\n§ stdout\n.*\n§ exit: exit 0\n$/s);
  });

  test('finds the variables and the settings in its environment', async () => {
    const box = await libraryBox();
    box.repo.write({ '.archon/config.yaml': 'env: { STAGE: test }\ndocs: { path: manual }' });
    const bash = 'printenv ARGUMENTS STAGE DOCS_DIR INPUTS_DRY_RUN TARMAC_RUN_ID; ls -d "$ARTIFACTS_DIR"';
    const { runId, nodes } = await box.run([{ id: 'a', bash }], {
      arguments: ['$(id)', 'b'],
      inputs: { 'dry-run': 'yes' },
    });
    expect(nodes.a.output.split('\n')).toEqual([
      '$(id) b',
      'test',
      'manual',
      'yes',
      runId,
      box.home.path(`artifacts/${runId}`),
    ]);
  });

  test('fails with its exit code and the end of stderr, and stops no other node', async () => {
    const run = await (await libraryBox()).run([
      { id: 'bad', bash: 'echo lost; seq 5000 >&2; exit 7' },
      { id: 'free', bash: 'true' },
      { id: 'after', depends_on: ['bad'], bash: 'true' },
      { id: 'tidy', depends_on: ['bad'], trigger_rule: 'all_done', bash: 'true' },
    ]);
    expect(statesOf(run)).toEqual({ bad: 'failed', free: 'completed', after: 'skipped', tidy: 'completed' });
    expect(run.nodes.bad).toMatchObject({ output: '', error: expect.stringMatching(/exit 7: .{1990,2000}$/s) });
    expect(run).toMatchObject({ status: 'failed', error: expect.stringContaining("'bad'") });
  });

  test('passes many megabytes whole, as an output and as an argument', async () => {
    const { nodes } = await (await libraryBox()).run(
      [
        { id: 'big', bash: 'head -c 5000000 /dev/zero | tr "\\0" x' },
        {
          id: 'size',
          depends_on: ['big'],
          bash: 'v=$big.output; echo ${#v} ${#ARGUMENTS} $(wc -c < "$ARGUMENTS_FILE")',
        },
      ],
      { arguments: 'y'.repeat(300_000) },
    );
    expect(nodes.size.output).toBe('5000000 300000 300000');
  });

  test.for([
    ['yes', /limit of 32 MB to stdout/],
    ['yes >&2', /limit of 32 MB to stderr/],
  ])('is stopped at the limit on output: %s', async ([bash, error]) => {
    expect((await (await libraryBox()).run([{ id: 'a', bash }])).nodes.a.error).toMatch(error);
  });

  test('takes its grandchildren with it at a timeout, even those that ignore SIGTERM', async () => {
    const box = await libraryBox();
    const bash = `bash -c 'trap "" TERM; echo $$ > pid; sleep 600' & wait`;
    expect((await box.run([{ id: 'a', bash, timeout: 2000 }])).nodes.a.error).toMatch(/timed out/);
    expect(isAlive(box.repo.read('pid'))).toBe(false);
  });

  test('may open its streams by name, and wait for its own jobs', async () => {
    const { nodes } = await (await libraryBox()).run([
      { id: 'out', bash: 'echo one; sleep 0.1 & wait; echo $0 > /dev/stdout' },
      { id: 'err', bash: 'echo the cause >&2; echo more > /dev/stderr; exit 4' },
    ]);
    expect([nodes.out.output, nodes.err.error]).toEqual(['one\nbash', 'bash ended with exit 4: the cause\nmore']);
  });

  test('gets the env of the settings as it was written', async () => {
    const box = await libraryBox();
    box.repo.write({ '.archon/config.yaml': 'env:\n  VERSION: 1.10\n  ZIP: 01234\n  ON: true\n  NONE:\n' });
    const { nodes } = await box.run([{ id: 'a', bash: 'echo "$VERSION $ZIP $ON [${NONE-unset}]"' }]);
    expect(nodes.a.output).toBe('1.10 01234 true []');
  });

  test('may leave a server running for a later node', async () => {
    const { nodes } = await (await libraryBox()).run([
      { id: 'start', bash: 'sleep 600 & echo $!' },
      { id: 'stop', depends_on: ['start'], bash: 'kill $start.output && echo stopped' },
    ]);
    expect(nodes.stop.output).toBe('stopped');
  });

  test.for([
    ['rate limit', 'transient', 2],
    ['no idea', 'transient', 1],
    ['no idea', 'all', 2],
    ['403 forbidden', 'all', 1],
  ])('that says "%s" under on_error %s is tried %i times', async ([words, on_error, tries]) => {
    const box = await libraryBox();
    const retry = { max_attempts: 1, delay_ms: 1000, on_error };
    await box.run([{ id: 'a', bash: `printf x >> tries; echo ${words} >&2; false`, retry }]);
    expect(box.repo.read('tries')).toHaveLength(tries);
  });
});

test('a cancel node ends the run and the nodes at work', async () => {
  const box = await libraryBox();
  const run = await box.run([
    { id: 'slow', bash: 'echo $$ > pid; sleep 600' },
    { id: 'check', bash: 'until [ -s pid ]; do sleep 0.05; done; echo dirty' },
    { id: 'stop', depends_on: ['check'], cancel: 'The tree is $check.output' },
    { id: 'never', depends_on: ['stop'], bash: 'true' },
  ]);
  expect(run).toMatchObject({ status: 'cancelled', error: expect.stringContaining('The tree is dirty') });
  expect(statesOf(run)).toEqual({ slow: 'failed', check: 'completed', stop: 'completed', never: 'pending' });
  expect(isAlive(box.repo.read('pid'))).toBe(false);
});

test('a resume keeps what completed and judges the rest afresh', async () => {
  const box = await libraryBox();
  const { runId } = await box.run([
    { id: 'once', bash: 'printf x >> ran; echo kept' },
    { id: 'needs', depends_on: ['once'], bash: 'cat fixed' },
    { id: 'last', depends_on: ['needs'], bash: 'echo $once.output $needs.output' },
  ]);
  box.repo.write({ fixed: 'now' });
  const resumable = await hydrateResumableRun(box.deps, runId);
  expect(resumable.completedOutputs).toEqual(new Map([['once', 'kept']]));
  expect(await resumable.resume()).toMatchObject({
    runId,
    status: 'completed',
    nodes: { last: { output: 'kept now' } },
  });
  expect(box.repo.read('ran')).toBe('x');
  expect(await hydrateResumableRun(box.deps, runId)).toBeUndefined();
});

describe('script', () => {
  test.for([
    [
      'bun',
      'count.ts',
      'console.log(process.env.ARGUMENTS, "$a.output")',
      'console.log($a.output.n + $a.output.list.length)',
    ],
    [
      'uv',
      'count.py',
      'import os\nprint(os.environ["ARGUMENTS"], "$a.output")',
      'print($a.output.n + len($a.output.list))',
    ],
  ])('runs in %s, by name unchanged and inline with parsed values', async ([runtime, file, named, inline], context) => {
    needProgram(context, runtime);
    const box = await libraryBox();
    box.repo.write({ [`.archon/scripts/${file}`]: named, '.env': 'ARGUMENTS=leaked' });
    const { nodes } = await box.run(
      [
        { id: 'a', bash: `echo '{"n": 40, "list": [null, true]}'` },
        { id: 'named', depends_on: ['a'], runtime, script: 'count' },
        { id: 'inline', depends_on: ['a'], runtime, script: inline },
      ],
      { arguments: 'given' },
    );
    expect([nodes.named.output, nodes.inline.output]).toEqual(['given $a.output', '42']);
  });

  test('installs the deps for bun outside the working folder', async (context) => {
    needProgram(context, 'bun');
    const box = await libraryBox();
    box.root.write({
      'greet/package.json': '{"name": "greet", "version": "1.0.0"}',
      'greet/index.js': 'module.exports = "hello"',
    });
    const script = 'import greeting from "greet"; console.log(greeting)';
    const { nodes } = await box.run([{ id: 'a', runtime: 'bun', deps: [box.root.path('greet')], script }]);
    expect(nodes.a).toMatchObject({ output: 'hello' });
    expect(box.repo.snapshot()).toEqual({});
  });

  test.for(['bun', 'uv'])('says how to install %s if it is missing', async (runtime) => {
    const box = await libraryBox();
    box.repo.write({ '.archon/config.yaml': `env: { PATH: ${box.root.path('empty')} }` });
    const { nodes } = await box.run([{ id: 'a', runtime, script: 'print(1)' }]);
    expect(nodes.a.error).toMatch(new RegExp(`${runtime} is not on PATH\\. Install`));
    expect(box.messages[0]).toMatch(/Install/);
  });
});
