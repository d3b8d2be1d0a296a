// Whether a plan's sections, tasks and workorder are there and fit together.
import { groupBy, uniqueBy } from '../../../../../shared/collections.ts';
import { PLAN_SECTIONS } from '../../../../../shared/docs/plan.ts';
import { asArray, asObject, asText, getField } from '../../../data/untyped.ts';
import { asId, getSection, listDependsOn, PHASES_SECTION, TASKS_SECTION } from '../format/tasks.ts';
import { findCycles } from './find-cycles.ts';
import {
  checkSection,
  listMissing,
  MAX_ISSUES,
  type ParsedPlan,
  type PlanFinding,
  type PlanRule,
  quote,
  shorten,
} from './rule.ts';

const isEmpty = (value: unknown) =>
  typeof value === 'string' ? !value.trim() : typeof value === 'object' && Object.keys(value ?? {}).length === 0;

function findUnknownIds({ tasks, phases }: ParsedPlan): PlanFinding[] {
  const ids = new Set(tasks.map(({ id }) => id));
  const phaseIds = new Set(phases.flatMap(({ key, name }) => [key, name]));
  const references = [
    ...tasks.flatMap((task) => task.dependsOn.map((id) => ({ id, section: task.section, by: task.id, isTask: true }))),
    ...phases.flatMap(({ name, fields }) => {
      const bareIds = asArray(fields.tasks).flatMap((item) => asId(item)?.match(/^[^\s:]+$/) ?? []);
      const needed = listDependsOn(fields).filter((id) => !phaseIds.has(id));
      return [...bareIds, ...needed].map((id) => ({ id, section: PHASES_SECTION, by: name, isTask: false }));
    }),
  ];
  return uniqueBy(references, ({ id }) => id)
    .filter(({ id }) => !ids.has(id))
    .slice(0, MAX_ISSUES.critical)
    .map(({ id, section, by, isTask }) => [
      section,
      `${isTask ? `Task ${shorten(by)} depends on` : `Phase ${shorten(by)} names`} ${quote(id)}, which is no task`,
    ]);
}

export const STRUCTURE_RULES: Record<string, PlanRule> = {
  sections_present: {
    severity: 'critical',
    suggestion: 'Fill in META_DOCUMENTATION and each of the ten sections.',
    find: ({ plan }) =>
      [
        { name: 'META_DOCUMENTATION', value: getField(plan, 'META_DOCUMENTATION') },
        ...PLAN_SECTIONS.map((name) => ({ name, value: getSection(plan, name) })),
      ]
        .filter(({ value }) => isEmpty(value ?? null))
        .map(({ name, value }) => [name, `${name} is ${value === undefined ? 'missing' : 'empty'}`]),
  },
  tasks_present: {
    severity: 'critical',
    suggestion: 'List tasks, each with an id and a description, in section 5 or in the phases of section 6.',
    find: ({ tasks }) => (tasks.length > 0 ? [] : [[PHASES_SECTION, 'The plan has no task']]),
  },
  task_ids_unique: {
    severity: 'critical',
    suggestion: 'Give each task an id of its own.',
    find: ({ tasks }) =>
      tasks.flatMap(({ id, mentions }): PlanFinding[] => {
        const duplicate = [...groupBy(mentions, ({ section }) => section)].find(([, { length }]) => length > 1);
        return duplicate ? [[duplicate[0], `${duplicate[1].length} tasks have the id ${id}`]] : [];
      }),
  },
  dependencies_valid: {
    severity: 'critical',
    suggestion: 'In depends_on and in phases, name only tasks that the plan defines.',
    find: findUnknownIds,
  },
  no_circular_dependencies: {
    severity: 'critical',
    suggestion: 'Order the tasks so that none waits for itself, directly or through others.',
    find: ({ tasks }) =>
      findCycles(new Map(tasks.map(({ id, dependsOn }) => [id, dependsOn]))).map((ids) => [
        PHASES_SECTION,
        ids.length > 1 ? `Tasks ${ids.join(', ')} depend on one another` : `Task ${ids[0]} depends on itself`,
      ]),
  },
  workorder_consistent: {
    severity: 'critical',
    suggestion: "Set each task's workorder_id to the id of the workorder in section 5.",
    find: checkSection(TASKS_SECTION, (section, { tasks }) => {
      const expected = asId(getField(section, 'workorder', 'id'));
      return tasks.flatMap(({ id, mentions }) => {
        const other = mentions
          .map(({ fields }) => asId(fields.workorder_id))
          .find((workorderId) => workorderId && workorderId !== expected);
        return expected && other ? [`Task ${id} belongs to ${quote(other)}, not ${quote(expected)}`] : [];
      });
    }),
  },
  workorder_valid: {
    severity: 'major',
    suggestion: 'Give the workorder a name, a feature_dir and an id such as WO-FEATURE-NAME-001.',
    find: checkSection(TASKS_SECTION, (section) => {
      const { workorder = null } = asObject(section);
      const { id, name, feature_dir } = asObject(workorder);
      const missing = listMissing({
        'a valid id': /^WO-[A-Z0-9_-]+-\d{3}$/.test(asText(id) ?? ''),
        'a name': asText(name),
        'a feature_dir': asText(feature_dir),
      });
      return workorder !== null && missing ? [`The workorder lacks ${missing}`] : [];
    }),
  },
};
