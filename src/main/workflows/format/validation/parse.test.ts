import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { runs } from '../../../../../test/support/seed.ts';
import { parseNode } from '../../../../shared/run/kinds/node.ts';
import { MAX_ALIASES, MAX_FILE_BYTES, MAX_NODES } from '../../../../shared/run/limits.ts';
import { parseWorkflow } from './parse.ts';

const HEAD = 'name: flow\ndescription: A test\n';
const parseNodes = (...nodes: object[]) => parseWorkflow(HEAD + stringify({ nodes }), 'flow.yaml');

const group = (node: object) => ({ id: 'g', loop_group: { until: 'X', max_iterations: 1, nodes: [node] } });

const inLists = (depth: number, item: string) => '['.repeat(depth) + item + ']'.repeat(depth);

const EVERY_KIND = `${HEAD}
nodes:
  - id: prompt
    prompt: |
      Two lines,
      for $ARGUMENTS
  - { id: command, command: review }
  - { id: bash, bash: echo $prompt.output, depends_on: [prompt], retry: { max_attempts: 2 } }
  - { id: script, script: print(1), runtime: uv }
  - { id: loop, loop: { prompt: Again, until: DONE, max_iterations: 3 } }
  - { id: approval, approval: { message: Sure?, on_reject: { prompt: Redo } } }
  - { id: cancel, cancel: No use }
  - { id: loop_group, loop_group: { until: DONE, max_iterations: 2, nodes: [{ id: body, bash: echo $LOOP_PREV.body.output }] } }
  - { id: include, include: other, with: { topic: x } }
  - { id: workflow, workflow: other, depends_on: [bash], fan_out: { items: $bash.output, as: item } }
  - { id: tool, tool: capture, args: { text: $ARGUMENTS } }
`;

test('reads a node of each kind', () => {
  const { workflow, errors, warnings } = parseWorkflow(EVERY_KIND);
  expect([errors, warnings]).toEqual([[], []]);
  expect(workflow.nodes.map((node) => parseNode(node).kind)).toEqual(workflow.nodes.map(({ id }) => id));
});

test.for([
  ['CRLF', EVERY_KIND.replaceAll('\n', '\r\n')],
  ['CR', EVERY_KIND.replaceAll('\n', '\r')],
  ['a byte order mark', `\uFEFF${EVERY_KIND}`],
  ['document markers and comments', `# Mine\n---\n${EVERY_KIND}...\n`],
  ['no final newline', EVERY_KIND.trimEnd()],
])('a file with %s reads the same', ([, source]) => {
  expect(parseWorkflow(source)).toEqual(parseWorkflow(EVERY_KIND));
});

test('anchors and merge keys work', () => {
  const source = `${HEAD}nodes:\n  - &a { id: a, bash: 'true', timeout: 5 }\n  - { <<: *a, id: b }`;
  expect(parseWorkflow(source).workflow.nodes[1]).toEqual({ id: 'b', bash: 'true', timeout: 5 });
});

