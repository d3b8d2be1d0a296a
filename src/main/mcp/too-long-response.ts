// The error response to a message that is over the size limit, and so was never parsed.
import { ErrorCode } from '@modelcontextprotocol/sdk/types.js';
import { MAX_MESSAGE_BYTES, MB } from '../../shared/limits.ts';

export const TOO_LONG_MESSAGE = `The message is over the limit of ${MAX_MESSAGE_BYTES / MB} MB, and was not carried out`;

// A request's own `id` stands before or after its `params`, with only plain members between it and the outer brace.
const SIMPLE_STRING = String.raw`"[^"\\\p{Cc}]*"`;
const MEMBER = String.raw`\s*${SIMPLE_STRING}\s*:\s*${SIMPLE_STRING}\s*`;
const ID = String.raw`\s*"id"\s*:\s*(0|-?[1-9]\d*|${SIMPLE_STRING})\s*`;
const ID_AT_START = new RegExp(String.raw`^\s*\{(?:${MEMBER},)*${ID},`, 'u');
const ID_AT_END = new RegExp(String.raw`,${ID}(?:,${MEMBER})*\}\s*$`, 'u');

/** Looks for the request's id at both ends of the message, so that the client can tell which call has failed. */
export function formatTooLongResponse(start: string, end = ''): string {
  const id = JSON.parse(ID_AT_START.exec(start)?.[1] ?? ID_AT_END.exec(end)?.[1] ?? 'null');
  return `${JSON.stringify({ jsonrpc: '2.0', id, error: { code: ErrorCode.InvalidRequest, message: TOO_LONG_MESSAGE } })}\n`;
}
