// A step's log, as the rows that are drawn.
import { parseLog } from '../../../shared/run/log.ts';

/** Lines of output are drawn in blocks, since a row for each would cost more than it saved. */
const BLOCK_LINES = 40;
const LINE_CHUNK = /.{1,4000}/gsu;
const MAX_PROSE_LENGTH = 30_000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours and cursor moves
const TERMINAL_CODE = /\x1b\[[\d;?]*[A-Za-z]/g;

interface LogPosition {
  step: string;
  /** Counted through the step's entries, from 1. A link names it. */
  line: number;
}

export type LogEntry = LogPosition &
  (
    | { kind: 'lines'; lines: string[] }
    | { kind: 'prose' | 'error'; text: string }
    | { kind: 'step' | 'start' | 'note' | 'exit' | 'child'; title: string }
    | { kind: 'tool' | 'stderr'; title: string; text: string; result?: string; failed?: boolean }
  );

type CollapsibleEntry = Extract<LogEntry, { kind: 'tool' | 'stderr' }>;

/** A progress bar rewrites its line after each carriage return. Only the last version is shown. */
const afterLastCarriageReturn = (line: string) => line.slice(line.lastIndexOf('\r') + 1);

function splitTerminalLines(text: string): string[] {
  const lines = text
    .replace(TERMINAL_CODE, '')
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
  return lines.flatMap((line) =>
    line.length > 4000 ? (line.match(LINE_CHUNK) ?? []) : afterLastCarriageReturn(line.trimEnd()),
  );
}

/** Rejoins an agent's text that its own stderr interrupted, and merges adjacent pieces of stderr. */
function joinInterruptedParts(log: string) {
  const parts: ReturnType<typeof parseLog> = [];
  for (const part of parseLog(log)) {
    const [before, last] = [parts.at(-2), parts.at(-1)];
    const resumed = part.kind === 'stderr' ? last : last?.kind === 'stderr' ? before : undefined;
    if (resumed?.kind === part.kind && (part.kind === 'stderr' || part.kind === 'agent')) resumed.text += part.text;
    else parts.push(part);
  }
  return parts;
}

/** If the log does not contain the step's result, `output` is shown after it. */
export function parseLogEntries(step: string, log: string, output = '', isProse = false): LogEntry[] {
  const entries: LogEntry[] = [];
  const calls = new Map<number | undefined, CollapsibleEntry>();
  let line = 1;
  const takePosition = (length = 1) => {
    line += length;
    return { step, line: line - length };
  };
  function addLines(text: string): void {
    const lines = text.trim() ? splitTerminalLines(text) : [];
    for (let at = 0; at < lines.length; at += BLOCK_LINES) {
      const block = lines.slice(at, at + BLOCK_LINES);
      entries.push({ kind: 'lines', lines: block, ...takePosition(block.length) });
    }
  }
  function addProse(text: string): void {
    if (text.length > MAX_PROSE_LENGTH) addLines(text);
    else if (text.trim()) entries.push({ kind: 'prose', text, ...takePosition() });
  }

  const parts = joinInterruptedParts(log);
  for (const { kind, call, title = '', text } of parts) {
    const known = calls.get(call);
    if (kind === 'agent') addProse(text);
    else if (kind === 'stderr')
      entries.push({ kind, title: 'Messages from the agent’s program', text, ...takePosition() });
    else if (kind === 'tool' && known) Object.assign(known, { title, text });
    else if (kind === 'tool') {
      const entry: CollapsibleEntry = { kind, title, text, ...takePosition() };
      calls.set(call, entry);
      entries.push(entry);
    } else if (kind === 'result') {
      if (known) Object.assign(known, { result: text, failed: title === 'failed' });
      calls.delete(call);
    } else {
      if (kind === 'start') calls.clear();
      // Of two starts with nothing between them, the second says more.
      if (kind === 'start' && entries.at(-1)?.kind === 'start') entries.pop();
      if (kind !== 'output' && kind !== 'stdout') entries.push({ kind, title, ...takePosition() });
      addLines(text);
    }
  }
  if (entries.at(-1)?.kind === 'start') entries.pop();
  if (!parts.some(({ kind }) => kind === 'agent' || kind === 'exit')) (isProse ? addProse : addLines)(output);
  return entries;
}

export interface LogMatch extends LogPosition {
  /** The index of its entry. */
  index: number;
}

/** Every line that holds the text, in whatever case. Folded parts count. */
export function searchLog(entries: readonly LogEntry[], text: string): LogMatch[] {
  const needle = text.toLowerCase();
  if (!needle) return [];
  return entries.flatMap((entry, index) => {
    const { title, text, result, lines } = entry as Partial<
      Pick<CollapsibleEntry, 'title' | 'text' | 'result'> & { lines: string[] }
    >;
    return (lines ?? [[title, text, result].join('\n')]).flatMap((content, offset) =>
      content.toLowerCase().includes(needle) ? { index, step: entry.step, line: entry.line + offset } : [],
    );
  });
}
