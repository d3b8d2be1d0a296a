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
// Most tags, which spares a command the compiling of the patterns for all of Unicode.
const ASCII_TAG = /^[@+][a-z]/i;
const KEYED = /^(?:(due|defer):(\d{4}-\d\d-\d\d)|(rec):(\+?(?!0+\D)\d{1,4}[dwmy]))$/i;
// A run's id is a ULID, which leaves `npm run:build` as text.
const RUN = /^run:([0-9A-Z]{26})$/;
const MAY_HAVE_MEANING = /^[@+]|[:[]/;
const WIKI_LINK = /\[\[(?:(?!\[\[).){1,1000}?\]\]/g;

// Past so many words a line is no action but pasted data, and the rest of it counts as one word.
const MOST_WORDS = 10_000;
const FIRST_WORDS = new RegExp(String.raw`^\s*(?:\S+\s+){${MOST_WORDS}}(?=\S)`);

export const isTag = (word: string): boolean => TAG.test(word) && !/\s/.test(word);

function classify(gap: string, source: string, isProject: IsProject): Word {
  if (!MAY_HAVE_MEANING.test(source)) return { gap, source, kind: 'text', value: source };
  const word = (kind: WordKind, value: string): Word => ({ gap, source, kind, value });
  if (ASCII_TAG.test(source) || (/^[@+]/.test(source) && TAG.test(source))) {
    const tag = nfc(source);
    if (tag.startsWith('@')) return word('context', tag);
    if (ASCII_TAG.test(tag) || /\p{L}/u.test(tag) || isProject(tag.slice(1))) return word('project', tag.slice(1));
  }
  const [, dayKey, day, , interval] = KEYED.exec(source) ?? [];
  if (day && isDay(day)) return word(dayKey?.toLowerCase() === 'due' ? 'due' : 'defer', day);
  if (interval) return word('rec', interval.toLowerCase());
  const runId = RUN.exec(source)?.[1];
  return runId ? word('run', runId) : word('text', source.includes('[[') ? source.replace(/\s+/g, ' ') : source);
}

function emojiWord(gap: string, source: string): Word {
  const value = source.slice(-10);
  if (!isDay(value)) return { gap, source, kind: 'text', value: source.replace(/\s+/, ' ') };
  return { gap, source, value, kind: source.startsWith('🛫') ? 'defer' : source.startsWith('✅') ? 'done' : 'due' };
}

/** Joining the words and then `end` gives `body` back. */
export function readWords(body: string, isProject: IsProject): { words: Word[]; end: string } {
  const words: Word[] = [];
  const read = FIRST_WORDS.exec(body.length > MOST_WORDS ? body : '')?.[0] ?? body;
  // Links are blanked out while the words are found, so that each is one word whatever its note is called.
  const masked = read.includes('[[') ? read.replace(WIKI_LINK, (link) => '_'.repeat(link.length)) : read;
  let position = 0;
  let isEmoji = true;
  for (const piece of masked.split(EMOJI_DATE)) {
    isEmoji = !isEmoji;
    for (const found of isEmoji ? [piece] : (piece.match(/\S+/g) ?? [])) {
      const start = masked.indexOf(found, position);
      const gap = body.slice(position, start);
      position = start + found.length;
      const source = body.slice(start, position);
      if (isEmoji) words.push(emojiWord(gap, source));
      else if (words.length === 0 && isDay(source)) words.push({ gap, source, kind: 'date', value: source });
      else words.push(classify(gap, source, isProject));
    }
  }
  const rest = body.slice(read.length);
  if (!rest) return { words, end: body.slice(position) };
  words.push({ gap: read.slice(position), source: rest, kind: 'text', value: rest.trimEnd() });
  return { words, end: '' };
}

/** The meaning of the words. Of a repeated date, `rec:` or `run:`, the first counts. */
export interface Parts extends Record<'date' | 'due' | 'defer' | 'done' | 'rec' | 'run', string | null> {
  text: string;
  contexts: string[];
  projects: string[];
}

export function partsOf(words: readonly Word[]): Parts {
  const text: string[] = [];
  const parts: Parts = {
    text: '',
    contexts: [],
    projects: [],
    date: null,
    due: null,
    defer: null,
    done: null,
    rec: null,
    run: null,
  };
  for (const { kind, value } of words) {
    if (kind === 'text') text.push(value);
    else if (kind === 'context') parts.contexts.push(value);
    else if (kind === 'project') parts.projects.push(value);
    else parts[kind] ??= value;
  }
  parts.text = text.join(' ');
  return parts;
}

/** Printable Latin-1 that starts with a word, has no link, and is too short to reach the limit of words. */
const PLAIN_BODY = /^(?! )[ -Z\\-~\xa1-\xff]{1,2000}$/;
const MEANINGFUL_WORD = /(?<![^ ])(?:[@+][^ ]*|[^ :]*:[^ ]*)/g;

/** `partsOf` the words of `body`. Most lines are plain, and then only the few words that may mean something are read. */
export function readParts(body: string, isProject: IsProject): Parts {
  if (!PLAIN_BODY.test(body)) return partsOf(readWords(body, isProject).words);
  const date = body[10] === ' ' || body.length === 10 ? body.slice(0, 10) : '';
  const words: Word[] = isDay(date) ? [{ gap: '', source: date, kind: 'date', value: date }] : [];
  const text = body.slice(words.length * 10).replace(MEANINGFUL_WORD, (source) => {
    const word = classify(' ', source, isProject);
    if (word.kind === 'text') return source;
    words.push(word);
    return '';
  });
  const parts = partsOf(words);
  parts.text = text.replace(/ {2,}/g, ' ').trim();
  return parts;
}
