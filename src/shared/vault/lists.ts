// The files of actions, and how a name or a tag finds one.
import { z } from 'zod';
import { foldCase, nfc } from './text.ts';
import { type IsProject, isTag } from './words.ts';

/** Each has a list of its own, as `@waiting.md`, and a heading that gives it within a context's list. */
export const SPECIAL_STATES = ['waiting', 'deferred', 'incubating'] as const;
export const LIST_STATES = ['next', ...SPECIAL_STATES] as const;

export type SpecialState = (typeof SPECIAL_STATES)[number];

export const SPECIAL_LISTS: readonly string[] = SPECIAL_STATES.map((state) => `@${state}`);

export const actionStateSchema = z.enum([...LIST_STATES, 'inbox', 'completed']);

export const listRefSchema = z.object({
  /** As `contexts/@phone.md` or `@waiting.md`. */
  filePath: z.string(),
  /** Null for the inbox and `completed.md`. */
  context: z.string().nullable(),
  state: actionStateSchema,
});

/** A file of actions, whether or not it exists yet. */
export type ListRef = z.infer<typeof listRefSchema>;

/** All that reading or editing a line needs to know of its vault. */
export interface LineContext<List extends ListRef = ListRef> {
  today: string;
  isProject: IsProject;
  findList(name: string): List | undefined;
}

export const toContextName = (name: string): string => nfc(name.startsWith('@') ? name : `@${name}`);

/** The list for a context, given with or without its `@`. Another letter case serves if only one list fits. */
export function findListByName<List extends ListRef>(lists: readonly List[], name: string): List | undefined {
  const context = toContextName(name.trim());
  const inAnyCase = lists.filter((list) => foldCase(list.context ?? '') === foldCase(context));
  const exact = inAnyCase.filter((list) => list.context === context);
  return (
    exact.find(({ state }) => state !== 'next') ??
    exact.find(({ filePath }) => filePath.includes('/@')) ??
    exact[0] ??
    (inAnyCase.length === 1 ? inAnyCase[0] : undefined)
  );
}

/** The state that a heading of the list gives an action, if one does. */
export const findSection = (list: ListRef, state: ListRef['state']): SpecialState | undefined =>
  list.state === 'next' ? SPECIAL_STATES.find((special) => special === state) : undefined;

/** A name such as `@deep work` cannot be a tag, and needs none: an untagged line has its list's context. */
export const tagForList = ({ context }: ListRef): string | null => (context && isTag(context) ? context : null);

/** Of a line's `@` tags, the one that names its own list, or else any list. Another, such as `@maria`, may be a name. */
export function findListTag(tags: readonly string[], ownList: ListRef, { findList }: LineContext): string | null {
  return tags.find((tag) => tag === ownList.context) ?? [...new Set(tags)].find((tag) => findList(tag)) ?? null;
}
