import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { isObject } from '../../../shared/objects.ts';
import type { ToolCall } from '../../workflows/index.ts';

export interface ReportedToolCall extends Pick<ToolCallUpdate, 'title' | 'name' | 'rawInput' | '_meta'> {
  kind?: string | null;
  locations?: { path: string }[] | null;
  /** A diff has a `path`. */
  content?: { type: string; path?: string }[] | null;
}

const MAX_DESCRIPTION_CHARACTERS = 20_000;
const FILE_KEY = /(path|paths|file|files|filename|dir|directory)$|^(source|destination|dest|target|from|to)$/i;
/** A pattern that leads out of the folder that is searched. */
const ESCAPING_GLOB = /(^|[{,])[/~]|\.\.[\\/]/;
const MAX_INPUT_DEPTH = 8;

/**
 * Merges an update into a call. An update has only the changed fields, and a permission request may have only the id.
 */
export const mergeToolCall = (call: ReportedToolCall | undefined, update: ReportedToolCall): ReportedToolCall => ({
  title: update.title ?? call?.title,
  name: update.name ?? call?.name,
  kind: update.kind ?? call?.kind,
  rawInput: update.rawInput ?? call?.rawInput,
  locations: update.locations ?? call?.locations,
  content: update.content ?? call?.content,
  _meta: { ...call?._meta, ...update._meta },
});

/**
 * Finds the paths in a tool's input. Input that cannot be analysed yields '', which no rule allows, so the user is
 * asked.
 */
function findPathsInInput(value: unknown, key: string, isSearch: boolean, depth = 0): string[] {
  if (typeof value === 'string') {
    // Braces expand to several paths, so a path check cannot tell where such a pattern leads.
    if (isSearch && /^(pattern|glob|include)$/.test(key) && ESCAPING_GLOB.test(value))
      return value.includes('{') ? [''] : [value];
    return FILE_KEY.test(key) ? [value] : [];
  }
  if (typeof value !== 'object' || value === null) return [];
  if (depth === MAX_INPUT_DEPTH) return [''];
  return Object.entries(value).flatMap(([childKey, item]) =>
    findPathsInInput(item, Array.isArray(value) ? key : childKey, isSearch, depth + 1),
  );
}

function listPaths({ kind, locations, content, rawInput }: ReportedToolCall): string[] {
  // A call that carries a command may do more than its kind and its files say.
  if (kind !== 'execute' && isObject(rawInput) && (rawInput.command ?? rawInput.cmd) !== undefined) return [];
  const inputPaths = findPathsInInput(rawInput, '', kind === 'search');
  const reportedPaths = [...(locations ?? []), ...(content ?? [])].map(({ path }) => path);
  return [...new Set([...reportedPaths, ...inputPaths].filter((file) => typeof file === 'string'))];
}

function extractCommand({ kind, rawInput }: ReportedToolCall): string | undefined {
  const input = isObject(rawInput) ? rawInput : { command: rawInput };
  const command = kind === 'fetch' ? input.url : kind === 'execute' ? (input.command ?? input.cmd) : undefined;
  const line = input.args === undefined ? command : command && [command, input.args];
  return Array.isArray(line) ? JSON.stringify(line) : typeof line === 'string' ? line : undefined;
}

/** Works out what a call would do from the standard fields. quirks.ts adds what is particular to an agent. */
export function parseToolCall(call: ReportedToolCall): ToolCall {
  const [kind, name, command] = [call.kind ?? undefined, call.name ?? undefined, extractCommand(call)];
  // A title is free text, so it is taken for the tool's name only if the call has no other kind or command.
  const canUseTitle = ['other', 'execute', undefined].includes(kind) && (command ?? call.title) === call.title;
  const [, server, tool] =
    /^mcp__([\w-]{1,200}?)__([\w.-]{1,200})$/.exec(name ?? ((canUseTitle && call.title) || '')) ?? [];
  return { kind, name, command, paths: listPaths(call), mcp: server && tool ? { server, tool } : undefined };
}

/** The title is the agent's own summary, so a person also sees what would really be run, sent or changed. */
export function describeToolCall(call: ReportedToolCall, fallback = 'a tool call that it did not describe'): string {
  const { title, rawInput } = call;
  const { command, ...rest } = isObject(rawInput) ? rawInput : { command: rawInput };
  const shown = new Set([title, ...Object.values(rest)]);
  const files =
    call.kind === 'execute'
      ? ''
      : listPaths(call)
          .filter((file) => !shown.has(file))
          .join('\n');
  const parts = [title, command, files, Object.keys(rest).length > 0 ? rest : undefined]
    .map((part) => (typeof part === 'string' ? part : part && JSON.stringify(part, null, 2)))
    .filter(Boolean);
  const text = [...new Set(parts)].join('\n\n') || fallback;
  const hiddenLength = text.length - MAX_DESCRIPTION_CHARACTERS;
  return hiddenLength > 0
    ? `${text.slice(0, MAX_DESCRIPTION_CHARACTERS)}\n\n[${hiddenLength} more characters are not shown]`
    : text;
}
