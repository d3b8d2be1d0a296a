import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { isObject } from '../../shared/objects.ts';
import type { ToolCall } from '../workflows/index.ts';

export interface KnownCall extends Pick<ToolCallUpdate, 'title' | 'name' | 'rawInput' | '_meta'> {
  kind?: string | null;
  locations?: { path: string }[] | null;
  /** A diff has a `path`. */
  content?: { type: string; path?: string }[] | null;
}

const LONGEST_DESCRIPTION = 20_000;
const FILE_KEY = /(path|paths|file|files|filename|dir|directory)$|^(source|destination|dest|target|from|to)$/i;
/** A pattern that leads out of the folder that is searched. */
const OUTWARD_PATTERN = /(^|[{,])[/~]|\.\.[\\/]/;
const DEEPEST_INPUT = 8;

/** An update names only what has changed, and a request for permission may name nothing but the call's id. */
export const patched = (call: KnownCall | undefined, update: KnownCall): KnownCall => ({
  title: update.title ?? call?.title,
  name: update.name ?? call?.name,
  kind: update.kind ?? call?.kind,
  rawInput: update.rawInput ?? call?.rawInput,
  locations: update.locations ?? call?.locations,
  content: update.content ?? call?.content,
  _meta: { ...call?._meta, ...update._meta },
});

/** An empty path is nowhere, so input that cannot be seen through is put to a person. */
function filesIn(value: unknown, key: string, isSearch: boolean, depth = 0): string[] {
  if (typeof value === 'string') {
    // A brace would hide from a check of the path where a pattern leads.
    if (isSearch && /^(pattern|glob|include)$/.test(key) && OUTWARD_PATTERN.test(value))
      return value.includes('{') ? [''] : [value];
    return FILE_KEY.test(key) ? [value] : [];
  }
  if (typeof value !== 'object' || value === null) return [];
  if (depth === DEEPEST_INPUT) return [''];
  return Object.entries(value).flatMap(([own, item]) =>
    filesIn(item, Array.isArray(value) ? key : own, isSearch, depth + 1),
  );
}

function filesOf({ kind, locations, content, rawInput }: KnownCall): string[] {
  // A call that carries a command may do more than its kind and its files say.
  if (kind !== 'execute' && isObject(rawInput) && (rawInput.command ?? rawInput.cmd) !== undefined) return [];
  const inInput = filesIn(rawInput, '', kind === 'search');
  const named = [...(locations ?? []), ...(content ?? [])].map(({ path }) => path);
  return [...new Set([...named, ...inInput].filter((file) => typeof file === 'string'))];
}

function commandOf({ kind, rawInput }: KnownCall): string | undefined {
  const input = isObject(rawInput) ? rawInput : { command: rawInput };
  const command = kind === 'fetch' ? input.url : kind === 'execute' ? (input.command ?? input.cmd) : undefined;
  const line = input.args === undefined ? command : command && [command, input.args];
  return Array.isArray(line) ? JSON.stringify(line) : typeof line === 'string' ? line : undefined;
}

/** What a call would do. An agent's own ways of saying so are in its quirks. */
export function readCall(call: KnownCall): ToolCall {
  const [kind, name, command] = [call.kind ?? undefined, call.name ?? undefined, commandOf(call)];
  // A title is free text, so it counts as a name only where nothing says that the call is something else.
  const isBare = ['other', 'execute', undefined].includes(kind) && (command ?? call.title) === call.title;
  const [, server, tool] = /^mcp__([\w-]{1,200}?)__([\w.-]{1,200})$/.exec(name ?? ((isBare && call.title) || '')) ?? [];
  return { kind, name, command, paths: filesOf(call), mcp: server && tool ? { server, tool } : undefined };
}

/** The title is the agent's own summary, so a person also sees what would really be run, sent or changed. */
export function describeCall(call: KnownCall, otherwise = 'a tool call that it did not describe'): string {
  const { title, rawInput } = call;
  const { command, ...rest } = isObject(rawInput) ? rawInput : { command: rawInput };
  const shown = new Set([title, ...Object.values(rest)]);
  const files =
    call.kind === 'execute'
      ? ''
      : filesOf(call)
          .filter((file) => !shown.has(file))
          .join('\n');
  const parts = [title, command, files, Object.keys(rest).length > 0 ? rest : undefined]
    .map((part) => (typeof part === 'string' ? part : part && JSON.stringify(part, null, 2)))
    .filter(Boolean);
  const text = [...new Set(parts)].join('\n\n') || otherwise;
  const hidden = text.length - LONGEST_DESCRIPTION;
  return hidden > 0 ? `${text.slice(0, LONGEST_DESCRIPTION)}\n\n[${hidden} more characters are not shown]` : text;
}
