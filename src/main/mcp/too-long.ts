// The answer to a message that is past the limit, and so was never parsed.
import { ErrorCode } from '@modelcontextprotocol/sdk/types.js';
import { MAX_MESSAGE_BYTES, MB } from '../../shared/limits.ts';

export const TOO_LONG = `The message is over the limit of ${MAX_MESSAGE_BYTES / MB} MB, and was not carried out`;

// A request's own `id` stands before or after its `params`, with only plain members between it and the outer brace.
const PLAIN = String.raw`"[^"\\\p{Cc}]*"`;
const MEMBER = String.raw`\s*${PLAIN}\s*:\s*${PLAIN}\s*`;
const ID = String.raw`\s*"id"\s*:\s*(0|-?[1-9]\d*|${PLAIN})\s*`;
const ID_AT_START = new RegExp(String.raw`^\s*\{(?:${MEMBER},)*${ID},`, 'u');
const ID_AT_END = new RegExp(String.raw`,${ID}(?:,${MEMBER})*\}\s*$`, 'u');

/** A line of JSON-RPC. Without its request's id, the client could not tell which of its calls has failed. */
export function tooLongAnswer(start: string, end = ''): string {
  const id = JSON.parse(ID_AT_START.exec(start)?.[1] ?? ID_AT_END.exec(end)?.[1] ?? 'null');
  return `${JSON.stringify({ jsonrpc: '2.0', id, error: { code: ErrorCode.InvalidRequest, message: TOO_LONG } })}\n`;
}
