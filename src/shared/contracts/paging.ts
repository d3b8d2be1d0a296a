// How a listing is cut into pages: `limit` and `offset` go in, and `total` comes out.
import { z } from 'zod';

const limit = z.int().min(0).describe('Return at most this many');

export const pageInput = {
  limit: limit.optional(),
  offset: z.int().min(0).default(0).describe('Skip this many first'),
};

/** For a listing that is cut short unless more is asked for. */
export const pageInputUpTo = (defaultLimit: number) => ({ ...pageInput, limit: limit.default(defaultLimit) });

/** How many entries match, on all pages together. */
export const total = z.int();

export interface Page {
  limit?: number;
  offset?: number;
}

/** Returns the part of a list that falls on the page. Lists count as one, in the order in which they are given. */
export type Take = <Item>(items: readonly Item[]) => Item[];

/** The result that `build` makes of the entries that it takes, with their `total`. */
export function paged<Result extends object>(
  { limit = Number.POSITIVE_INFINITY, offset = 0 }: Page,
  build: (take: Take) => Result,
): Result & { total: number } {
  let seen = 0;
  const result = build((items) => {
    const start = offset - seen;
    seen += items.length;
    return items.slice(Math.max(0, start), Math.max(0, start + limit));
  });
  return { ...result, total: seen };
}

/** Cuts the list under `key` in each group, and leaves out the groups that have nothing on the page. */
export function takeFromGroups<Key extends string, Group extends Record<Key, unknown[]>>(
  groups: readonly Group[],
  key: Key,
  take: (items: Group[Key]) => Group[Key][number][],
): Group[] {
  return groups.map((group) => ({ ...group, [key]: take(group[key]) })).filter((group) => group[key].length > 0);
}

/** For a result in words: a line that says that there is more, or none. */
export function pageNote(shown: number, total: number): string[] {
  if (shown === total) return [];
  if (shown === 0) return [`None of the ${total} is on this page. Lower the offset, or raise the limit.`];
  return [`Showing ${shown} of ${total}. Use limit and offset for the rest.`];
}
