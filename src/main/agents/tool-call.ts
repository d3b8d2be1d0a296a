import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { isObject } from '../../shared/objects.ts';

export type KnownCall = Pick<ToolCallUpdate, 'title' | 'rawInput'>;

const LONGEST_DESCRIPTION = 20_000;

/** An update names only what has changed, and a request for permission may name nothing but the call's id. */
export const patched = (call: KnownCall | undefined, { title, rawInput }: KnownCall): KnownCall => ({
  title: title ?? call?.title,
  rawInput: rawInput ?? call?.rawInput,
});

/** The title is the agent's own summary, so a person also sees what would really be run or sent. */
export function describeCall({ title, rawInput }: KnownCall): string {
  const { command, ...rest } = isObject(rawInput) ? rawInput : { command: rawInput };
  const parts = [title, command, Object.keys(rest).length > 0 ? rest : undefined]
    .map((part) => (typeof part === 'string' ? part : part && JSON.stringify(part, null, 2)))
    .filter(Boolean);
  const text = [...new Set(parts)].join('\n\n') || 'a tool call that it did not describe';
  const hidden = text.length - LONGEST_DESCRIPTION;
  return hidden > 0 ? `${text.slice(0, LONGEST_DESCRIPTION)}\n\n[${hidden} more characters are not shown]` : text;
}
