// Real plans vary in shape, so this finds the tasks and phases in any JSON and never throws.
import { groupBy } from '../../../../../shared/collections.ts';
import type { PlanSection } from '../../../../../shared/docs/plan.ts';
import { isObject } from '../../../../../shared/objects.ts';
import {
  asArray,
  asObject,
  asText,
  asTexts,
  collectNested,
  getField,
  type NestedValue,
} from '../../../data/untyped.ts';

export const TASKS_SECTION = '5_task_id_system';
export const PHASES_SECTION = '6_implementation_phases';

/** One appearance of a task. */
interface TaskMention {
  id: string;
  description: string;
  section: PlanSection;
  fields: Record<string, unknown>;
}

export interface PlanTask {
  id: string;
  description: string;
  finished: boolean;
  dependsOn: string[];
  /** The section that holds its description. */
  section: PlanSection;
  mentions: TaskMention[];
}

export interface PlanPhase {
  name: string;
  /** Its key in the section, if it is not in a list. */
  key?: string;
  fields: Record<string, unknown>;
}

export const getSection = (plan: unknown, name: PlanSection): unknown =>
  getField(plan, 'UNIVERSAL_PLANNING_STRUCTURE', name) ?? undefined;

export const asId = (value: unknown): string | undefined =>
  typeof value === 'number' ? String(value) : asText(value)?.trim();

export const listDependsOn = ({ depends_on }: Record<string, unknown>): string[] =>
  asArray(depends_on).flatMap((item) => asId(asObject(item).id ?? item) ?? []);

const isOutsideDependsOn = ({ key }: NestedValue) => key !== 'depends_on';

function findMentions(plan: unknown, section: PlanSection): TaskMention[] {
  function parseMention({ key, value }: NestedValue): TaskMention | undefined {
    if (typeof key !== 'number') return undefined;
    const inlineTask = typeof value === 'string' && /^\s*([A-Z][A-Z\d]*-\d+):(.*)/s.exec(value);
    const fields = inlineTask ? { id: inlineTask[1], description: inlineTask[2] } : asObject(value);
    const id = asId(fields.id);
    if (!id || fields.tasks !== undefined) return undefined;
    return { id, description: asText(fields.description)?.trim() ?? '', section, fields };
  }
  return collectNested(getSection(plan, section), parseMention, isOutsideDependsOn);
}

const isFinished = ({ status }: Record<string, unknown>) => /^(done|completed?)$/i.test(asText(status)?.trim() ?? '');

/** The words of the checklist's finished items, among which are the ids that they name. */
function listTickedWords(plan: unknown): Set<string> {
  const ticked = collectNested(getSection(plan, '9_implementation_checklist'), ({ value }) => {
    if (isObject(value))
      return isFinished(value) ? [asId(value.id) ?? [], asTexts(Object.values(value))].flat() : undefined;
    return typeof value === 'string' && /^\s*(\[x\]|☑)/i.test(value) ? [value] : undefined;
  }).flat();
  return new Set(ticked.flatMap((text) => text.match(/[\p{L}\p{N}]{1,200}(?:[-_.][\p{L}\p{N}]{1,200}){0,50}/gu) ?? []));
}

/** In order of first appearance. */
export function listTasks(plan: unknown): PlanTask[] {
  const ticked = listTickedWords(plan);
  const all = [...findMentions(plan, TASKS_SECTION), ...findMentions(plan, PHASES_SECTION)];
  return [...groupBy(all, ({ id }) => id)].map(([id, mentions]) => {
    const mostDetailed = mentions.reduce((a, b) => (a.description.length > b.description.length ? a : b));
    return {
      id,
      description: mostDetailed.description,
      finished: ticked.has(id) || mentions.some(({ fields }) => isFinished(fields)),
      dependsOn: [...new Set(mentions.flatMap(({ fields }) => listDependsOn(fields)))],
      section: mostDetailed.section,
      mentions,
    };
  });
}

export function listPhases(plan: unknown): PlanPhase[] {
  return collectNested(getSection(plan, PHASES_SECTION), ({ key, value: fields }) => {
    if (!isObject(fields) || !Array.isArray(fields.tasks)) return undefined;
    const ownKey = typeof key === 'string' ? key : undefined;
    const name = ownKey ?? asId(fields.id ?? fields.title ?? fields.name) ?? `number ${Number(key ?? 0) + 1}`;
    return { name, key: ownKey, fields };
  });
}
