// The order and the length of the lists in results.
import { groupBy } from '../../shared/collections.ts';
import type { Place, Warning } from '../../shared/docs/facts.ts';
import { isObject } from '../../shared/objects.ts';

/** JavaScript's own order is by UTF-16 unit, which puts emoji before the end of the basic plane. */
export function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export const byPlace = (a: Place, b: Place): number => byCodePoint(a.file, b.file) || a.line - b.line;

export const byName = (a: { name: string }, b: { name: string }): number => byCodePoint(a.name, b.name);

export const sortedSet = (texts: Iterable<string>): string[] => [...new Set(texts)].sort(byCodePoint);

/** How often each text occurs, the commonest first. */
export const tally = (texts: Iterable<string>): [text: string, count: number][] =>
  [...groupBy(texts, (text) => text)]
    .map(([text, { length }]): [string, number] => [text, length])
    .sort(([a, many], [b, more]) => more - many || byCodePoint(a, b));

const LONGEST_LIST = 100;

/** A copy that a model can take in: each list is cut, and `truncated` beside it gives its full length. */
export function capped<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.slice(0, LONGEST_LIST).map(capped) as Value;
  if (!isObject(value)) return value;
  const fields = Object.entries(value);
  const lengths = fields.flatMap(([key, field]) =>
    Array.isArray(field) && field.length > LONGEST_LIST ? [[key, field.length]] : [],
  );
  return {
    ...Object.fromEntries(fields.map(([key, field]) => [key, capped(field)])),
    ...(lengths.length > 0 && { truncated: Object.fromEntries(lengths) }),
  } as Value;
}

/** A line for each item, for the text of a result. */
export function cappedLines<Item>(items: readonly Item[], lineOf: (item: Item) => string): string {
  const more = items.length > LONGEST_LIST ? [`… and ${items.length - LONGEST_LIST} more`] : [];
  return [...items.slice(0, LONGEST_LIST).map(lineOf), ...more].join('\n');
}

/** A paragraph for the text of a result, if there is anything to warn of. */
export const warningLines = (warnings: Warning[]): string[] =>
  warnings.length > 0 ? [`Warnings:\n${cappedLines(warnings, ({ file, problem }) => `- ${file} ${problem}`)}`] : [];
