// Whether a plan's sections, tasks and workorder are there and fit together.
import { groupBy, uniqueBy } from '../../../../shared/collections.ts';
import { PLAN_SECTIONS } from '../../../../shared/docs/plan.ts';
import { fieldAt, listOf, objectOf, textOf } from '../../loose.ts';
import { cyclesOf } from '../cycles.ts';
import { dependenciesIn, idOf, PHASES, sectionOf, TASKS } from '../plan.ts';
import { about, brief, type Finding, lacking, MOST_ISSUES, quote, type Rule, type Subject } from './rule.ts';

const isEmpty = (value: unknown) =>
  typeof value === 'string' ? !value.trim() : typeof value === 'object' && Object.keys(value ?? {}).length === 0;

function unknownIds({ tasks, phases }: Subject): Finding[] {
  const ids = new Set(tasks.map(({ id }) => id));
  const phaseIds = new Set(phases.flatMap(({ key, name }) => [key, name]));
  const references = [
    ...tasks.flatMap((task) => task.dependsOn.map((id) => ({ id, section: task.section, by: task.id, isTask: true }))),
    ...phases.flatMap(({ name, fields }) => {
      const bare = listOf(fields.tasks).flatMap((item) => idOf(item)?.match(/^[^\s:]+$/) ?? []);
      const needed = dependenciesIn(fields).filter((id) => !phaseIds.has(id));
      return [...bare, ...needed].map((id) => ({ id, section: PHASES, by: name, isTask: false }));
    }),
  ];
  return uniqueBy(references, ({ id }) => id)
    .filter(({ id }) => !ids.has(id))
    .slice(0, MOST_ISSUES.critical)
    .map(({ id, section, by, isTask }) => [
      section,
      `${isTask ? `Task ${brief(by)} depends on` : `Phase ${brief(by)} names`} ${quote(id)}, which is no task`,
    ]);
}

export const STRUCTURE_RULES: Record<string, Rule> = {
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
};
