// What each step does to an action's line. The core writes the result, and the page shows it meanwhile.
import { TarmacError } from '../errors.ts';
import type { Action } from './action.ts';
import { ActionLine } from './line.ts';
import { findListTag, type LineContext, type ListRef, type SpecialState, tagForList } from './lists.ts';
import { successorDates } from './recurrence.ts';
import type { StepInput } from './step-inputs.ts';
import { nfc, toOneLine } from './text.ts';
import { expandShorthand } from './typed-line.ts';

/** A filename, given with or without the `+` of its tag. */
export const toFilename = (name: string): string => nfc(name.trim().replace(/^\+/, ''));

export function toActionText(text: string): string {
  const line = toOneLine(text);
  if (!line) throw new TarmacError('invalid_input', 'text: must not be blank');
  return line;
}

export function buildNewLine(step: Omit<StepInput<'add'>, 'context'>, list: ListRef, context: LineContext): ActionLine {
  return new ActionLine(`${step.action_date ?? context.today} ${toActionText(step.text)}`, context)
    .retag('context', null, tagForList(list))
    .retag('project', null, step.project?.trim() ? toFilename(step.project) : null)
    .setFields(step);
}

/** The line for what was typed, and the first list that it names and that `accepts` it. With none, it is for the inbox. */
export function buildCapturedLine<List extends ListRef>(
  typed: string,
  context: LineContext<List>,
  accepts: (list: List) => boolean = () => true,
): { line: ActionLine; list?: List } {
  const line = new ActionLine(`${context.today} ${expandShorthand(toActionText(typed), context.today)}`, context);
  for (const tag of new Set(line.parts.contexts)) {
    const list = context.findList(tag);
    if (list && accepts(list)) return { line: line.replaceTag('context', tag, list.context), list };
  }
  return { line };
}

const TASK_WORD = /(?<!\S)task:[\w-]+\/\S+/;

/** Without the word that ties it to a plan, the task would be added again. */
function keepTaskWord(text: string, oldText: string): string {
  const word = TASK_WORD.exec(oldText)?.[0];
  return word && !TASK_WORD.test(text) ? `${text} ${word}` : text;
}

/** `to` is the list that the step names, if it names one. */
export function buildUpdatedLine(
  body: string,
  step: StepInput<'update'>,
  { from, to }: { from: ListRef; to?: ListRef },
  context: LineContext,
): ActionLine {
  const line = new ActionLine(body, context);
  const before = line.parts;
  const trailing = new Set(line.trailingTags('project'));
  const oldProject = before.projects.find((tag) => trailing.has(tag) || context.isProject(tag)) ?? null;
  const oldContext = findListTag(before.contexts, from, context) ?? line.trailingTags('context')[0] ?? null;

  if (step.text !== undefined) line.setText(keepTaskWord(toActionText(step.text), before.text));
  if (step.project === null) line.replaceTag('project', oldProject ?? before.projects[0] ?? null, null);
  else if (step.project !== undefined) {
    const filename = toFilename(step.project);
    line.retag('project', oldProject, filename).makeFirstProject(filename);
  }
  for (const tag of before.projects) if (tag === step.leave_project) line.replaceTag('project', tag, null);
  line.setFields(step);
  if (to) line.retag('context', oldContext, tagForList(to));
  return line.set('date', step.date);
}

/** Turns the line into that of its successor. Undefined if the action does not repeat. */
export function toSuccessorLine(line: ActionLine, completedOn: string, today: string): ActionLine | undefined {
  const dates = successorDates(line.parts, completedOn);
  return dates && line.remove('run').remove('done').set('date', today).setFields(dates);
}

/** A list, or the part of a context's list that is under a state's heading. */
export type Destination<List extends ListRef = ListRef> = List & { section?: SpecialState };

/** Whether the action is there already, so that its line stays where it is. */
export const isInDestination = (list: ListRef, state: Action['state'], destination: Destination): boolean =>
  list.filePath === destination.filePath && state === (destination.section ?? destination.state);

/** Whether a run has the action, which then returns to a list that only the core remembers. */
export const isHandedOff = (run: string | null, list: ListRef): boolean => run !== null && list.state === 'waiting';
