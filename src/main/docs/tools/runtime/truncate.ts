// Results go into a model's context, so their lists have a maximum length.
import type { FileWarning } from '../../../../shared/docs/facts.ts';
import { isObject } from '../../../../shared/objects.ts';

const MAX_LIST_LENGTH = 100;

/** A deep copy with every list cut to the maximum. A `truncated` field beside a cut list holds its full length. */
export function truncateLists<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.slice(0, MAX_LIST_LENGTH).map(truncateLists) as Value;
  if (!isObject(value)) return value;
  const fields = Object.entries(value);
  const lengths = fields.flatMap(([key, field]) =>
    Array.isArray(field) && field.length > MAX_LIST_LENGTH ? [[key, field.length]] : [],
  );
  return {
    ...Object.fromEntries(fields.map(([key, field]) => [key, truncateLists(field)])),
    ...(lengths.length > 0 && { truncated: Object.fromEntries(lengths) }),
  } as Value;
}

/** A line for each item, for the text of a result. */
export function formatTruncatedList<Item>(items: readonly Item[], formatItem: (item: Item) => string): string {
  const more = items.length > MAX_LIST_LENGTH ? [`… and ${items.length - MAX_LIST_LENGTH} more`] : [];
  return [...items.slice(0, MAX_LIST_LENGTH).map(formatItem), ...more].join('\n');
}

/** A paragraph for the text of a result, if there is anything to warn of. */
export const formatWarnings = (warnings: FileWarning[]): string[] =>
  warnings.length > 0
    ? [`Warnings:\n${formatTruncatedList(warnings, ({ file, problem }) => `- ${file} ${problem}`)}`]
    : [];
