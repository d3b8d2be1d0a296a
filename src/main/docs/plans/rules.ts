import { groupBy, sum, uniqueBy } from '../../../shared/collections.ts';
import { PLAN_SECTIONS, type PlanSection } from '../../../shared/docs/plan.ts';
import type { Severity } from '../../../shared/docs/severity.ts';
import { shortened } from '../../../shared/words.ts';
import { fieldAt, listOf, type Nested, nested, objectOf, textOf } from '../loose.ts';
import { cyclesOf } from './cycles.ts';
import { dependenciesIn, idOf, PHASES, type Phase, sectionOf, TASKS, type Task } from './plan.ts';

export interface Subject {
  plan: unknown;
  tasks: Task[];
  phases: Phase[];
  /** Every string of the plan. In `prose`, what stood in backticks is gone. */
  strings: { section: string; text: string; prose: string }[];
  hasFile(path: string): boolean;
}

type Finding = [section: string, issue: string];

interface Rule {
  severity: Severity;
  /** What to do, which is also how the template explains the rule. */
  suggestion: string;
  find(subject: Subject): Finding[];
}

const quote = (text: string) => `"${shortened(text.slice(0, 1000), 200)}"`;

const isEmpty = (value: unknown) =>
  typeof value === 'string' ? !value.trim() : typeof value === 'object' && Object.keys(value ?? {}).length === 0;

/** A rule about one section, which is skipped if the plan lacks it. */
const about =
  (name: PlanSection, find: (section: unknown, subject: Subject) => string[]): Rule['find'] =>
  (subject) => {
    const section = sectionOf(subject.plan, name);
    return section === undefined ? [] : find(section, subject).map((issue) => [name, issue]);
  };

const wholeWords = (words: string, flags = '') =>
  new RegExp(`(?<![\\p{L}\\p{N}_])(?:${words.replaceAll(' ', '\\s+')})(?![\\p{L}\\p{N}_])`, `u${flags}`);

const PLACEHOLDERS = [
  wholeWords('TBD|TODO'),
  wholeWords('coming soon|fill this in|to be determined', 'i'),
  /\[placeholder\]/i,
];
const HEDGES = wholeWords('might|could|maybe|possibly|perhaps|unclear|needs clarification', 'i');

const wording =
  (fault: string, isFaulty: (prose: string, section: string) => boolean): Rule['find'] =>
  ({ strings }) =>
    strings
      .filter(({ prose, section }) => isFaulty(prose, section))
      .map(({ section, text }) => [section, `${fault}: ${quote(text)}`]);

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Exact as far as the rules care, which is ten. */
function wordCount(text: string): number {
  const inRun = (run: string) =>
    UNSPACED_SCRIPT.test(run)
      ? [...new Intl.Segmenter('en', { granularity: 'word' }).segment(run.slice(0, 200))].filter(
          ({ isWordLike }) => isWordLike,
        ).length
      : 1;
  return sum(text.split(/\s+/, 10).filter(Boolean).map(inRun));
}

const describedIn =
  (fewest: number, most: number): Rule['find'] =>
  ({ tasks }) =>
    tasks.flatMap(({ id, description, section }): Finding[] => {
      const count = wordCount(description);
      const issue = count === 0 ? 'has no description' : `is described only as ${quote(description)}`;
      return count >= fewest && count <= most ? [[section, `Task ${id} ${issue}`]] : [];
    });

function unknownIds({ tasks, phases }: Subject): Finding[] {
  const ids = new Set(tasks.map(({ id }) => id));
  const phaseIds = new Set(phases.flatMap(({ key, name }) => [key, name]));
  const references = [
    ...tasks.flatMap((task) =>
      task.dependsOn.map((id) => ({ id, section: task.section, by: `Task ${task.id} depends on` })),
    ),
    ...phases.flatMap(({ name, fields }) => {
      const bare = listOf(fields.tasks).flatMap((item) => idOf(item)?.match(/^[^\s:]+$/) ?? []);
      const needed = dependenciesIn(fields).filter((id) => !phaseIds.has(id));
      return [...bare, ...needed].map((id) => ({ id, section: PHASES, by: `Phase ${name} names` }));
    }),
  ];
  return uniqueBy(references, ({ id }) => id)
    .filter(({ id }) => !ids.has(id))
    .map(({ id, section, by }) => [section, `${by} ${quote(id)}, which is no task`]);
}

function edgeCaseCount(section: unknown): number {
  const isEdgeKey = ({ key }: Nested) => typeof key === 'string' && /edge/i.test(key);
  const groups = [...nested(section, (each) => !isEdgeKey(each))].filter(isEdgeKey);
  const inside = groups.flatMap(({ value }) => [...nested(value, (each) => !Array.isArray(each.value))]);
  return sum(inside.map(({ value }) => listOf(value).length));
}

