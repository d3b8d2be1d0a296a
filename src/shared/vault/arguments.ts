// The kinds of argument that the vault's tools and steps take.
import { z } from 'zod';
import { isDay } from '../days.ts';
import { MAX_ARGUMENT_ITEMS, MAX_NAME_CHARS, MAX_TEXT_CHARS } from './limits.ts';

const upTo = (limit: number) =>
  z.string().max(limit, { error: `is over the limit of ${limit} characters`, abort: true });
const notBlank = (schema: z.ZodString) => schema.refine((value) => value.trim() !== '', 'must not be blank');

export const text = notBlank(upTo(MAX_TEXT_CHARS));
export const name = notBlank(upTo(MAX_NAME_CHARS));
/** Models send "" for an argument that they mean to leave out, so here it counts as absent. */
export const optionalName = upTo(MAX_NAME_CHARS).optional();

export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.array(item).max(MAX_ARGUMENT_ITEMS, `is over the limit of ${MAX_ARGUMENT_ITEMS} entries`);

export const day = upTo(MAX_NAME_CHARS)
  .refine(isDay, {
    error: ({ input }) =>
      /^\d{4}-\d\d-\d\d$/.test(String(input))
        ? `Invalid date values in '${input}'. Must be a valid calendar date`
        : `Invalid date format '${input}'. Must be YYYY-MM-DD`,
    params: { hasCompleteMessage: true },
  })
  .meta({ format: 'date' });

export const actionId = name.describe('The `id` of an action, as last listed');
export const projectTitle = name.describe("The project's exact title, or its filename without .md");
export const areaFilter = optionalName.describe('Only this area, by a name from list_areas');
export const projectFilter = optionalName.describe("Only actions tagged with this project's filename");
