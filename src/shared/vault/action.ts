// An action as the tools and the page list it.
import { z } from 'zod';
import type { ListedFieldKey } from './fields.ts';
import { LISTED_FIELD_KEYS, mapFields } from './fields.ts';
import type { LineParts } from './line.ts';
import { actionStateSchema, type ListRef } from './lists.ts';
import { isAvailable } from './rules.ts';

export const optionalText = z.string().nullable();

export const actionSchema = z.object({
  /** Lasts until the line is edited or moved. */
  id: z.string(),
  text: z.string(),
  date: optionalText,
  /** Null only for an untagged line of the inbox or of `completed.md`. */
  context: optionalText,
  project: optionalText,
  ...mapFields(LISTED_FIELD_KEYS, () => optionalText),
  /** The list, or the heading, that it is under. */
  state: actionStateSchema,
  /** Whether it can be done today. */
  available: z.boolean(),
  /** As `contexts/@phone.md` or `@waiting.md`. */
  file_path: z.string(),
  line_number: z.number(),
  line: z.string(),
});

/** `completed` is null for a line that was ticked by hand and carries no date. */
export const completedActionSchema = actionSchema.extend({ completed: optionalText });

/** An action in the page's copy of the vault. Each further key is left out where it has nothing to say. */
export const mirroredActionSchema = actionSchema.extend({
  /** All of its project tags, if it has several. */
  projects: z.array(z.string()).optional(),
  /** The number of the last line of its notes, if they hold sub-tasks. */
  lastLineNumber: z.number().optional(),
  /** For the action that a run leaves so that its work is reviewed and merged. */
  branchToReview: z.string().optional(),
});

export type Action = z.infer<typeof actionSchema>;
export type MirroredAction = z.infer<typeof mirroredActionSchema>;

/** The `@` tag that names its list, or else its first. With none, it has the context of its list. */
export const getActionContext = ({ contexts }: LineParts, list: ListRef): string | null =>
  contexts.find((tag) => tag === list.context) ?? contexts[0] ?? list.context;

/** Where an action's line stands. */
export interface LineLocation extends Pick<Action, 'id' | 'state' | 'line'> {
  list: ListRef;
  lineNumber: number;
}

export function buildAction(
  parts: LineParts,
  { id, state, line, list, lineNumber }: LineLocation,
  today: string,
): Action {
  const action = {
    id,
    text: parts.text,
    date: parts.date,
    context: getActionContext(parts, list),
    project: parts.projects[0] ?? null,
    state,
    available: isAvailable({ state, defer: parts.defer }, today),
    file_path: list.filePath,
    line_number: lineNumber,
    line: line.trim(),
  } satisfies Omit<Action, ListedFieldKey> as Action;
  // Much quicker than spreading them in, and a listing has thousands of actions.
  for (const key of LISTED_FIELD_KEYS) action[key] = parts[key];
  return action;
}

const REVIEW_WORDS = 'Review and merge';
const BRANCH_TO_REVIEW = new RegExp(` ${REVIEW_WORDS} (\\S+)`);

export const reviewActionText = (branch: string): string => `${REVIEW_WORDS} ${branch}`;

/** From the line as it is written, since a branch's name may read as a tag, and a person may have added words. */
export const findBranchToReview = (line: string): string | undefined => BRANCH_TO_REVIEW.exec(line)?.[1];

export function buildMirroredAction(parts: LineParts, location: LineLocation, today: string): MirroredAction {
  const action: MirroredAction = buildAction(parts, location, today);
  const branch = findBranchToReview(location.line);
  if (branch) action.branchToReview = branch;
  if (parts.projects.length > 1) action.projects = parts.projects;
  return action;
}
