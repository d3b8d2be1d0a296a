// What follows an action's checkbox, cut into words that remember their own spacing.
import { isDay } from '../../../shared/days.ts';
import { nfc } from './text.ts';

export type WordKind = 'text' | 'date' | 'context' | 'project' | 'due' | 'defer' | 'done' | 'rec' | 'run';

export interface Word {
  /** The white space before it. */
  gap: string;
  source: string;
  kind: WordKind;
  value: string;
}

/** Tells whether a project has this filename. Asked only of a `+` word with no letter, such as `+44`. */
export type IsProject = (filename: string) => boolean;

const EMOJI_DATE = /((?:📅|📆|🗓|🛫|✅)\uFE0F?\s*\d{4}-\d\d-\d\d(?!\d))/;
const TAG = /^[@+][\p{L}\p{N}]/u;
const KEYED = /^(?:(due|defer):(\d{4}-\d\d-\d\d)|(rec):(\+?(?!0+\D)\d{1,4}[dwmy])|(run):([\w-]+))$/i;

export const isTag = (word: string): boolean => TAG.test(word) && !/\s/.test(word);

function classify(source: string, isProject: IsProject): [WordKind, string] {
  if (TAG.test(source)) {
    const tag = nfc(source);
    if (tag.startsWith('@')) return ['context', tag];
    if (/\p{L}/u.test(tag) || isProject(tag.slice(1))) return ['project', tag.slice(1)];
  }
  const [, dayKey, day, , interval, , runId] = KEYED.exec(source) ?? [];
  if (day && isDay(day)) return [dayKey?.toLowerCase() === 'due' ? 'due' : 'defer', day];
  if (interval) return ['rec', interval.toLowerCase()];
  return runId && source.startsWith('run:') ? ['run', runId] : ['text', source];
}

function emojiWord(gap: string, source: string): Word {
  const value = source.slice(-10);
  if (!isDay(value)) return { gap, source, kind: 'text', value: source.replace(/\s+/, ' ') };
  return { gap, source, value, kind: source.startsWith('🛫') ? 'defer' : source.startsWith('✅') ? 'done' : 'due' };
}

/** Joining the words and then `end` gives `body` back. */
export function readWords(body: string, isProject: IsProject): { words: Word[]; end: string } {
  const words: Word[] = [];
  let gap = '';
  for (const [index, piece] of body.split(EMOJI_DATE).entries()) {
    if (index % 2 === 1) {
      words.push(emojiWord(gap, piece));
      continue;
    }
    let position = 0;
    for (const source of piece.match(/\S+/g) ?? []) {
      const start = piece.indexOf(source, position);
      const [kind, value] =
        words.length === 0 && isDay(source) ? ['date' as const, source] : classify(source, isProject);
      words.push({ gap: piece.slice(position, start), source, kind, value });
      position = start + source.length;
    }
    gap = piece.slice(position);
  }
  return { words, end: gap };
}

/** The meaning of the words. Of a repeated date, `rec:` or `run:`, the first counts. */
export interface Parts extends Record<'date' | 'due' | 'defer' | 'done' | 'rec' | 'run', string | null> {
  text: string;
  contexts: string[];
  projects: string[];
}

const NO_VALUES = { date: null, due: null, defer: null, done: null, rec: null, run: null };

export function partsOf(words: readonly Word[]): Parts {
  const text: string[] = [];
  const parts: Parts = { text: '', contexts: [], projects: [], ...NO_VALUES };
  for (const { kind, value } of words) {
    if (kind === 'text') text.push(value);
    else if (kind === 'context') parts.contexts.push(value);
    else if (kind === 'project') parts.projects.push(value);
    else parts[kind] ??= value;
  }
  parts.text = text.join(' ');
  return parts;
}
