// An action as a person types it, where a value may be shorthand: `Book the hall @phone due:fri`.
import { FIELDS, type Field, INPUT_FIELD_KEYS, type InputFieldKey, writeField } from './fields.ts';
import { writeTag } from './line.ts';
import type { LineContext } from './lists.ts';
import { readWord, splitPrefix } from './words.ts';

export type TokenKind = 'context' | 'project' | InputFieldKey;

/** A typed word that names a list or a project, or sets a field. */
export interface Token {
  kind: TokenKind;
  value: string;
}

export type TokenValues = Partial<Record<TokenKind, string>>;

export const isTagKind = (kind: TokenKind): kind is 'context' | 'project' => kind === 'context' || kind === 'project';

export const writeToken = ({ kind, value }: Token): string =>
  isTagKind(kind) ? writeTag(kind, value) : writeField(kind, value);

/** The field that a word such as `due:fri` is about, and what has been typed as its value. */
export function splitTypedField(word: string): { kind: InputFieldKey; typed: string } | undefined {
  const found = splitPrefix(word);
  const kind = INPUT_FIELD_KEYS.find((key) => key === found?.kind);
  return found && kind && { kind, typed: found.written };
}

function readTypedField(word: string, today: string): Token | undefined {
  const { kind, typed } = splitTypedField(word) ?? {};
  if (!kind || !typed) return undefined;
  const field: Field = FIELDS[kind];
  const value = field.read(typed) ?? field.input?.readTyped?.(typed, today);
  return value ? { kind, value } : undefined;
}

/** Only a list or a project that exists is a token, since `@maria` or `+VAT` may be a word of the sentence. */
export function readToken(word: string, { findList, isProject, today }: LineContext): Token | undefined {
  const { kind, value } = readWord('', word, isProject);
  if (kind === 'project') return isProject(value) ? { kind, value } : undefined;
  const context = kind === 'context' && findList(value)?.context;
  return context ? { kind, value: context } : readTypedField(word, today);
}

/** The line as a file must have it, with each value that was typed as shorthand written out. */
export const expandShorthand = (line: string, today: string): string =>
  line.replace(/\S+/g, (word) => {
    const token = readTypedField(word, today);
    return token ? writeToken(token) : word;
  });

/** The words of an action's text that look like a field but could not be read, each with advice. */
export const findUnreadFields = (text: string): { word: string; hint: string }[] =>
  text.split(' ').flatMap((word) => {
    const field = splitTypedField(word);
    return field?.typed ? { word, hint: FIELDS[field.kind].input.hint } : [];
  });

/** Takes the first token of each kind out of the text. A tag inside the sentence is also a word of it, and stays. */
export function splitTypedLine(line: string, context: LineContext): TokenValues & { text: string } {
  const words = line
    .trim()
    .split(/\s+/)
    .map((word) => ({ word, token: readToken(word, context) }));
  const values: TokenValues = {};
  const sentenceEnd = words.findLastIndex(({ token }) => !token);
  const kept = words.filter(({ token }, index) => {
    if (!token || values[token.kind]) return true;
    values[token.kind] = token.value;
    return index < sentenceEnd && isTagKind(token.kind);
  });
  return { ...values, text: kept.map(({ word }) => word).join(' ') };
}