function filesToModify(section: unknown): string[] {
  const lists = [...nested(section)].filter(({ key }) => key === 'files_to_modify');
  const firstWord = (item: unknown) => /^[`"']?(\S+?)[`"']?[:,;]?(?:\s|$)/.exec(textOf(item)?.trim() ?? '')?.[1];
  return lists.flatMap(({ value }) =>
    listOf(value).flatMap((item) => textOf(objectOf(item).path) ?? firstWord(item) ?? []),
  );
}

const lacking = (needs: Record<string, unknown>) =>
  Object.keys(needs)
    .filter((need) => !needs[need])
    .join(' and ');

export const RULES: Record<string, Rule> = {
  sections_present: {
    severity: 'critical',
    suggestion: 'Fill in META_DOCUMENTATION and each of the ten sections.',
    find: ({ plan }) =>
      [
        { name: 'META_DOCUMENTATION', value: fieldAt(plan, 'META_DOCUMENTATION') },
        ...PLAN_SECTIONS.map((name) => ({ name, value: sectionOf(plan, name) })),
      ]
        .filter(({ value }) => isEmpty(value ?? null))
        .map(({ name, value }) => [name, `${name} is ${value === undefined ? 'missing' : 'empty'}`]),
  },
  tasks_present: {
    severity: 'critical',
    suggestion: 'List tasks, each with an id and a description, in section 5 or in the phases of section 6.',
    find: ({ tasks }) => (tasks.length > 0 ? [] : [[PHASES, 'The plan has no task']]),
  },
  task_ids_unique: {
    severity: 'critical',
    suggestion: 'Give each task an id of its own.',
    find: ({ tasks }) =>
      tasks.flatMap(({ id, mentions }): Finding[] => {
        const twice = [...groupBy(mentions, ({ section }) => section)].find(([, { length }]) => length > 1);
        return twice ? [[twice[0], `${twice[1].length} tasks have the id ${id}`]] : [];
      }),
  },
  dependencies_valid: {
    severity: 'critical',
    suggestion: 'In depends_on and in phases, name only tasks that the plan defines.',
    find: unknownIds,
  },
  no_circular_dependencies: {
    severity: 'critical',
    suggestion: 'Order the tasks so that none waits for itself, directly or through others.',
    find: ({ tasks }) =>
      cyclesOf(new Map(tasks.map(({ id, dependsOn }) => [id, dependsOn]))).map((ids) => [
        PHASES,
        ids.length > 1 ? `Tasks ${ids.join(', ')} depend on one another` : `Task ${ids[0]} depends on itself`,
      ]),
  },
  workorder_consistent: {
    severity: 'critical',
    suggestion: "Set each task's workorder_id to the id of the workorder in section 5.",
    find: about(TASKS, (section, { tasks }) => {
      const expected = idOf(fieldAt(section, 'workorder', 'id'));
      return tasks.flatMap(({ id, mentions }) => {
        const other = mentions.map(({ fields }) => idOf(fields.workorder_id)).find((own) => own && own !== expected);
        return expected && other ? [`Task ${id} belongs to ${quote(other)}, not ${quote(expected)}`] : [];
      });
    }),
  },
  workorder_valid: {
    severity: 'major',
    suggestion: 'Give the workorder a name, a feature_dir and an id such as WO-FEATURE-NAME-001.',
    find: about(TASKS, (section) => {
      const { workorder = null } = objectOf(section);
      const { id, name, feature_dir } = objectOf(workorder);
      const lacks = lacking({
        'a valid id': /^WO-[A-Z0-9_-]+-\d{3}$/.test(textOf(id) ?? ''),
        'a name': textOf(name),
        'a feature_dir': textOf(feature_dir),
      });
      return workorder !== null && lacks ? [`The workorder lacks ${lacks}`] : [];
    }),
  },
  no_placeholder_text: {
    severity: 'major',
    suggestion: 'Put the decision in place of each TODO, TBD or other placeholder.',
    find: wording('Placeholder', (prose) => PLACEHOLDERS.some((pattern) => pattern.test(prose))),
  },
  no_ambiguous_phrases: {
    severity: 'major',
    suggestion:
      'Say what will be done, without might, could, maybe, possibly, perhaps or unclear. Doubts go in section 2.',
    find: wording('Undecided', (prose, section) => section !== '2_risk_assessment' && HEDGES.test(prose)),
  },
  no_questions: {
    severity: 'major',
    suggestion: 'Ask the user any open question, and write down the answer.',
    find: wording('Open question', (prose) => prose.trimEnd().endsWith('?')),
  },
  success_criteria_measurable: {
    severity: 'major',
    suggestion: 'Give three success criteria or more a number that can be checked.',
    find: about('8_success_criteria', (section) => {
      const { length } = [...nested(section)].filter(({ value }) => typeof value !== 'object' && /\d/.test(`${value}`));
      return length < 3 ? [`Success criteria with a number: ${length} of the 3 needed`] : [];
    }),
  },
  edge_cases_comprehensive: {
    severity: 'major',
    suggestion: 'List five edge cases or more under edge_cases in section 7.',
    find: about('7_testing_strategy', (section) => {
      const count = edgeCaseCount(section);
      return count < 5 ? [`Edge cases: ${count} of the 5 needed`] : [];
    }),
  },
  tasks_described: {
    severity: 'major',
    suggestion: 'Give each task a description that says what to do.',
    find: describedIn(0, 2),
  },
  tasks_detailed: {
    severity: 'minor',
    suggestion: 'Describe each task in ten words or more: the file, the change and the outcome.',
    find: describedIn(3, 9),
  },
  phases_rated: {
    severity: 'minor',
    suggestion: 'Give each phase a complexity (low, medium, high or very_high) and an effort_level from 1 to 5.',
    find: ({ phases }) =>
      phases.flatMap(({ name, fields }): Finding[] => {
        const lacks = lacking({
          'a valid complexity': /^(low|medium|high|very_high)$/i.test(textOf(fields.complexity) ?? ''),
          'a valid effort_level': [1, 2, 3, 4, 5].some((level) => level === fields.effort_level),
        });
        return lacks ? [[PHASES, `Phase ${name} lacks ${lacks}`]] : [];
      }),
  },
  files_exist: {
    severity: 'minor',
    suggestion: 'List only files that exist under files_to_modify, and new ones under files_to_create.',
    find: about('3_current_state_analysis', (section, { hasFile }) =>
      filesToModify(section)
        .filter((file) => !hasFile(file))
        .map((file) => `${quote(file)} is not in the project`),
    ),
  },
};