test.for([
  [{ id: 'a' }, /node 'a'.*needs one of/],
  [{ id: 'a', bash: '  ' }, /node 'a'.*needs one of/],
  [{ id: 'a', bash: 'x', prompt: 'y' }, /node 'a'.*prompt and bash/],
  [{ id: ' ', bash: 'x' }, /id: must not be blank/],
  [{ id: 'INPUTS', bash: 'x' }, /reserved/],
  [{ id: 'a', bash: 'x', depends_on: ['b'] }, /depends_on: there is no node 'b'/],
  [{ id: 'run_tests', bash: 'x', depends_on: ['Run-tests'] }, /no node 'Run-tests', only 'run_tests'/],
  [{ id: 'a', bash: 'x', depends_on: ['a'] }, /cycle: a → a/],
  [{ id: 'a', prompt: '$b.output' }, /reads \$b\.output, but there is no node 'b'/],
  [{ id: 'a', bash: 'x', timeout: 0 }, /node 'a': timeout/],
  [{ id: 'a', bash: 'x', timeout: 2 ** 31 }, /node 'a': timeout/],
  [{ id: 'a', bash: 'x', retry: { max_attempts: 6 } }, /retry\.max_attempts/],
  [{ id: 'a', bash: 'x', trigger_rule: 'any' }, /trigger_rule.*all_done/],
  [{ id: 'a', command: '../secret' }, /command: must be a name/],
  [{ id: 'a', script: 'x' }, /runtime: is required/],
  [{ id: 'a', script: 'x', runtime: 'bun', deps: ['--cwd'] }, /must name a package/],
  [{ id: 'a', loop: { prompt: 'x', max_iterations: 1 } }, /until/],
  [{ id: 'a', loop: { prompt: 'x', until: 'X', max_iterations: 1, interactive: true } }, /gate_message/],
  [{ id: 'a', loop: { prompt: 'x', until: 'X', max_iterations: 1 }, retry: { max_attempts: 1 } }, /retry.*loop/],
  [{ id: 'a', approval: {} }, /approval\.message/],
  [{ id: 'a', loop: { prompt: 'x', until_field: 'done', max_iterations: 1 } }, /until_field: must name a property/],
  [group({ id: 'b' }), /node 'g\.b': needs one of/],
  [group({ id: 'g', bash: 'x' }), /node 'g\.g': id: is used by a node outside/],
  [group({ id: 'b', bash: 'x', depends_on: ['g'] }), /'g' is outside the group/],
  [group({ id: 'b', prompt: '$LOOP_PREV.c.output' }), /there is no node 'c'/],
  [group({ id: 'b', workflow: 'x' }), /cannot be inside a loop_group/],
  [{ id: 'a', command: 'x', with: { v: { form: '$a.output' } } }, /with\.v: an object here must be/],
  [{ id: 'a', command: 'x', with: { v: '$a.output' } }, /not upstream/],
  [{ id: 'a', command: 'x', with: { 'a-b': 1, a_b: 2 } }, /shares the variable INPUTS_A_B/],
  [{ id: 'a', include: 'x', mutates_checkout: false }, /mutates_checkout: is not allowed/],
  [{ id: 'a', workflow: 'x', input: 'y', with: {} }, /both input and with/],
  [{ id: 'a', workflow: 'x', fan_out: { items: '[1, 2]' } }, /items: must be one reference/],
  [{ id: 'a', bash: 'x', isolation: 'worktree' }, /only for a workflow node/],
  [{ id: 'a', prompt: 'x', context: { resume: 'a' } }, /must name an upstream prompt/],
])('refuses %j, with file and line', ([node, cause]) => {
  const { workflow, errors } = parseNodes(node);
  expect(workflow).toBeUndefined();
  expect(errors[0]).toMatch(/^flow\.yaml:\d+:\d+: /);
  expect(errors[0]).toMatch(cause);
});

test.for([
  [{ id: 'b', bash: 'x', depends_no: ['a'] }, /depends_no: is not a key/],
  [{ id: 'b', approval: { message: 'x', capture: true } }, /approval\.capture: is not a key/],
  [{ id: 'b', bash: 'x', with: { v: 1 } }, /with: is ignored/],
  [group({ id: 'b', bash: 'x', tmeout: 1 }), /node 'g\.b': tmeout: is not a key/],
  [{ id: 'b', bash: 'x', model: 'large' }, /model: is ignored/],
  [{ id: 'b', bash: 'x', when: 'sometimes' }, /when: "sometimes" is not a comparison/],
  [{ id: 'b', bash: 'x', depends_on: ['a'], when: "$a.output == 'yes'" }, /whole answer of 'a'/],
  [{ id: 'b', bash: 'echo $a.output' }, /without depending on 'a'/],
  [{ id: 'A', bash: 'true' }, /differs from 'a' only in letter case/],
  [{ id: 'b', prompt: 'x', output_format: { verdict: 'string' } }, /lets any answer pass/],
])('warns of %j', ([node, cause]) => {
  const { errors, warnings } = parseNodes({ id: 'a', prompt: 'x' }, node);
  expect([errors, warnings]).toEqual([[], [expect.stringMatching(cause)]]);
});

