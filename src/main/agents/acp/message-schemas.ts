// The updates that Tarmac reads. The SDK would print an error for each one of a kind that is newer than itself.
import { z } from 'zod';
import { isObject } from '../../../shared/objects.ts';

/** A field that is not as expected counts as absent. */
const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const text = lenient(z.string());
const meta = lenient(z.record(z.string(), z.unknown()));

const updateSchema = z.discriminatedUnion('sessionUpdate', [
  z.object({
    sessionUpdate: z.literal('agent_message_chunk'),
    content: z.object({ type: z.literal('text'), text: z.string() }),
    messageId: text,
  }),
  z.object({
    sessionUpdate: z.enum(['tool_call', 'tool_call_update']),
    toolCallId: z.string(),
    status: text,
    title: text,
    name: text,
    kind: text,
    rawInput: z.unknown().optional(),
    locations: lenient(z.array(z.object({ path: z.string() }))),
    content: lenient(z.array(z.object({ type: z.string(), path: text, content: lenient(z.object({ text })) }))),
    _meta: meta,
  }),
  z.object({
    sessionUpdate: z.literal('usage_update'),
    cost: z.object({ amount: z.number().nonnegative(), currency: z.string().regex(/^usd$/i) }),
  }),
  z.object({ sessionUpdate: z.literal('session_info_update'), _meta: meta }),
  z.object({ sessionUpdate: z.literal('notice'), title: z.string(), description: text }),
]);

const KINDS = new Set<unknown>(
  updateSchema.options.flatMap(({ shape: { sessionUpdate: kind } }) => ('options' in kind ? kind.options : kind.value)),
);

/** Checks the kind before parsing, because most updates are thoughts, which we ignore, and a failed parse is slow. */
export const parseUpdate = (rawUpdate: unknown) =>
  isObject(rawUpdate) && KINDS.has(rawUpdate.sessionUpdate) ? updateSchema.safeParse(rawUpdate).data : undefined;

const count = lenient(z.number().nonnegative());

/** All four real agents send `usage`, which the protocol's stable types lack. */
export const promptResponseSchema = z.object({
  stopReason: z.string(),
  usage: lenient(z.object({ totalTokens: count, inputTokens: count, outputTokens: count })),
});
