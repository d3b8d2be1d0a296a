// A step's log, as the rows that are drawn.
import { partsOfLog } from '../../../shared/run/log.ts';

/** Lines of output are drawn in blocks, since a row for each would cost more than it saved. */
const BLOCK_LINES = 40;
const LONGEST_LINE = /.{1,4000}/gsu;
const LONGEST_PROSE = 30_000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours and cursor moves
const TERMINAL_CODE = /\x1b\[[\d;?]*[A-Za-z]/g;

interface Place {
  step: string;
  /** Counted through the step's entries, from 1. A link names it. */
  line: number;
}

export type Entry = Place &
  (
    | { kind: 'lines'; lines: string[] }
    | { kind: 'prose' | 'error'; text: string }
    | { kind: 'step' | 'start' | 'note' | 'exit' | 'child'; title: string }
    | { kind: 'tool' | 'stderr'; title: string; text: string; result?: string; failed?: boolean }
  );

type Folded = Extract<Entry, { kind: 'tool' | 'stderr' }>;

/** A progress bar writes its line again and again, and the last time counts. */
const lastWritten = (line: string) => line.slice(line.lastIndexOf('\r') + 1);

function linesIn(text: string): string[] {
  const lines = text
    .replace(TERMINAL_CODE, '')
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
  return lines.flatMap((line) => (line.length > 4000 ? (line.match(LONGEST_LINE) ?? []) : lastWritten(line.trimEnd())));
}

/** Joins the words of an agent that its own stderr broke into, and the pieces of that stderr. */
function joinedParts(log: string) {
  const parts: ReturnType<typeof partsOfLog> = [];
  for (const part of partsOfLog(log)) {
    const [before, last] = [parts.at(-2), parts.at(-1)];
    const resumed = part.kind === 'stderr' ? last : last?.kind === 'stderr' ? before : undefined;
    if (resumed?.kind === part.kind && (part.kind === 'stderr' || part.kind === 'agent')) resumed.text += part.text;
    else parts.push(part);
  }
  return parts;
}

/** `output` stands in where the log holds nothing of what the step gave. */
export function entriesOf(step: string, log: string, output = '', isProse = false): Entry[] {
  const entries: Entry[] = [];
  const calls = new Map<number | undefined, Folded>();
  let line = 1;
  const place = (length = 1) => {
    line += length;
    return { step, line: line - length };
  };
  function addLines(text: string): void {
    const lines = text.trim() ? linesIn(text) : [];
    for (let at = 0; at < lines.length; at += BLOCK_LINES) {
      const block = lines.slice(at, at + BLOCK_LINES);
      entries.push({ kind: 'lines', lines: block, ...place(block.length) });
    }
  }
  function addProse(text: string): void {
    if (text.length > LONGEST_PROSE) addLines(text);
    else if (text.trim()) entries.push({ kind: 'prose', text, ...place() });
  }

  const parts = joinedParts(log);
  for (const { kind, call, title = '', text } of parts) {
    const known = calls.get(call);
    if (kind === 'agent') addProse(text);
    else if (kind === 'stderr') entries.push({ kind, title: 'Messages from the agent’s program', text, ...place() });
    else if (kind === 'tool' && known) Object.assign(known, { title, text });
    else if (kind === 'tool') {
      const entry: Folded = { kind, title, text, ...place() };
      calls.set(call, entry);
      entries.push(entry);
    } else if (kind === 'result') {
      if (known) Object.assign(known, { result: text, failed: title === 'failed' });
      calls.delete(call);
    } else {
      if (kind === 'start') calls.clear();
      // Of two starts with nothing between them, the second says more.
      if (kind === 'start' && entries.at(-1)?.kind === 'start') entries.pop();
      if (kind !== 'output' && kind !== 'stdout') entries.push({ kind, title, ...place() });
      addLines(text);
    }
  }
  if (entries.at(-1)?.kind === 'start') entries.pop();
  if (!parts.some(({ kind }) => kind === 'agent' || kind === 'exit')) (isProse ? addProse : addLines)(output);
  return entries;
}

export interface Match extends Place {
  /** Among the entries. */
  index: number;
}

/** Every line that holds the text, in whatever case. Folded parts count. */
export function search(entries: readonly Entry[], text: string): Match[] {
  const wanted = text.toLowerCase();
  if (!wanted) return [];
  return entries.flatMap((entry, index) => {
    const { title, text, result, lines } = entry as Partial<
      Pick<Folded, 'title' | 'text' | 'result'> & { lines: string[] }
    >;
    return (lines ?? [[title, text, result].join('\n')]).flatMap((one, offset) =>
      one.toLowerCase().includes(wanted) ? { index, step: entry.step, line: entry.line + offset } : [],
    );
  });
}
