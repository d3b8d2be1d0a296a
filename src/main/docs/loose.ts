// Reading data whose shape nobody promised: what is not of the kind asked for reads as empty.
import { isObject } from '../../shared/objects.ts';

export const objectOf = (value: unknown): Record<string, unknown> => (isObject(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value.trim() ? value : undefined;

export const textsOf = (value: unknown): string[] => [value].flat().flatMap((item) => textOf(item) ?? []);

export const fieldAt = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => objectOf(inner)[key], value);

export interface Nested {
  value: unknown;
  key?: string | number;
  /** The key of the object or list that holds it. */
  holderKey?: string | number;
}

/** What `pick` makes of a value and all that it holds, in order, however deep. What `enters` refuses is not opened. */
export function pickNested<Picked>(
  root: unknown,
  pick: (each: Nested) => Picked | undefined,
  enters: (each: Nested) => boolean = () => true,
): Picked[] {
  const found: Picked[] = [];
  const pending: Nested[] = [{ value: root }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const picked = pick(next);
    if (picked !== undefined) found.push(picked);
    const { value: holder, key: holderKey } = next;
    if (Array.isArray(holder) && enters(next))
      for (let key = holder.length - 1; key >= 0; key--) pending.push({ value: holder[key], key, holderKey });
    else if (isObject(holder) && enters(next))
      for (const key of Object.keys(holder).reverse()) pending.push({ value: holder[key], key, holderKey });
  }
  return found;
}
