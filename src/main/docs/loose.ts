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
  parent?: Nested;
}

/** A value and all that it holds, in the order of its text, however deep. What `enters` refuses is not opened. */
export function* nested(root: unknown, enters: (each: Nested) => boolean = () => true): Generator<Nested> {
  const pending: Nested[] = [{ value: root }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next;
    if (typeof next.value !== 'object' || next.value === null || !enters(next)) continue;
    const entries = Array.isArray(next.value) ? [...next.value.entries()] : Object.entries(next.value);
    for (const [key, value] of entries.reverse()) pending.push({ value, key, parent: next });
  }
}
