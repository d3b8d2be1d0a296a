// A node's log is plain text, parted by lines such as `§ tool 3: Read a.ts`. What comes before the first is stderr.
import { truncate } from '../format-text.ts';

const KINDS = ['start', 'agent', 'tool', 'result', 'note', 'stderr', 'stdout', 'exit'] as const;
const MARK = new RegExp(`\\n§ (${KINDS.join('|')})(?: (\\d+))?(?:: (.*))?\\n`, 'g');
const MAX_TITLE_CHARS = 500;

/** Stands for a node's id, to name the log of the repository's set-up. */
export const SETUP_LOG_ID = '(set-up)';

export interface LogPart {
  /** A `start` opens an attempt or a round. `stderr` is an agent's, and `output` is whatever bears no mark. */
  kind: (typeof KINDS)[number] | 'output';
  /** Ties a tool call's later parts to its first, within one turn. */
  call?: number;
  title?: string;
  text?: string;
}

/** So that no text can pass for a mark. `before` is the character that the text follows. */
export const escapeMarks = (text: string, before = '\n'): string => (before + text).replaceAll('\n§', '\n §').slice(1);

export const formatLogPart = ({ kind, call, title, text = '' }: LogPart): string =>
  `\n§ ${kind}${call ? ` ${call}` : ''}${title ? `: ${truncate(title, MAX_TITLE_CHARS)}` : ''}\n${escapeMarks(text)}`;

export function parseLog(log: string): (LogPart & { text: string })[] {
  const [text = '', ...fields] = log.split(MARK);
  const parts: (LogPart & { text: string })[] = [{ kind: 'output', text }];
  for (let at = 0; at < fields.length; at += 4) {
    const [kind, call, title, text = ''] = fields.slice(at, at + 4);
    parts.push({ kind: kind as LogPart['kind'], call: call ? Number(call) : undefined, title, text });
  }
  return parts;
}

/** What a failed process's error says after the name of its command. `ending` is the title of its log's `exit` part. */
export const describeProcessEnd = (ending: string): string => ` ended with ${ending}`;
