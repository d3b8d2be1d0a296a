import { AtSign } from 'lucide-react';
import { fitting } from '../palette/ask.tsx';
import type { Choice } from '../palette/Chooser.tsx';
import { dayChoices } from '../vault/day-choices.ts';
import type { Vault } from '../vault/items.ts';
import { contextChoices, projectChoices } from '../vault/questions.ts';
import { SPECIAL_LISTS, type Token, type TokenKind } from '../vault/tokens.ts';

const MOST = 5;

/** No other can be written as a tag. */
const isOneWord = ({ value }: Choice<string>) => !/\s/.test(value);

/** What the word being typed could become. */
export function suggestionsFor(word: string, vault: Vault, today: string): Choice<Token>[] {
  const [, sign, typed = ''] = /^(@|\+|due:|defer:)(.*)/i.exec(word) ?? [];
  const as = (kind: TokenKind, choices: Choice<string>[]) =>
    choices.slice(0, MOST).map((choice) => ({ ...choice, value: { kind, value: choice.value } }));
  if (sign === '+') return as('project', fitting(typed, projectChoices(vault).filter(isOneWord), MOST));
  if (sign !== '@') return sign ? as(sign.slice(0, -1).toLowerCase() as TokenKind, dayChoices(typed, today)) : [];
  // By its start only: `@maria` is a name, and no misspelt list.
  const lists = [
    ...contextChoices(vault),
    ...[...SPECIAL_LISTS.keys()].map((value) => ({ value, title: value.slice(1), icon: AtSign })),
  ];
  return as(
    'context',
    lists.filter((list) => isOneWord(list) && list.title.toLowerCase().startsWith(typed.toLowerCase())),
  );
}
