// Plans in use vary, so this reads tasks and phases out of any JSON, and refuses none.
import { groupBy } from '../../../shared/collections.ts';
import type { PlanSection } from '../../../shared/docs/plan.ts';
import { isObject } from '../../../shared/objects.ts';
import { fieldAt, listOf, type Nested, objectOf, pickNested, textOf, textsOf } from '../loose.ts';

export const TASKS = '5_task_id_system';
export const PHASES = '6_implementation_phases';

/** One appearance of a task. */
interface Mention {
  id: string;
  description: string;
  section: PlanSection;
  fields: Record<string, unknown>;
}

export interface Task {
  id: string;
  description: string;
  finished: boolean;
  dependsOn: string[];
  /** Where its description stands. */
  section: PlanSection;
  mentions: Mention[];
}

export interface Phase {
  name: string;
  /** Its key in the section, if it is not in a list. */
  key?: string;
  fields: Record<string, unknown>;
}

export const sectionOf = (plan: unknown, name: PlanSection): unknown =>
  fieldAt(plan, 'UNIVERSAL_PLANNING_STRUCTURE', name) ?? undefined;

export const idOf = (value: unknown): string | undefined =>
  typeof value === 'number' ? String(value) : textOf(value)?.trim();

export const dependenciesIn = ({ depends_on }: Record<string, unknown>): string[] =>
  listOf(depends_on).flatMap((item) => idOf(objectOf(item).id ?? item) ?? []);

const isNoReference = ({ key }: Nested) => key !== 'depends_on';

function mentionsIn(plan: unknown, section: PlanSection): Mention[] {
  function mentionOf({ key, value }: Nested): Mention | undefined {
    if (typeof key !== 'number') return undefined;
    const written = typeof value === 'string' && /^\s*([A-Z][A-Z\d]*-\d+):(.*)/s.exec(value);
    const fields = written ? { id: written[1], description: written[2] } : objectOf(value);
    const id = idOf(fields.id);
    if (!id || fields.tasks !== undefined) return undefined;
    return { id, description: textOf(fields.description)?.trim() ?? '', section, fields };
  }
  return pickNested(sectionOf(plan, section), mentionOf, isNoReference);
}

const hasFinished = ({ status }: Record<string, unknown>) => /^(done|completed?)$/i.test(textOf(status)?.trim() ?? '');

/** The words of the checklist's finished items, among which are the ids that they name. */
function tickedWords(plan: unknown): Set<string> {
  const ticked = pickNested(sectionOf(plan, '9_implementation_checklist'), ({ value }) => {
    if (isObject(value))
      return hasFinished(value) ? [idOf(value.id) ?? [], textsOf(Object.values(value))].flat() : undefined;
    return typeof value === 'string' && /^\s*(\[x\]|☑)/i.test(value) ? [value] : undefined;
  }).flat();
  return new Set(ticked.flatMap((text) => text.match(/[\p{L}\p{N}]{1,200}(?:[-_.][\p{L}\p{N}]{1,200}){0,50}/gu) ?? []));
}

/** In order of first appearance. */
export function tasksOf(plan: unknown): Task[] {
  const ticked = tickedWords(plan);
  const all = [...mentionsIn(plan, TASKS), ...mentionsIn(plan, PHASES)];
  return [...groupBy(all, ({ id }) => id)].map(([id, mentions]) => {
    const fullest = mentions.reduce((a, b) => (a.description.length > b.description.length ? a : b));
    return {
      id,
      description: fullest.description,
      finished: ticked.has(id) || mentions.some(({ fields }) => hasFinished(fields)),
      dependsOn: [...new Set(mentions.flatMap(({ fields }) => dependenciesIn(fields)))],
      section: fullest.section,
      mentions,
    };
  });
}

export function phasesOf(plan: unknown): Phase[] {
  return pickNested(sectionOf(plan, PHASES), ({ key, value: fields }) => {
    if (!isObject(fields) || !Array.isArray(fields.tasks)) return undefined;
    const ownKey = typeof key === 'string' ? key : undefined;
    const name = ownKey ?? idOf(fields.id ?? fields.title ?? fields.name) ?? `number ${Number(key ?? 0) + 1}`;
    return { name, key: ownKey, fields };
  });
}
