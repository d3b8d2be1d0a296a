import { z } from 'zod';

export const LIST_STATES = ['next', 'waiting', 'deferred', 'incubating'] as const;

export const optionalText = z.string().nullable();

export const actionSchema = z.object({
  /** Lasts until the line is edited or moved. */
  id: z.string(),
  text: z.string(),
  date: optionalText,
  /** Null only for an untagged line of the inbox or of `completed.md`. */
  context: optionalText,
  project: optionalText,
  due: optionalText,
  defer: optionalText,
  state: z.enum([...LIST_STATES, 'inbox', 'completed']),
  run: optionalText,
  rec: optionalText,
  /** As `contexts/@phone.md` or `@waiting.md`. */
  file_path: z.string(),
  line_number: z.number(),
  line: z.string(),
});

/** `completed` is null for a line that was ticked by hand and carries no date. */
export const completedActionSchema = actionSchema.extend({ completed: optionalText });

export type Action = z.infer<typeof actionSchema>;
