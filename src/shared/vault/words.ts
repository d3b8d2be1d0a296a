// Cuts what follows an action's checkbox into words, each with its meaning and its own spacing.
import { isDay } from '../days.ts';
import { FIELD_KEYS, type FieldKey, getField, type Spelling } from './fields.ts';
import { nfc } from './text.ts';

export type WordKind = 'text' | 'date' | 'context' | 'project' | FieldKey;

export interface Word {
  /** The white space before it. */
  gap: string;
  source: string;
  kind: WordKind;
  value: string;
  /** For a field. */
  spelling?: Spelling;
}

/** Tells whether a project has this filename. Asked only of a `+` word with no letter, such as `+44`. */
export type IsProject = (filename: string) => boolean;

const SPELLINGS = FIELD_KEYS.flatMap((kind) => getField(kind).spellings.map((spelling) => ({ kind, spelling })));

const BY_PREFIX = new Map(SPELLINGS.flatMap((row) => ('prefix' in row.spelling ? [[row.spelling.prefix, row]] : [])));

const BY_EMOJI = new Map(
  SPELLINGS.flatMap((row) => ('emoji' in row.spelling ? row.spelling.emoji.map((emoji) => [emoji, row] as const) : [])),
);

const BY_SYMBOL = new Map(
  SPELLINGS.flatMap((row) =>
    Object.entries('symbols' in row.spelling ? row.spelling.symbols : {}).flatMap(([value, symbols]) =>
      symbols.map((symbol) => [symbol, { ...row, value }] as const),
    ),
  ),
);

const anyOf = (texts: Iterable<string>) =>
  `(?:${[...texts].map((text) => text.replace(/[^\w\x80-\uffff]/g, '\\$&')).join('|') || '(?!)'})`;

const EMOJI_DATE = new RegExp(String.raw`(${anyOf(BY_EMOJI.keys())}\uFE0F?\s*\d{4}-\d\d-\d\d(?!\d))`);
const ANY_SYMBOL = new RegExp(anyOf(BY_SYMBOL.keys()));

/** The source of a pattern that matches whatever may stand right before the date of one of these fields. */
export function dateMarkPattern(keys: readonly FieldKey[]): string {
  const marks = (rows: Map<string, { kind: FieldKey }>) =>
    anyOf([...rows].flatMap(([mark, { kind }]) => (keys.includes(kind) ? mark : [])));
  return String.raw`(?:${marks(BY_PREFIX)}|${marks(BY_EMOJI)}\uFE0F?\s*)`;
}

