// Naming open actions on a command line, and showing them there.

import { localDay } from '../../../shared/days.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { truncate } from '../../../shared/format-text.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import type { ActionGroups } from '../../../shared/operations/vault/action-queries.ts';
import type { Action } from '../../../shared/vault/action.ts';
import { LISTED_FIELD_KEYS, writeField } from '../../../shared/vault/fields.ts';
import { writeTag } from '../../../shared/vault/line.ts';
import { foldCase } from '../../../shared/vault/text.ts';
import { hasSymbol } from '../../../shared/vault/words.ts';
import type { Core } from '../../core/index.ts';
import { systemClock } from '../../platform/system/clock.ts';
import { CLI_CALLER } from '../client/core.ts';
import { printable, styled } from '../terminal/text.ts';

const INBOX = '@inbox';
const MAX_LISTED = 20;

/** The inbox's items come last. */
export async function listOpenActions(core: Core): Promise<Action[]> {
  const { groups } = (await core.call('list_actions', { group_by: 'flat' }, CLI_CALLER)) as ActionGroups;
  const inbox = await core.invoke('list_inbox', {}, { caller: CLI_CALLER });
  if (!inbox.ok) console.error(printable(`The inbox is left out, since ${inbox.error.message}.`));
  return [
    ...groups.flatMap(({ actions }) => actions),
    ...(inbox.ok ? (inbox.value as OutputOf<'list_inbox'>).items : []),
  ];
}

/** The list that an action counts as being on, which a heading may decide. */
export const getListName = ({ state, context }: Action): string => (state === 'next' && context) || `@${state}`;

export const isTag = (word: string): boolean => /^[@+]./.test(word);

/** `@inbox` stands for the inbox, and only that tag finds its items by their place. */
export function hasTag(action: Action, tag: string): boolean {
  const wanted = foldCase(tag);
  if (wanted === INBOX && action.state === 'inbox') return true;
  return foldCase(getListName(action)) === wanted || foldCase(action.line).split(/\s+/).includes(wanted);
}

/** As it is listed, such as `pri:high`, or in the line's own spelling. */
const hasField = (action: Action, word: string): boolean =>
  (hasSymbol(word) && action.line.split(/\s+/).includes(word)) ||
  LISTED_FIELD_KEYS.some((key) => action[key] && writeField(key, action[key]) === word);

export function formatAction(action: Action, list?: string): string {
  const { id, text, project, due } = action;
  const late = due !== null && due < localDay(systemClock.now());
  const fields = LISTED_FIELD_KEYS.map((key) => key !== 'due' && action[key] && writeField(key, action[key]));
  const tags = [list, project && writeTag('project', project), ...fields];
  const parts = [
    printable(text),
    ...tags.map((tag) => tag && styled('dim', tag)),
    due && styled(late ? 'red' : 'yellow', writeField('due', due)),
  ];
  return `${styled('dim', id)}  ${parts.filter(Boolean).join(' ')}`;
}

/** The one open action that has this id, or that has all these words. */
export async function findAction(core: Core, typed: string[]): Promise<Action> {
  const words = typed.flatMap((part) => part.match(/\S+/g) ?? []);
  const shown = truncate(words.join(' '), 100);
  if (words.length === 0) throw new TarmacError('invalid_input', "Give an action's id, or some of its words");
  const all = await listOpenActions(core);
  const has = (action: Action, word: string) =>
    foldCase(action.text).includes(foldCase(word)) || (isTag(word) && hasTag(action, word)) || hasField(action, word);
  const byId = all.filter(({ id }) => id === shown);
  const matches = byId.length > 0 ? byId : all.filter((action) => words.every((word) => has(action, word)));

  const [only, ...others] = matches;
  if (!only) throw new TarmacError('not_found', `No open action matches '${shown}'. \`tarmac actions\` lists them.`);
  if (others.length === 0) return only;
  for (const action of matches.slice(0, MAX_LISTED)) console.log(formatAction(action, getListName(action)));
  if (matches.length > MAX_LISTED) console.log(`and ${matches.length - MAX_LISTED} more`);
  throw new TarmacError(
    'conflict',
    `${matches.length} open actions match '${shown}', so nothing was changed. Give more words, or an id.`,
  );
}
