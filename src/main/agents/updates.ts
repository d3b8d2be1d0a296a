// The updates that Tarmac reads. The SDK would print an error for each one of a kind that is newer than itself.
import { z } from 'zod';
import { isObject } from '../../shared/objects.ts';

/** A field that is not as expected counts as absent. */
const loosely = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const text = loosely(z.string());
const meta = loosely(z.record(z.string(), z.unknown()));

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
    locations: loosely(z.array(z.object({ path: z.string() }))),
    content: loosely(z.array(z.object({ type: z.string(), path: text, content: loosely(z.object({ text })) }))),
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

/** Most updates are thoughts, and a failed parse is slow, so the kind is looked at first. */
export const readUpdate = (sent: unknown) =>
  isObject(sent) && KINDS.has(sent.sessionUpdate) ? updateSchema.safeParse(sent).data : undefined;

const count = loosely(z.number().nonnegative());

/** All four real agents send `usage`, which the protocol's stable types lack. */
export const promptResponseSchema = z.object({
  stopReason: z.string(),
  usage: loosely(z.object({ totalTokens: count, inputTokens: count, outputTokens: count })),
});
