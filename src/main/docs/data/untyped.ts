// Accessors for parsed data of unknown shape. A value of the wrong type reads as empty, and never throws.
import { isObject } from '../../../shared/objects.ts';

export const asObject = (value: unknown): Record<string, unknown> => (isObject(value) ? value : {});

export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const asText = (value: unknown): string | undefined =>
  typeof value === 'string' && value.trim() ? value : undefined;

export const asTexts = (value: unknown): string[] => [value].flat().flatMap((item) => asText(item) ?? []);

export const getField = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => asObject(inner)[key], value);

export interface NestedValue {
  value: unknown;
  key?: string | number;
  /** The key of the object or list that holds it. */
  parentKey?: string | number;
}

/**
 * Walks `root` depth first, without recursion, and collects what `pick` returns. `shouldEnter` can skip a value's
 * children.
 */
export function collectNested<Picked>(
  root: unknown,
  pick: (entry: NestedValue) => Picked | undefined,
  shouldEnter: (entry: NestedValue) => boolean = () => true,
): Picked[] {
  const found: Picked[] = [];
  const pending: NestedValue[] = [{ value: root }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const picked = pick(next);
    if (picked !== undefined) found.push(picked);
    const { value: parent, key: parentKey } = next;
    if (Array.isArray(parent) && shouldEnter(next))
      for (let key = parent.length - 1; key >= 0; key--) pending.push({ value: parent[key], key, parentKey });
    else if (isObject(parent) && shouldEnter(next))
      for (const key of Object.keys(parent).reverse()) pending.push({ value: parent[key], key, parentKey });
  }
  return found;
}