test.for([
  [`${HEAD}nodes:\n  - id: a\n\tbash: x`, /^flow\.yaml:5:1: Tabs/],
  [`${HEAD}nodes:\n  - id: a\n    id: b`, /^flow\.yaml:5:5: the key 'id' is repeated/],
  [`${HEAD}nodes: *all`, /^flow\.yaml:3:8: the alias \*all/],
  [`${HEAD}---\n${HEAD}`, /^flow\.yaml:3:1: a file holds one YAML document/],
  [`\`\`\`yaml\n${HEAD}\`\`\``, /^flow\.yaml:1:1: a Markdown code fence/],
  [HEAD.replace(' ', '\u00a0'), /^flow\.yaml:1:1: .*no-break space/],
  [`${HEAD}steps: []`, /^flow\.yaml:3:8: steps: .*Use nodes/],
])('a fault in the YAML gives its line and cause, and the file keeps its name: %j', ([source, message]) => {
  expect(parseWorkflow(source, 'flow.yaml')).toMatchObject({ name: 'flow', errors: [expect.stringMatching(message)] });
});

describe('limits', () => {
  const chain = (length: number) =>
    Array.from({ length }, (_, n) => ({ id: `n${n}`, bash: 'true', depends_on: n ? [`n${n - 1}`] : [] }));
  const bomb = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]`).join('\n');

  test('among very many `with` values, those that a number would change stay text', () => {
    const many = Array.from({ length: 40_000 }, (_, n) => `k${n}: 1`).join(', ');
    const nodes = `[{id: a, command: c, with: {${many}, zip: 01234}}]`;
    const { workflow } = parseWorkflow(`{name: n, description: d, nodes: ${nodes}}`);
    expect(workflow?.nodes[0]?.with).toMatchObject({ k39999: 1, zip: '01234' });
  });

  test('the longest chain loads', () => {
    expect(parseNodes(...chain(MAX_NODES)).workflow.nodes).toHaveLength(MAX_NODES);
  });

  test('brackets that only look like arithmetic are judged once each', () => {
    const bash = `${'$(('.repeat(30)}x${') )'.repeat(30)}`;
    expect(parseNodes({ id: 'a', bash }).errors).toEqual([]);
  });

  test.for([
    ['size', `${HEAD}# ${'x'.repeat(MAX_FILE_BYTES)}`, /limit of 1 MB/],
    ['nodes', `${HEAD}nodes: ${JSON.stringify(chain(MAX_NODES + 1))}`, /limit of 2000/],
    ['aliases', `${HEAD}a: &a x\nb: [${'*a, '.repeat(MAX_ALIASES + 1)}]`, /more aliases than the limit/],
    ['expansion', `${HEAD}k0: &k0 x\n${bomb}`, /expand past the limit/],
    ['YAML nesting', `${HEAD}a: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, /nested deeper than the limit/],
    ['nesting by aliases', `${HEAD}a: &a ${inLists(40, 'x')}\nb: ${inLists(40, '*a')}`, /nested deeper than the limit/],
    ['bash nesting', `${HEAD}nodes: [{ id: a, bash: '${'$('.repeat(20_000)}' }]`, /nest deeper than the limit/],
  ])('refuses a file past the limit on %s', ([, source, message]) => {
    expect(parseWorkflow(source).errors).toEqual([expect.stringMatching(message)]);
  });
});

test('any damage to a file gives a workflow or a located error, and never throws', () => {
  const damage = fc.tuple(
    fc.nat(EVERY_KIND.length),
    fc.nat(8),
    fc.string({ unit: fc.constantFrom(...'\n\t :-[]{}&*!|>\'"#$x1') }),
  );
  fc.assert(
    fc.property(fc.array(damage, { minLength: 1, maxLength: 3 }), (edits) => {
      const source = edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), EVERY_KIND);
      const { workflow, errors } = parseWorkflow(source, 'flow.yaml');
      expect(workflow === undefined).toBe(errors.length > 0);
      for (const error of errors) expect(error).toMatch(/^flow\.yaml:\d+:\d+: \S/);
    }),
    { numRuns: runs(500) },
  );
});
