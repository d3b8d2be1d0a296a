import { isDay } from '../../../shared/days.ts';
import { type FrontMatter, fieldNamed, renderFrontMatter } from './front-matter.ts';
import { type Splice, splitLines } from './lines.ts';
import { writeScalar } from './yaml-scalar.ts';

/** Null removes a key. */
export type FieldChanges = Record<string, string | null>;

/** The edits that make these changes and leave every other line alone. */
export function fieldSplices(frontMatter: FrontMatter, changes: FieldChanges): Splice[] {
  if (frontMatter.status !== 'present') {
    const setsAny = Object.values(changes).some((value) => value !== null);
    return setsAny ? [{ start: 0, count: 0, lines: splitLines(renderFrontMatter(changes)) }] : [];
  }
  return Object.entries(changes).flatMap(([key, value]): Splice[] => {
    if (value === null) {
      const repeats = frontMatter.fields.filter((field) => field.key.toLowerCase() === key);
      return repeats.map(({ start, count }) => ({ start, count, lines: [] }));
    }
    const field = fieldNamed(frontMatter, key);
    // `Completed: 40%` is a person's own key, and no spelling of the date.
    const isAnothers = field?.key !== key && Boolean(field?.value) && isDay(value) && !isDay(field?.value ?? '');
    if (!field || isAnothers)
      return [{ start: frontMatter.lineCount - 1, count: 0, lines: [`${key}: ${writeScalar(value)}`] }];
    if (field.value === value) return [];
    return [
      { start: field.start, count: field.count, lines: [`${field.label} ${writeScalar(value)}${field.comment}`] },
    ];
  });
}
