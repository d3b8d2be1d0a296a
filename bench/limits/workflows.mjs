// The limits of docs/workflows.md.
const MB = 2 ** 20;
const HEAD = 'name: flow\ndescription: A limit\n';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const filling = (bytes, piece) => piece.repeat(Math.floor(bytes / piece.length));
const flow = (nodes, name = 'flow', more = {}) => JSON.stringify({ name, description: 'A limit', ...more, nodes });
const saved = (sources) => Object.entries(sources).map(([name, text]) => [`home/workflows/${name}.yaml`, text]);

/** `make` gives the source of `flow`, or the sources by name. */
const command =
  (verb) =>
  (make, files = () => ({})) =>
  (size) =>
  (user) => {
    const sources = make(size);
    user.write(Object.fromEntries(saved(typeof sources === 'string' ? { flow: sources } : sources)));
    user.write(files(size));
    return user.cli(['workflow', verb, 'flow']);
  };
const [validated, run] = [command('validate'), command('run')];
const limit = (name, attempt, below, past, refusal) => ({
  name: `workflows: ${name}`,
  below: attempt(below),
  past: attempt(past),
  refusal,
});

const ONE_NODE = `${HEAD}nodes: [{ id: a, bash: 'true' }]\n`;
const oneMegabyte = (name, attempt) => limit(name, attempt, MB - 500, MB + 500, /limit of 1 MB/);
/** A broken file below the limit is told its fault, and not its size. */
const broken = (piece) => (bytes) => async (user) => {
  const { text } = await validated(() => `${HEAD}nodes: a: b\n${filling(bytes, piece)}`)(bytes)(user);
  return { ok: /flow\.yaml:\d+:\d+: /.test(text), text };
};
const script = (node, piece) =>
  validated((bytes) => {
    const text = `$INPUTS.a ${piece.repeat(Math.floor(bytes / (JSON.stringify(piece).length - 2)))}`;
    return flow([{ id: 'a', ...node(text) }]);
  });
const bash = (text) => ({ bash: text });
const inRuntime = (runtime) => (text) => ({ script: text, runtime });

const chain = (count) => times(count, (n) => ({ id: `n${n}`, bash: 'true', depends_on: n ? [`n${n - 1}`] : [] }));
const levels = (key) => (depth) =>
  Object.fromEntries(
    times(depth + 1, (n) => {
      const name = n ? `level${n}` : 'flow';
      return [name, flow([{ id: 'a', ...(n < depth ? { [key]: `level${n + 1}` } : { bash: 'true' }) }], name)];
    }),
  );
const fannedOut = (items, child) => ({
  flow: flow([
    { id: 'list', bash: `echo [$(seq -s, ${items})]` },
    { id: 'each', depends_on: ['list'], workflow: 'child', fan_out: { items: '$list.output' } },
  ]),
  child: flow([{ id: 'a', ...child }], 'child', { mutates_checkout: false }),
});
const printing = (bytes, char = 'x') => `head -c ${bytes} /dev/zero | tr '\\0' '${char}'`;
const passedOn = (char) =>
  run((bytes) =>
    flow([
      { id: 'a', bash: printing(bytes, char) },
      { id: 'b', depends_on: ['a'], when: "$a.output != ''", bash: 'printf %s $a.output | wc -c' },
    ]),
  );

