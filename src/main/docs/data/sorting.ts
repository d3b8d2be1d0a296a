// Sort orders that are the same on every machine and in every locale.
import { groupBy } from '../../../shared/collections.ts';
import type { SourceLocation } from '../../../shared/docs/facts.ts';

/** JavaScript compares UTF-16 units, which sorts emoji before some characters that have lower code points. */
export function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export const byLocation = (a: SourceLocation, b: SourceLocation): number =>
  byCodePoint(a.file, b.file) || a.line - b.line;

export const byName = (a: { name: string }, b: { name: string }): number => byCodePoint(a.name, b.name);

export const uniqueSorted = (texts: Iterable<string>): string[] => [...new Set(texts)].sort(byCodePoint);

/** How often each text occurs, the commonest first. */
export const countOccurrences = (texts: Iterable<string>): [text: string, count: number][] =>
  [...groupBy(texts, (text) => text)]
    .map(([text, { length }]): [string, number] => [text, length])
    .sort(([a, countA], [b, countB]) => countB - countA || byCodePoint(a, b));
