import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRepositoryPlans, readRepositorySummary } from '../../src/main/docs/index.ts';
import { findCycles } from '../../src/main/docs/tools/plans/rules/find-cycles.ts';
import { validatePlan } from '../../src/main/docs/tools/plans/validate.ts';
import { PLAN_SECTIONS } from '../../src/shared/docs/plan.ts';
import { json, openProject, pluck } from './support.ts';

const description = 'Add the column that counts how often a loan was renewed';
const task = (id: string, more = {}) => ({ id, description, ...more });
const phase = (...tasks: unknown[]) => ({ phase_1: { complexity: 'low', effort_level: 1, tasks } });
const workorder = { id: 'WO-A-001', name: 'A', feature_dir: 'a' };

/** A sound plan, but for the sections given by number. */
function plan(changes: Record<number, unknown> = {}) {
  const sections = {
    5: { workorder },
    6: phase(task('A-1')),
    7: { edge_cases: { input: [1, 2, 3], load: [4, 5] } },
    8: ['1 s', '2 MB', 3],
    ...changes,
  };
  return {
    META_DOCUMENTATION: { status: 'draft' },
    UNIVERSAL_PLANNING_STRUCTURE: Object.fromEntries(
      PLAN_SECTIONS.map((name, n) => [name, n in sections ? sections[n] : { text: 'Plain.' }]),
    ),
  };
}

test.for<[Record<number, unknown>, string[]]>([
  [{}, []],
  [{ 7: undefined, 8: null, 1: ' ' }, Array(3).fill('sections_present')],
  [{ 6: phase() }, ['tasks_present']],
  [{ 6: phase(task('A-1'), task('A-1'), task('A-1')) }, ['task_ids_unique']],
  [
    { 5: [`A-1: ${description}`], 6: [{ id: 'P-1', ...phase('A-1', 'A-2', 'Tidy up after').phase_1 }] },
    ['dependencies_valid'],
  ],
  [
    {
      6: phase(
        task('A-1', { depends_on: ['A-1'] }),
        task('B-1', { depends_on: ['B-2'] }),
        task('B-2', { depends_on: ['B-1', 'A-1'] }),
      ),
    },
    Array(2).fill('no_circular_dependencies'),
  ],
  [{ 5: { workorder, tasks: [{ id: 'A-1', workorder_id: 'WO-B-001' }] } }, ['workorder_consistent']],
  [{ 5: { workorder: { id: 'wo-1' } } }, ['workorder_valid']],
  [
    {
      1: ['todo', 'TODOS', 'MY_TODO', '`TBD`', 'mighty', 'Is it? Yes.', 'why? `x`'],
      2: ['It could fail'],
      4: { 'maybe?': 1 },
    },
    [],
  ],
  [
    { 1: ['(TBD)', '[Placeholder]', 'Needs\nclarification', 'Use `x`? '] },
    ['no_placeholder_text', 'no_placeholder_text', 'no_ambiguous_phrases', 'no_questions'],
  ],
  [{ 1: Array(9).fill('Why?') }, Array(5).fill('no_questions')],
  [
    { 7: { edge: [{ steps: [1, 2, 3, 4, 5] }] }, 8: { goal_1: 'fast' } },
    ['success_criteria_measurable', 'edge_cases_comprehensive'],
  ],
  [
    {
      6: phase(
        'A-1: Add it',
        'A-2: Add the column',
        task('A-3', { description: '貸出の更新回数を数える列をデータベースの表に追加する' }),
      ),
    },
    ['tasks_described', 'tasks_detailed'],
  ],
  [{ 6: { deep: { one: { tasks: [task('A-1')], complexity: 'low', effort_level: 2.5 } } } }, ['phases_rated']],
  [
    { 3: { files_to_modify: ['`here.ts`: add', { path: 'here.ts' }, 'gone.ts - add', { path: 'gone too.ts' }] } },
    Array(2).fill('files_exist'),
  ],
])('plan %# has its issues', ([changes, rules]) => {
  expect(pluck(validatePlan(plan(changes), (file) => file === 'here.ts').issues, 'rule')).toEqual(rules);
});

test('any JSON gets a score, however deep or long its chain of tasks', () => {
  const chain = Array.from({ length: 20_000 }, (_, n) => task(`A-${n}`, { depends_on: [`A-${(n + 1) % 20_000}`] }));
  const deep = JSON.parse(`${'['.repeat(50_000)}${']'.repeat(50_000)}`);
  expect(
    pluck(
      validatePlan(plan({ 5: deep, 6: { phase_1: { ...phase().phase_1, tasks: chain } } }), () => true).issues,
      'rule',
    ),
  ).toEqual(['no_circular_dependencies']);
  const key = fc.constantFrom(
    'id',
    'tasks',
    'depends_on',
    'workorder',
    'description',
    'status',
    'edge',
    'files_to_modify',
    'path',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value')),
    ),
  }));
  fc.assert(
    fc.property(value, (odd) => {
      for (const whole of [odd, plan({ 3: odd, 5: odd, 6: odd, 7: odd, 8: odd, 9: odd })])
        expect(validatePlan(whole, () => false).score).toBeGreaterThanOrEqual(0);
    }),
  );
});

test('the cycles are the groups that reach one another', () => {
  const ids = [...'abcdef'];
  fc.assert(
    fc.property(fc.array(fc.subarray(ids, { maxLength: 2 }), { minLength: 6, maxLength: 6 }), (targets) => {
      const graph = new Map(ids.map((id, n) => [id, targets[n]!]));
      const reach = (id: string) => {
        const reached = new Set(graph.get(id));
        for (const each of reached) for (const next of graph.get(each)!) reached.add(next);
        return reached;
      };
      const groups = ids.map((a) => ids.filter((b) => reach(a).has(b) && reach(b).has(a)).join('')).filter(Boolean);
      expect(
        findCycles(graph)
          .map((group) => group.sort().join(''))
          .sort(),
      ).toEqual([...new Set(groups)].sort());
    }),
  );
});

