// Schemas for the values of kinds. They are functions because every command loads the descriptors, and few parse YAML.
import { z } from 'zod';

export const hasText = (value: string | undefined): value is string => Boolean(value?.trim());

export const text = () => z.string().regex(/\S/, 'must not be blank');

export const isValidCommandName = (name: string): boolean => name !== '' && !/[/\\\0]|\.\.|^\./.test(name);

export const commandName = () =>
  z.string().refine((name) => !hasText(name) || isValidCommandName(name.trim()), {
    error: "must be a name, with no '/', '\\' or '..' and no leading '.'",
  });

export const repetitionSchema = () =>
  z
    .object({
      max_iterations: z.int().positive(),
      until: text().optional().describe('A signal in the answer that ends the loop'),
      until_bash: text().optional().describe('Bash whose exit code 0 ends the loop'),
      fresh_context: z.boolean().optional().describe('A new session for each iteration'),
      interactive: z.boolean().optional().describe('Pause for a person between iterations'),
      gate_message: text().optional(),
      signal_completes: z.boolean().optional().describe('Do not pause after a first iteration that ends the loop'),
    })
    .refine((loop) => !loop.interactive || loop.gate_message, 'needs a gate_message, since it is interactive');

export const loopSchema = () =>
  repetitionSchema()
    .safeExtend({
      prompt: z.string().optional().describe('Sent in each iteration'),
      command: commandName().optional().describe('A command file, in place of `prompt`'),
      until_field: text().optional().describe('A required boolean of the output_format that ends the loop when true'),
    })
    .refine((loop) => hasText(loop.prompt) !== hasText(loop.command), 'needs exactly one of prompt and command')
    .refine(
      (loop) => loop.until ?? loop.until_bash ?? loop.until_field,
      'needs until, until_bash or until_field, or it could never end',
    );

const decisionSchema = () =>
  z.object({
    id: z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'must be kebab-case'),
    label: z.string().optional(),
  });

export const approvalConfigSchema = () =>
  z
    .object({
      message: text(),
      capture_response: z.boolean().optional().describe('Make the comment the output'),
      on_reject: z.object({ prompt: text(), max_attempts: z.int().min(1).max(10).optional() }).optional(),
      decisions: z
        .array(decisionSchema())
        .refine((decisions) => decisions.some(({ id }) => id === 'approve'), 'must include approve')
        .refine(
          (decisions) => new Set(decisions.map(({ id }) => id)).size === decisions.length,
          'must not repeat an id',
        )
        .optional(),
    })
    .refine(({ decisions, on_reject }) => !(decisions && on_reject), 'cannot have both decisions and on_reject');

/** What a `loop` and a `loop_group` have in common. */
export type Repetition = z.infer<ReturnType<typeof repetitionSchema>>;
export type LoopNodeConfig = z.infer<ReturnType<typeof loopSchema>>;
