import { z } from 'zod';

/** All that settling needs to know of a handed-off action, as it stood at the hand-off. */
const handedActionSchema = z.object({
  id: z.string(),
  text: z.string(),
  /** The list it came from, as `contexts/@phone.md`. */
  list: z.string(),
  /** The context tag that `@waiting` replaced, or null if the line had none. */
  contextTag: z.string().nullable(),
  /** The state that a heading of that list gave it, if one did. */
  section: z.enum(['waiting', 'deferred', 'incubating']).optional(),
  project: z.object({ title: z.string(), filename: z.string() }).nullable(),
  /** The local date of the hand-off, which names the report wherever the laptop is when the run ends. */
  day: z.string(),
  completeOnSuccess: z.boolean(),
  /** The config that `$EXECUTION_SYSTEM_MCP_CONFIG` named, so that any process settles in the same vault. */
  vaultConfig: z.string().optional(),
});

export const runOriginSchema = z.object({
  /** `person`, `schedule`, `library`, or the name of an MCP client. */
  startedBy: z.string(),
  action: handedActionSchema.optional(),
});

export type HandedAction = z.infer<typeof handedActionSchema>;
export type RunOrigin = z.infer<typeof runOriginSchema>;

/** The config of the vault that a run belongs to, if that is not the default one. */
export const getVaultConfig = ({ action }: RunOrigin): string | undefined => action?.vaultConfig;