test("a repository's plans come with their tasks in order, and a broken one with its problem", async () => {
  const sections = {
    5: ['B-1: Second in its phase'],
    6: phase(task('A-1'), task('B-1', { status: 'Done' }), task('A-10'), task('A-11'), task('A-12')),
    9: { all: ['[ ] A-1', '[x] A-10: tables', '☑ A-11.', { task: 'A-12', status: 'completed' }] },
  };
  const { repo } = openProject({
    'coderef/working/a/plan.json': json(plan(sections)),
    'coderef/working/b/plan.json': '{',
    'coderef/working/c/context.json': '{}',
  });
  const [good, broken, ...others] = await readRepositoryPlans(repo.root);
  expect(pluck(good!.tasks, 'id', 'finished')).toEqual([
    'B-1 true',
    'A-1 false',
    'A-10 true',
    'A-11 true',
    'A-12 true',
  ]);
  expect([broken!.problem, others]).toEqual([expect.stringContaining('line 1'), []]);
  await expect(readRepositoryPlans(repo.root, 'c')).rejects.toMatchObject({ code: 'not_found' });
  expect(await readRepositorySummary(repo.root)).toEqual({ name: 'repo', version: null, description: null });
});

test('context is merged, steers the analysis, and reaches the draft', async () => {
  const file = 'coderef/working/renew/context.json';
  const { call, stored } = openProject({
    [file]: json({ own: 1, constraints: ['No new table'], _metadata: { workorder_id: 'WO-OLD-007' } }),
    'src/loans.ts': 'export const renewLoan = 1;',
    'src/members.ts': '',
    'src/tools.ts': '',
    'src/loans.test.ts': "import 'node:test';",
  });
  const context = {
    feature_name: 'renew',
    description: 'Members renew a loan.',
    goal: 'Fewer messages.',
    requirements: ['Twice'],
  };
  await call('gather_context', { ...context, out_of_scope: ['Fees'] });
  await call('gather_context', { ...context, decisions: { days: 7 }, out_of_scope: null });
  expect(stored(file)).toMatchObject({
    own: 1,
    constraints: ['No new table'],
    out_of_scope: ['Fees'],
    decisions: { days: 7 },
    success_criteria: {},
  });
  const { draft, workorder_id, status } = await call('create_plan', { feature_name: 'renew' });
  expect([workorder_id, status, draft.META_DOCUMENTATION.has_analysis]).toEqual(['WO-OLD-007', 'draft', false]);
  expect(draft.UNIVERSAL_PLANNING_STRUCTURE['0_preparation']).toMatchObject({
    reference_components: { primary: 'src/loans.ts', secondary: ['src/members.ts'] },
    technology_stack: { language: 'TypeScript', framework: 'unknown', testing: 'node' },
    gaps_and_risks: expect.arrayContaining(['The project has no CI configuration.']),
  });
  expect(validatePlan(draft, () => false).approved).toBe(false);
});

test("a context's other fields keep their bytes, and one nested too deeply is refused", async () => {
  const file = 'coderef/working/a/context.json';
  const own = '{\r\n  "ticket": 12345678901234567890,';
  const { call, refusal, repo } = openProject({ [file]: `${own}\r\n  "goal": "Old"\r\n}\r\n` });
  const context = { feature_name: 'a', description, goal: description, requirements: ['Twice'] };
  await call('gather_context', context);
  expect(repo.read(file)).toContain(`${own}\r\n  "goal": "${description}",\r\n`);
  const refusalAt = (levels: number) =>
    refusal('gather_context', { ...context, decisions: JSON.parse(`${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`) });
  expect(await refusalAt(200)).toMatch(/^❌ Invalid input: .*100 levels/);
  expect(await refusalAt(20_000)).toMatch(/^❌ Invalid input: .*256 levels/);
});

test('the issues of a plan stay few and short, however many things it names', () => {
  const depends_on = Array.from({ length: 5000 }, (_, n) => `B-${n}`);
  const { issues } = validatePlan(plan({ 6: phase(task('A'.repeat(100_000), { depends_on })) }), () => true);
  expect([issues.length, issues.every(({ issue }) => issue.length < 300)]).toEqual([1000, true]);
});

test('a review replaces an earlier review and nothing else', async () => {
  const { call, refusal, repo } = openProject({
    'plan.json': '[]',
    'notes.md': '# Notes\n\n# Plan Review Report\n',
    'mine.md': '# Plan Review Report\n\nStart with 50/100 users.',
    'old.md': '# Implementation Plan Review Report\r\n\r\n**Plan:** plan\r\n**Score:** 85/100 (B)\r\n',
  });
  const review = (output_path?: string) => ({ plan_file_path: repo.path('plan.json'), output_path });
  for (const output of ['r.md', 'r.md', 'old.md'])
    expect((await call('generate_plan_review_report', review(output))).report_path).toBe(output);
  expect((await call('generate_plan_review_report', review())).report_path).toBe(
    'coderef/reviews/review-plan-20260311-123045.md',
  );
  for (const output of ['notes.md', 'mine.md', 'r.txt'])
    expect(await refusal('generate_plan_review_report', review(output))).toMatch(/^❌ Invalid input: output_path/);
});

test('the whole planning template is under 20,000 characters', async () => {
  expect(json(await openProject().call('get_planning_template')).length).toBeLessThan(20_000);
});
