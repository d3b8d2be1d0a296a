import { z } from 'zod';
import type { YamlPath } from './yaml.ts';

/** The paths of the keys in `value` that `schema` would drop. */
export function* findUnknownKeys(schema: z.core.$ZodType, value: unknown, path: YamlPath = []): Generator<YamlPath> {
  if (typeof value !== 'object' || value === null) return;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodLazy) {
    yield* findUnknownKeys(schema.unwrap(), value, path);
  } else if (schema instanceof z.ZodArray && Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* findUnknownKeys(schema.element, item, [...path, index]);
  } else if (schema instanceof z.ZodRecord) {
    for (const [key, item] of Object.entries(value)) yield* findUnknownKeys(schema.valueType, item, [...path, key]);
  } else if (schema instanceof z.ZodObject && !Array.isArray(value)) {
    for (const [key, item] of Object.entries(value)) {
      if (Object.hasOwn(schema.shape, key)) yield* findUnknownKeys(schema.shape[key], item, [...path, key]);
      else yield [...path, key];
    }
  }
}
