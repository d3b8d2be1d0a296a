// Parses the tags in a typed line: `@context`, `+project`, `due:fri` and `defer:mon`.

import { readTypedDay } from '../../../shared/days.ts';
import type { Vault } from './items.ts';
import { findProject } from './lookups.ts';

export const TOKEN_PREFIXES = { context: '', project: '+', due: 'due:', defer: 'defer:' };
export type TokenKind = keyof typeof TOKEN_PREFIXES;
export type LineTokens = { [Kind in TokenKind]?: string };

export interface LineToken {
  kind: TokenKind;
  value: string;
}

/** The three lists that are not contexts, with the state that each gives. */
export const SPECIAL_LISTS = new Map([
  ['@waiting', 'waiting'],
  ['@deferred', 'deferred'],
  ['@incubating', 'incubating'],
] as const) as ReadonlyMap<string, 'waiting' | 'deferred' | 'incubating'>;

export const listTitle = (list: string): string =>
  ({ '@waiting': 'Waiting', '@deferred': 'Deferred', '@incubating': 'Someday' })[list] ?? list;

export function parseToken(word: string, vault: Vault, today: string): LineToken | undefined {
  const context = [...vault.contexts, ...SPECIAL_LISTS.keys()].find(
    (name) => name.toLowerCase() === word.toLowerCase(),
  );
  if (context) return { kind: 'context', value: context };
  if (word.startsWith('+') && findProject(vault, word.slice(1))) return { kind: 'project', value: word.slice(1) };
  const [, kind, typed = ''] = /^(due|defer):(.+)/i.exec(word) ?? [];
  const day = kind && readTypedDay(typed, today);
  return day ? { kind: kind.toLowerCase() as TokenKind, value: day } : undefined;
}

/** The first token of each kind counts. A tag inside the sentence is also a word of it. */
export function parseTypedLine(line: string, vault: Vault, today: string): LineTokens & { text: string } {
  const words = line
    .trim()
    .split(/\s+/)
    .map((word) => ({ word, token: parseToken(word, vault, today) }));
  const tokens: LineTokens = {};
  const end = words.findLastIndex(({ token }) => !token);
  const kept = words.filter(({ token }, index) => {
    if (!token || tokens[token.kind]) return true;
    tokens[token.kind] = token.value;
    return index < end && (token.kind === 'context' || token.kind === 'project');
  });
  return { ...tokens, text: kept.map(({ word }) => word).join(' ') };
}
