// The fields of a node, apart from the one that names its kind.

import { z } from 'zod';
import { agentFieldsSchema } from './agent-fields.ts';
import { text } from './value-schemas.ts';

/** The longest wait that a timer can hold, about 24 days. */
export const MAX_DURATION_MS = 2 ** 31 - 1;

export const inputName = z
  .string()
  .regex(/^[A-Za-z_][\w-]*$/, 'must be letters, digits, _ and -, with no digit or - first');
const duration = z.number().positive().max(MAX_DURATION_MS);

export const retryConfigSchema = z.object({
  max_attempts: z.int().min(1).max(5).describe('Tries after the first'),
  delay_ms: z
    .number()
    .min(1000)
    .max(60_000)
    .optional()
    .describe('Before the first retry, then doubled; 3000 by default'),
  on_error: z.enum(['transient', 'all']).optional(),
});

const fanOutSchema = z.object({
  items: text().describe('A reference to a JSON array, such as $list.output'),
  as: inputName.optional().describe('The input that gets each item'),
  max_parallel: z.int().positive().optional().describe('5 by default'),
  join: z.enum(['all_done', 'all_success']).optional(),
});

/** Every kind has these. */
export const commonFieldsSchema = z.object({
  id: text()
    .max(200)
    .refine((id) => id !== 'INPUTS', 'INPUTS is reserved'),
  description: z.string().optional(),
  depends_on: z.array(z.string()).optional(),
  trigger_rule: z.enum(['all_success', 'one_success', 'none_failed_min_one_success', 'all_done']).optional(),
  when: z.string().optional().describe("A condition, such as $check.output == 'ok'"),
  retry: retryConfigSchema.optional(),
  always_run: z.boolean().optional().describe('Run again when the run is resumed, even if completed'),
  output_type: text().optional().describe('Also file the output under $ARTIFACTS_DIR/nodes, with this label'),
});

/** A kind has those of these that its descriptor lists. */
export const optionsSchema = z.object({
  with: z.record(inputName, z.json()).optional().describe('Inputs for a command, script, include or child run'),
  input: z.string().optional().describe("A child run's $ARGUMENTS"),
  isolation: z.enum(['inherit', 'worktree']).optional(),
  fan_out: fanOutSchema.optional(),
  args: z.record(z.string(), z.json()).optional().describe("A tool's arguments"),

  timeout: duration.optional().describe('For bash and script, in milliseconds; 120000 by default'),
  runtime: z.enum(['bun', 'uv']).optional(),
  deps: z.array(z.string().regex(/^[^-\s]/, 'must name a package')).optional(),

  ...agentFieldsSchema.shape,
  context: z
    .union([z.enum(['fresh', 'shared']), z.strictObject({ resume: text() })], 'must be fresh, shared or {resume: ID}')
    .optional(),
  output_format: z.record(z.string(), z.unknown()).optional().describe('A JSON Schema that the answer must match'),
  persist_session: z.boolean().optional(),
  idle_timeout: duration.optional().describe('Milliseconds that an agent may be silent; 30 minutes by default'),
});

export type CommonFields = z.infer<typeof commonFieldsSchema>;
export type NodeOptions = z.infer<typeof optionsSchema>;
export type RetryConfig = z.infer<typeof retryConfigSchema>;
