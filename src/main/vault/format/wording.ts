import { isDay } from '../../../shared/days.ts';
import { type IsProject, type Parts, partsOf, readWords, type Word, type WordKind } from './words.ts';

type Tag = 'context' | 'project';
type Keyed = 'date' | 'due' | 'defer' | 'run';

const WRITTEN_ORDER: WordKind[] = ['date', 'text', 'context', 'project', 'due', 'defer', 'rec', 'run', 'done'];
const PREFIX = { date: '', context: '', project: '+', due: 'due:', defer: 'defer:', run: 'run:' };

// Obsidian reads its emoji dates and block ids only at the end of a line.
const staysLast = ({ kind, source }: Word) => (kind === 'text' ? /^\^[\w-]+$/ : /^(📅|📆|🗓|🛫|✅)/).test(source);

// Not `est:2h`, a block id or a link to a note, which trail a line as tags do.
const isProse = ({ kind, source }: Word) => kind === 'text' && !/^(\w+:\S|\^|\[\[)/.test(source);

const meaningOf = ({ kind, value }: Word) => (/^(due|defer|rec)$/.test(kind) ? kind : `${kind} ${value}`);

/** Edits what follows a checkbox one word at a time, so that the rest keeps its order, spelling and spacing. */
export class Wording {
  #words: Word[];
  readonly #end: string;
  readonly #isProject: IsProject;
  readonly #today: string;

  constructor(body: string, isProject: IsProject, today: string) {
    ({ words: this.#words, end: this.#end } = readWords(body, isProject));
    this.#isProject = isProject;
    this.#today = today;
  }

  get parts(): Parts {
    return partsOf(this.#words);
  }

  toString(): string {
    const pieces = this.#words.map(({ gap, source }, index) => (index === 0 ? source : gap + source));
    const [first] = this.#words;
    // A date in the text that has come to stand first would be read as the line's own.
    const date = first?.kind === 'text' && isDay(first.source) ? `${this.#today} ` : '';
    return date + pieces.join('') + this.#end;
  }

  /** The tags that follow the sentence. One inside it may be a word of it, as in `Ask @maria about the 200 +VAT quote`. */
  trailing(kind: Tag): string[] {
    const after = this.#words.slice(this.#words.findLastIndex(isProse) + 1);
    return after.filter((word) => word.kind === kind).map(({ value }) => value);
  }

  /** The first `+` tag is the action's project, so this one goes before the sentence if another would come first. */
  leadWith(project: string): this {
    if (this.parts.projects[0] === project) return this;
    this.swap('project', project, null);
    const word: Word = { gap: ' ', source: PREFIX.project + project, kind: 'project', value: project };
    return this.#insert(this.#words[0]?.kind === 'date' ? 1 : 0, [word]);
  }

  /** Null removes every word of the kind, and undefined changes nothing. */
  set(kind: Keyed, value: string | null | undefined): this {
    if (value === undefined) return this;
    if (value === null) return this.remove(kind);
    const word = this.#words.find((candidate) => candidate.kind === kind);
    if (!word) return this.#add(kind, value);
    return this.#rewrite(word, word.source.slice(0, -word.value.length) + value, value);
  }

  remove(kind: WordKind): this {
    return this.#keep((word) => word.kind !== kind);
  }

  /** Puts the tag `to` in the place of `from`. Either may be null, to add or to remove. */
  swap(kind: Tag, from: string | null, to: string | null): this {
    const word = this.#words.findLast((candidate) => candidate.kind === kind && candidate.value === from);
    if (from === to && word) return this;
    if (to === null) return this.#keep((other) => other !== word);
    return word ? this.#rewrite(word, PREFIX[kind] + to, to) : this.#add(kind, to);
  }

  /** Like `swap`, but never leaves the line with `to` twice. */
  retag(kind: Tag, from: string | null, to: string | null): this {
    const hasIt = this.#words.some((word) => word.kind === kind && word.value === to);
    return this.swap(kind, from, hasIt && from !== to ? null : to);
  }

  /** Words that the old and the new text begin or end with stay where they are among the tags. */
  setText(text: string): this {
    const old = this.#words.filter(({ kind }) => kind === 'text');
    // The placeholder keeps a leading date from being taken for the line's own.
    const fresh = readWords(`x ${text}`, this.#isProject).words.slice(1);
    const most = Math.min(old.length, fresh.length);
    let [head, tail] = [0, 0];
    while (head < most && old[head]?.source === fresh[head]?.source) head++;
    while (head + tail < most && old.at(-1 - tail)?.source === fresh.at(-1 - tail)?.source) tail++;

    const dropped = new Set(old.slice(head, old.length - tail));
    const previous = old[head - 1];
    const firstChanged = dropped.size > 0 || !previous ? old[head] : undefined;
    const afterKept = this.#words.findIndex((word) => (previous ? word === previous : word.kind === 'date')) + 1;
    const at = firstChanged ? this.#words.indexOf(firstChanged) : afterKept;
    // A tag or a date in the new text takes the place of the line's own.
    const given = new Set(fresh.map(meaningOf));
    for (const word of this.#words) if (word.kind !== 'text' && given.has(meaningOf(word))) dropped.add(word);
    this.#insert(at, fresh.slice(head, fresh.length - tail));
    return this.#keep((word) => !dropped.has(word));
  }

  #rewrite(word: Word, source: string, value: string): this {
    Object.assign(word, { source, value });
    return this;
  }

  #add(kind: Tag | Keyed, value: string): this {
    const rank = WRITTEN_ORDER.indexOf(kind);
    const last = this.#words.findLastIndex((word) => WRITTEN_ORDER.indexOf(word.kind) <= rank && !staysLast(word));
    return this.#insert(last + 1, [{ gap: ' ', source: PREFIX[kind] + value, kind, value }]);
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
