import { AtSign } from 'lucide-react';
import { SPECIAL_LISTS } from '../../../shared/vault/lists.ts';
import type { Token, TokenKind } from '../../../shared/vault/typed-line.ts';
import { splitTypedField } from '../../../shared/vault/typed-line.ts';
import type { VaultSnapshot } from '../../data/vault/items.ts';
import type { Choice } from '../../ui/overlays/Chooser.tsx';
import { fuzzyFilter } from '../../ui/overlays/prompt.tsx';
import { FIELD_CONTROLS } from '../vault/field-controls.tsx';
import { getContextChoices, getProjectChoices } from '../vault/prompts.ts';

const MAX_SUGGESTIONS = 5;

/** A name with a space cannot be written as a tag. */
const isOneWord = ({ value }: Choice<string>) => !/\s/.test(value);

/** What the word being typed could become. */
export function getSuggestions(word: string, vault: VaultSnapshot, today: string): Choice<Token>[] {
  const toTokenChoices = (kind: TokenKind, choices: Choice<string>[]) =>
    choices.slice(0, MAX_SUGGESTIONS).map((choice) => ({ ...choice, value: { kind, value: choice.value } }));
  const field = splitTypedField(word);
  if (field) return toTokenChoices(field.kind, FIELD_CONTROLS[field.kind].choices(field.typed, today));
  const [sign, typed] = [word.charAt(0), word.slice(1)];
  if (sign === '+')
    return toTokenChoices('project', fuzzyFilter(typed, getProjectChoices(vault).filter(isOneWord), MAX_SUGGESTIONS));
  if (sign !== '@') return [];
  // Match by prefix, not fuzzily: `@maria` is a person, not a misspelt list.
  const lists = [
    ...getContextChoices(vault),
    ...SPECIAL_LISTS.map((value) => ({ value, title: value.slice(1), icon: AtSign })),
  ];
  return toTokenChoices(
    'context',
    lists.filter((list) => isOneWord(list) && list.title.toLowerCase().startsWith(typed.toLowerCase())),
  );
}
