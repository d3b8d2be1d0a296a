import { AtSign } from 'lucide-react';
import type { Vault } from '../../data/vault/items.ts';
import { type LineToken, SPECIAL_LISTS, type TokenKind } from '../../data/vault/tokens.ts';
import type { Choice } from '../../ui/overlays/Chooser.tsx';
import { fuzzyFilter } from '../../ui/overlays/prompt.tsx';
import { getDayChoices } from '../vault/day-choices.ts';
import { getContextChoices, getProjectChoices } from '../vault/prompts.ts';

const MAX_SUGGESTIONS = 5;

/** A name with a space cannot be written as a tag. */
const isOneWord = ({ value }: Choice<string>) => !/\s/.test(value);

/** What the word being typed could become. */
export function getSuggestions(word: string, vault: Vault, today: string): Choice<LineToken>[] {
  const [, sign, typed = ''] = /^(@|\+|due:|defer:)(.*)/i.exec(word) ?? [];
  const toTokenChoices = (kind: TokenKind, choices: Choice<string>[]) =>
    choices.slice(0, MAX_SUGGESTIONS).map((choice) => ({ ...choice, value: { kind, value: choice.value } }));
  if (sign === '+')
    return toTokenChoices('project', fuzzyFilter(typed, getProjectChoices(vault).filter(isOneWord), MAX_SUGGESTIONS));
  if (sign !== '@')
    return sign ? toTokenChoices(sign.slice(0, -1).toLowerCase() as TokenKind, getDayChoices(typed, today)) : [];
  // Match by prefix, not fuzzily: `@maria` is a person, not a misspelt list.
  const lists = [
    ...getContextChoices(vault),
    ...[...SPECIAL_LISTS.keys()].map((value) => ({ value, title: value.slice(1), icon: AtSign })),
  ];
  return toTokenChoices(
    'context',
    lists.filter((list) => isOneWord(list) && list.title.toLowerCase().startsWith(typed.toLowerCase())),
  );
}
