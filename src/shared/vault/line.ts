// Reads and edits what follows an action's checkbox.
import { isDay } from '../days.ts';
import {
  FIELD_KEYS,
  type FieldKey,
  getField,
  INPUT_FIELD_KEYS,
  type InputFieldKey,
  type ListedFieldKey,
  mapFields,
  writeField,
} from './fields.ts';
import {
  findSymbolsInSentence,
  hasSymbol,
  type IsProject,
  isStartSymbol,
  readTextWords,
  readWord,
  readWords,
  type Word,
  type WordKind,
} from './words.ts';

/** What a line says. Of a repeated field, the first counts. */
export interface LineParts extends Record<'date' | FieldKey, string | null> {
  text: string;
  contexts: string[];
  projects: string[];
}

const NO_PARTS = { text: '', contexts: [], projects: [], date: null, ...mapFields(FIELD_KEYS, () => null) };

export function partsFromWords(words: readonly Word[]): LineParts {
  const text: string[] = [];
  const parts: LineParts = { ...NO_PARTS, contexts: [], projects: [] };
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

/** Most lines are plain, and then only the few words that may mean something are read. */
export function parseLine(body: string, isProject: IsProject): LineParts {
  if (!PLAIN_BODY.test(body) || hasSymbol(body)) return partsFromWords(readWords(body, isProject).words);
  const date = body[10] === ' ' || body.length === 10 ? body.slice(0, 10) : '';
  const words: Word[] = isDay(date) ? [{ gap: '', source: date, kind: 'date', value: date }] : [];
  const text = body.slice(words.length * 10).replace(MEANINGFUL_WORD, (source) => {
    const word = readWord(' ', source, isProject);
    if (word.kind === 'text') return source;
    words.push(word);
    return '';
  });
  const parts = partsFromWords(words);
  parts.text = text.replace(/ {2,}/g, ' ').trim();
  return parts;
}

type TagKind = 'context' | 'project';

/** Null removes a field, and undefined leaves it as it is. */
export type FieldValues = Partial<Record<InputFieldKey, string | null>>;

const WRITTEN_ORDER: WordKind[] = ['date', 'text', 'context', 'project', ...FIELD_KEYS];

export const writeTag = (kind: TagKind, value: string): string => (kind === 'project' ? `+${value}` : value);

/** Obsidian reads its block ids and emoji only at the end of a line. */
function mustBeLast(word: Word): boolean {
  if (word.kind === 'text') return /^\^[\w-]+$/.test(word.source);
  return word.spelling !== undefined && !('prefix' in word.spelling) && !isStartSymbol(word);
}

/** Not `est:2h`, a block id or a link to a note, which trail a line as tags do. */
const isProse = ({ kind, source }: Word) => kind === 'text' && !/^(\w+:\S|\^|\[\[)/.test(source);

/** Two words with the same key say the same thing, or give the same field two values. */
const meaningKey = ({ kind, value }: Word) =>
  INPUT_FIELD_KEYS.some((key) => key === kind) ? kind : `${kind} ${value}`;

/** The word with another value, in its own spelling. */
function respell({ source, spelling }: Word, value: string): string {
  if (!spelling) return value;
  if ('prefix' in spelling) return source.slice(0, spelling.prefix.length) + value;
  return 'emoji' in spelling ? source.slice(0, -value.length) + value : (spelling.symbols[value]?.[0] ?? source);
}

/** Edits a line one word at a time, so that the rest keeps its order, spelling and spacing. */
export class ActionLine {
  #words: Word[];
  readonly #end: string;
  readonly #isProject: IsProject;
  readonly #today: string;

  constructor(body: string, { isProject, today }: { isProject: IsProject; today: string }) {
    ({ words: this.#words, end: this.#end } = readWords(body, isProject));
    this.#isProject = isProject;
    this.#today = today;
  }

  get parts(): LineParts {
    return partsFromWords(this.#words);
  }

  toString(): string {
    const pieces = this.#words.map(({ gap, source }, index) => (index === 0 ? source : gap + source));
    const first = this.#words.find((word) => !isStartSymbol(word));
    // A date in the text that has come to stand first would be read as the line's own.
    const date = first?.kind === 'text' && isDay(first.source) ? `${this.#today} ` : '';
    return date + pieces.join('') + this.#end;
  }

  /** The tags that follow the sentence. One inside it may be a word of it, as in `Ask @maria about the 200 +VAT quote`. */
  trailingTags(kind: TagKind): string[] {
    const after = this.#words.slice(this.#words.findLastIndex(isProse) + 1);
    return after.filter((word) => word.kind === kind).map(({ value }) => value);
  }

  /** The first `+` tag is the action's project, so this one goes before the sentence if another would come first. */
  makeFirstProject(project: string): this {
    if (this.parts.projects[0] === project) return this;
    this.replaceTag('project', project, null);
    const word: Word = { gap: ' ', source: writeTag('project', project), kind: 'project', value: project };
    return this.#insert(this.#words.findIndex(({ kind }) => kind === 'date') + 1, [word]);
  }

  /** Null removes every word of the kind, and undefined changes nothing. */
  set(kind: 'date' | ListedFieldKey, value: string | null | undefined): this {
    if (value === undefined) return this;
    if (value === null) return this.remove(kind);
    const word = this.#words.find((candidate) => candidate.kind === kind);
    if (word) return word.value === value ? this : this.#rewrite(word, respell(word, value), value);
    if (kind === 'date') return this.#add({ kind, value, source: value });
    return this.#add({ kind, value, source: writeField(kind, value), spelling: getField(kind).spellings[0] });
  }

  setFields(values: FieldValues): this {
    for (const key of INPUT_FIELD_KEYS) this.set(key, values[key]);
    return this;
  }

  remove(kind: WordKind): this {
    return this.#keep((word) => word.kind !== kind);
  }

  /** Puts the tag `to` in the place of `from`. Either may be null, to add or to remove. */
  replaceTag(kind: TagKind, from: string | null, to: string | null): this {
    const word = this.#words.findLast((candidate) => candidate.kind === kind && candidate.value === from);
    if (from === to && word) return this;
    if (to === null) return this.#keep((other) => other !== word);
    const source = writeTag(kind, to);
    return word ? this.#rewrite(word, source, to) : this.#add({ kind, value: to, source });
  }

  /** Like `replaceTag`, but never leaves the line with `to` twice. */
  retag(kind: TagKind, from: string | null, to: string | null): this {
    const hasIt = this.#words.some((word) => word.kind === kind && word.value === to);
    return this.replaceTag(kind, from, hasIt && from !== to ? null : to);
  }

  /** Words that the old and the new text begin or end with stay where they are among the tags. */
  setText(text: string): this {
    const oldWords = this.#words.filter(({ kind }) => kind === 'text');
    const newWords = readTextWords(text, this.#isProject);
    const isSameAt = (at: number) =>
      newWords.at(at)?.kind === 'text' && oldWords.at(at)?.source === newWords.at(at)?.source;
    const shorter = Math.min(oldWords.length, newWords.length);
    let [head, tail] = [0, 0];
    while (head < shorter && isSameAt(head)) head++;
    while (head + tail < shorter && isSameAt(-1 - tail)) tail++;

    const dropped = new Set(oldWords.slice(head, oldWords.length - tail));
    const previous = oldWords[head - 1];
    const firstChanged = dropped.size > 0 || !previous ? oldWords[head] : undefined;
    const precedes = (word: Word) => (previous ? word === previous : word.kind === 'date' || isStartSymbol(word));
    const at = firstChanged ? this.#words.indexOf(firstChanged) : this.#words.findLastIndex(precedes) + 1;
    // A tag or a field in the new text takes the place of the line's own.
    const newMeanings = new Set(newWords.map(meaningKey));
    for (const word of this.#words) if (word.kind !== 'text' && newMeanings.has(meaningKey(word))) dropped.add(word);
    this.#insert(at, newWords.slice(head, newWords.length - tail));
    return this.#keep((word) => !dropped.has(word)).#moveSymbolsBehindText();
  }

  /** A symbol that new text has come to follow would be read as a word of it. */
  #moveSymbolsBehindText(): this {
    const moved = new Set(findSymbolsInSentence(this.#words).reverse());
    this.#keep((word) => !moved.has(word));
    const at = this.#words.findLastIndex((word) => word.kind === 'text' && !mustBeLast(word)) + 1;
    return this.#insert(
      at,
      [...moved].map((word) => ({ ...word, gap: ' ' })),
    );
  }

  #rewrite(word: Word, source: string, value: string): this {
    Object.assign(word, { source, value });
    return this;
  }

  #add(word: Omit<Word, 'gap'>): this {
    const rank = WRITTEN_ORDER.indexOf(word.kind);
    const last = this.#words.findLastIndex((other) => WRITTEN_ORDER.indexOf(other.kind) <= rank && !mustBeLast(other));
    return this.#insert(last + 1, [{ gap: ' ', ...word }]);
  }

  #insert(at: number, words: Word[]): this {
    const next = this.#words[at];
    if (next && words.length > 0) next.gap ||= ' ';
    this.#words = this.#words.slice(0, at).concat(words, this.#words.slice(at));
    return this;
  }

  #keep(isKept: (word: Word) => boolean): this {
    for (const [index, word] of this.#words.entries()) {
      const next = this.#words[index + 1];
      if (next && !isKept(word)) next.gap ||= ' ';
    }
    this.#words = this.#words.filter(isKept);
    return this;
  }
}

/** Text that stays text on a line: a word such as `@types/node` would be read as a tag, so it becomes code. */
export function escapeActionText(text: string, isProject: IsProject): string {
  // An emoji date counts even inside a word, so it is parted from its day.
  const asCode = (source: string) => `\`${source.replace(/^(\P{ASCII})\uFE0F?\s*(?=\d)/u, '$1: ')}\``;
  return readTextWords(text, isProject)
    .map(({ kind, source }) => (kind === 'text' ? source : asCode(source)))
    .join(' ');
}