const TAG = /^[@+][\p{L}\p{N}]/u;
// Most tags, which spares a command the compiling of the patterns for all of Unicode.
const ASCII_TAG = /^[@+][a-z]/i;
const MAY_HAVE_MEANING = /^[@+]|[:[]/;
const WIKI_LINK = /\[\[(?:(?!\[\[).){1,1000}?\]\]/g;

// Past so many words a line is no action but pasted data, and the rest of it counts as one word.
const MAX_WORDS = 10_000;
const FIRST_WORDS = new RegExp(String.raw`^\s*(?:\S+\s+){${MAX_WORDS}}(?=\S)`);

export const isTag = (word: string): boolean => TAG.test(word) && !/\s/.test(word);

export const hasSymbol = (body: string): boolean => ANY_SYMBOL.test(body);

/** Such as the `(A)` of todo.txt. */
export const isStartSymbol = ({ spelling }: Pick<Word, 'spelling'>): boolean =>
  spelling !== undefined && 'place' in spelling && spelling.place === 'start';

/** Such as the `⏫` of Obsidian Tasks. */
export const isEndSymbol = ({ spelling }: Pick<Word, 'spelling'>): boolean =>
  spelling !== undefined && 'place' in spelling && spelling.place === 'end';

/** Text that trails a sentence: `est:2h`, a block id, a link, a `#tag`, or the mark of another of Obsidian Tasks' fields. */
const TRAILING_TEXT = /^(\w+:\S|\^|\[\[|#\S|🔁|⏳|⌛|➕|❌|🆔|⛔|🏁|📅|🛫)/;

/** The end symbols after which the sentence goes on, as in `Replace the 🔽 icon`. They are words of it. */
export function findSymbolsInSentence(words: readonly Word[]): Word[] {
  const found: Word[] = [];
  let isProseNext = false;
  for (const word of words.toReversed()) {
    if (word.kind === 'text') isProseNext = !TRAILING_TEXT.test(word.source);
    else if (isProseNext && isEndSymbol(word)) found.push(word);
  }
  return found;
}

/** The field whose prefix the word begins with, and the rest of the word. */
export function splitPrefix(source: string) {
  const end = source.indexOf(':') + 1;
  const row = end > 0 ? BY_PREFIX.get(source.slice(0, end).toLowerCase()) : undefined;
  return row && { kind: row.kind, spelling: row.spelling, written: source.slice(end) };
}

/** Reads a word whose meaning does not depend on where it stands: a tag, a field with a prefix, or text. */
export function readWord(gap: string, source: string, isProject: IsProject): Word {
  if (!MAY_HAVE_MEANING.test(source)) return { gap, source, kind: 'text', value: source };
  if (ASCII_TAG.test(source) || (/^[@+]/.test(source) && TAG.test(source))) {
    const tag = nfc(source);
    if (tag.startsWith('@')) return { gap, source, kind: 'context', value: tag };
    if (ASCII_TAG.test(tag) || /\p{L}/u.test(tag) || isProject(tag.slice(1)))
      return { gap, source, kind: 'project', value: tag.slice(1) };
  }
  const field = splitPrefix(source);
  const value = field && getField(field.kind).read(field.written);
  if (field && value) return { gap, source, kind: field.kind, value, spelling: field.spelling };
  return { gap, source, kind: 'text', value: source.includes('[[') ? source.replace(/\s+/g, ' ') : source };
}

function readEmojiDate(gap: string, source: string): Word {
  const [emoji = ''] = source;
  const field = BY_EMOJI.get(emoji);
  const value = field && getField(field.kind).read(source.slice(-10));
  return field && value
    ? { gap, source, value, ...field }
    : { gap, source, kind: 'text', value: source.replace(/\s+/, ' ') };
}

function readSymbol(gap: string, source: string, isInSentence: boolean): Word | undefined {
  const field = BY_SYMBOL.get(source.replace(/\uFE0F$/, ''));
  return field && !(isInSentence && isStartSymbol(field)) ? { gap, source, ...field } : undefined;
}

/** Joining the words and then `end` gives `body` back. */
export function readWords(body: string, isProject: IsProject): { words: Word[]; end: string } {
  const words: Word[] = [];
  const read = FIRST_WORDS.exec(body.length > MAX_WORDS ? body : '')?.[0] ?? body;
  // Links are blanked out while the words are found, so that each is one word whatever its note is called.
  const masked = read.includes('[[') ? read.replace(WIKI_LINK, (link) => '_'.repeat(link.length)) : read;
  const mayHaveSymbol = hasSymbol(masked);
  let position = 0;
  let isEmojiDate = true;
  let mayBeDate = true;
  let isInSentence = false;

  function readNext(gap: string, source: string): Word {
    if (isEmojiDate) return readEmojiDate(gap, source);
    if (mayBeDate && isDay(source)) return { gap, source, kind: 'date', value: source };
    return (mayHaveSymbol && readSymbol(gap, source, isInSentence)) || readWord(gap, source, isProject);
  }

  for (const piece of masked.split(EMOJI_DATE)) {
    isEmojiDate = !isEmojiDate;
    for (const found of isEmojiDate ? [piece] : (piece.match(/\S+/g) ?? [])) {
      const start = masked.indexOf(found, position);
      const word = readNext(body.slice(position, start), body.slice(start, start + found.length));
      words.push(word);
      position = start + found.length;
      mayBeDate &&= isStartSymbol(word);
      isInSentence ||= word.kind === 'text' || isEndSymbol(word);
    }
  }
  for (const word of mayHaveSymbol ? findSymbolsInSentence(words) : [])
    Object.assign(word, { kind: 'text', value: word.source, spelling: undefined });
  const rest = body.slice(read.length);
  if (!rest) return { words, end: body.slice(position) };
  words.push({ gap: read.slice(position), source: rest, kind: 'text', value: rest.trimEnd() });
  return { words, end: '' };
}

/** The words of a text that will follow a line's own date, so that a date at its start is only text. */
export const readTextWords = (text: string, isProject: IsProject): Word[] =>
  readWords(`2000-01-01 ${text}`, isProject).words.slice(1);
