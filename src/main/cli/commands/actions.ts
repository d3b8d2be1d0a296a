// `tarmac add`, `actions` and `done`.

import { groupBy } from '../../../shared/collections.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { pluralize } from '../../../shared/format-text.ts';
import type { Action } from '../../../shared/vault/action.ts';
import { LIST_STATES } from '../../../shared/vault/lists.ts';
import { foldCase } from '../../../shared/vault/text.ts';
import { findUnreadFields } from '../../../shared/vault/typed-line.ts';
import { CLI_CALLER, withCore } from '../client/core.ts';
import { printable, styled } from '../terminal/text.ts';
import { findAction, formatAction, getListName, hasTag, isTag, listOpenActions } from './open-actions.ts';

const STATE_ORDER: Action['state'][] = [...LIST_STATES, 'inbox'];

export const add = (words: string[]) =>
  withCore(async (core) => {
    const { action } = await core.call('capture', { text: words.join(' ') }, CLI_CALLER);
    const isFiled = action.state !== 'inbox';
    console.log(`Added to ${isFiled ? printable(getListName(action)) : 'the inbox'}:\n${formatAction(action)}`);
    if (!isFiled && action.context) {
      // Inside a run this is refused, and the action is captured all the same.
      const { contexts } = await core.call('vault_status', {}, CLI_CALLER).catch(() => ({ contexts: [] }));
      const known = contexts.length > 0 ? ` The lists are ${contexts.join(', ')}.` : '';
      console.log(printable(`There is no list ${action.context} that could take it.${known}`));
    }
    if (action.project) {
      const found = await core.invoke('get_project', { title: action.project }, { caller: CLI_CALLER });
      if (!found.ok && found.error.code === 'not_found')
        console.log(printable(`No project has the filename '${action.project}'. The tag is kept.`));
    }
    for (const { word, hint } of findUnreadFields(action.text))
      console.log(printable(`'${word}' stays as text. ${hint}`));
  });

export const actions = (tags: string[]) =>
  withCore(async (core) => {
    const stray = tags.find((tag) => !isTag(tag));
    if (stray !== undefined) throw new TarmacError('invalid_input', `'${stray}' is neither a @context nor a +project`);
    const all = await listOpenActions(core);
    const wantsInbox = tags.some((tag) => foldCase(tag) === '@inbox');
    const matching = all.filter((action) => tags.every((tag) => hasTag(action, tag)));
    const shown = matching
      .filter(({ state }) => wantsInbox || state !== 'inbox')
      .sort((a, b) => STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state));

    const groups = [...groupBy(shown, getListName)].map(([list, members]) =>
      [
        `${styled('bold', list)} ${styled('dim', `(${members.length})`)}`,
        ...members.map((action) => `  ${formatAction(action)}`),
      ].join('\n'),
    );
    const unfiled = matching.length - shown.length;
    const closing = unfiled > 0 ? [`${pluralize(unfiled, 'item')} in the inbox: tarmac actions @inbox`] : [];
    const none = printable(`No open actions${tags.length > 0 ? ` for ${tags.join(' ')}` : ''}.`);
    console.log([...(groups.length > 0 ? groups : [none]), ...closing].join('\n\n'));
  });

export const done = (words: string[]) =>
  withCore(async (core) => {
    const { id, text, rec, run } = await findAction(core, words);
    await core.call('complete_action', { id }, CLI_CALLER);
    console.log(`${styled('green', '✓')} ${printable(text)}`);
    const next = rec && (await listOpenActions(core)).find((action) => action.text === text && action.rec === rec);
    if (next) console.log(`It comes back:\n${formatAction(next, getListName(next))}`);
    if (run) console.log(`It had been handed off, and ticking stops no run. See: tarmac workflow status ${run}`);
  });