export default [
  oneMegabyte(
    'a file of 1 MB, on one line',
    validated((bytes) => `${ONE_NODE}tags: [${filling(bytes, 'a,')}]`),
  ),
  oneMegabyte(
    'the same, of unknown keys',
    validated((bytes) => ONE_NODE + times(bytes / 11, (n) => `k${n + 1e5}: 1\n`).join('')),
  ),
  oneMegabyte(
    'the same, of blank lines',
    validated((bytes) => ONE_NODE + filling(bytes, '\n')),
  ),
  ...['-', ' ', '[', '}', '&a ', '@\n'].map((piece) =>
    oneMegabyte(`the same, broken by ${JSON.stringify(piece)}`, broken(piece)),
  ),
  ...['a[ ', '`\\\\`', '$((a) ) ', 'cat <<E\n', '$INPUTS.a '].map((piece) =>
    oneMegabyte(`the same, of bash ${JSON.stringify(piece)}`, script(bash, piece)),
  ),
  oneMegabyte('the same, of JavaScript "(/["', script(inRuntime('bun'), '(/[')),
  oneMegabyte(`the same, of Python "'' "`, script(inRuntime('uv'), "'' ")),
  oneMegabyte(
    'the same, of one condition',
    script((text) => ({ when: text, bash: 'true' }), "== '' && $INPUTS.a "),
  ),
  oneMegabyte(
    'the same, of inputs to 1,000 included nodes',
    validated((bytes) => ({
      flow: flow([{ id: 'a', include: 'block' }]),
      block: flow(chain(1000), 'block', {
        inputs: Object.fromEntries(times((bytes - 50_000) / 25, (n) => [`i${n + 1e6}`, { default: 1 }])),
      }),
    })),
  ),
  oneMegabyte(
    'the same, of one dependency on 1,999 nodes',
    validated((bytes) => ({
      flow: flow([
        { id: 'a', include: 'block' },
        { id: 'b', bash: 'true', depends_on: times(bytes / 4, () => 'a') },
      ]),
      block: flow(
        times(1999, (n) => ({ id: `n${n}`, bash: 'true' })),
        'block',
      ),
    })),
  ),
  oneMegabyte(
    'a command file of 1 MB',
    validated(
      () => flow([{ id: 'a', command: 'c' }]),
      (bytes) => ({ 'home/commands/c.md': filling(bytes, '`$1$') }),
    ),
  ),
  oneMegabyte(
    'a settings file of 1 MB',
    run(
      () => ONE_NODE,
      (bytes) => ({ 'repo/.archon/config.yaml': filling(bytes, '#\n') }),
    ),
  ),
  limit(
    '4 MB with aliases written out',
    validated((count) => `${ONE_NODE}x: &a [${filling(20_000, 'a,')}]\ny: [${'*a,'.repeat(count)}]`),
    200,
    1000,
    /limit of 4 MB/,
  ),
  limit(
    '2,000 aliases',
    validated((count) => `${ONE_NODE}x: &a a\ny: [${'*a,'.repeat(count)}]`),
    2000,
    2001,
    /limit of 2000/,
  ),
  limit(
    '2,000 nodes',
    validated((count) => flow(chain(count))),
    2000,
    2001,
    /limit of 2000/,
  ),
  limit(
    'the same, by includes',
    validated((count) => ({
      flow: flow(times(count, (n) => ({ id: `i${n}`, include: 'block' }))),
      block: flow(chain(40), 'block'),
    })),
    50,
    2000,
    /limit of 2000/,
  ),
  limit('3 levels of includes', run(levels('include')), 3, 4, /limit of 3/),
  limit('5 levels of child runs', run(levels('workflow')), 5, 6, /limit of 5/),
  limit(
    '1,000 items of a fan-out',
    run((items) => fannedOut(items, bash('true'))),
    1000,
    1001,
    /limit of 1000/,
  ),
  limit(
    '32 MB from a fan-out',
    run((items) => fannedOut(items, bash(printing(4_000_000)))),
    8,
    9,
    /limit of 32 MB/,
  ),
  limit(
    'YAML 64 levels deep',
    validated((depth) => `${ONE_NODE}x: ${'['.repeat(depth)}${']'.repeat(depth)}`),
    64,
    400_000,
    /limit of 64/,
  ),
  limit(
    'the same, by aliases',
    validated((count) => {
      const lists = times(count, (n) => `x${n}: &a${n} ${'['.repeat(25)}${n ? `*a${n - 1}` : ''}${']'.repeat(25)}\n`);
      return `${lists.join('')}${ONE_NODE}inputs: { a: { default: *a${count - 1} } }`;
    }),
    2,
    300,
    /limit of 64/,
  ),
  limit(
    'a script 64 levels deep',
    validated((depth) =>
      flow([{ id: 'a', bash: `${'$(('.repeat(depth)}${filling(500_000, 'a ')}${') )'.repeat(depth)}` }]),
    ),
    32,
    50_000,
    /limit of 64/,
  ),
  limit('32 MB of stdout, passed on', passedOn('x'), 32 * MB, 1024 * MB, /limit of 32 MB/),
  limit('the same, of control characters', passedOn('\\1'), 32 * MB, 1024 * MB, /limit of 32 MB/),
  limit(
    '32 MB of stderr',
    run((bytes) => flow([{ id: 'a', bash: `${printing(bytes, '\\n')} >&2` }])),
    32 * MB,
    1024 * MB,
    /limit of 32 MB/,
  ),
  limit(
    '32 MB of filled text',
    run((count) =>
      flow([
        { id: 'a', bash: printing(MB) },
        { id: 'b', depends_on: ['a'], tool: 'list_areas', args: { unused: '$a.output'.repeat(count) } },
      ]),
    ),
    31,
    100_000,
    /limit of 32 MB/,
  ),
  {
    ...limit(
      'a variable of 100,000 bytes',
      run((bytes) =>
        flow(
          [
            {
              id: 'a',
              bash: 'printenv INPUTS_A >/dev/null || { cmp "$INPUTS_A_FILE" <(printf %s "$INPUTS_A") && echo In a file; }',
            },
          ],
          'flow',
          { inputs: { a: { default: 'x'.repeat(bytes) } } },
        ),
      ),
      100_000,
      100_001,
    ),
    cut: /In a file/,
  },
];
