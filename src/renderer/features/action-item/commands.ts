import { links } from '../../../shared/links.ts';
import { INPUT_FIELD_KEYS, mapFields } from '../../../shared/vault/fields.ts';
import { getShownState, isBackToday } from '../../../shared/vault/rules.ts';
import type { ActionItem } from '../../data/vault/items.ts';
import { getActionFile } from '../../data/vault/lookups.ts';
import { findSavedAction } from '../../data/vault/mirror.ts';
import { getVault } from '../../data/vault/use-vault.ts';
import type { CommandHandlers } from '../../ui/commands/bindings.ts';
import { getToday } from '../../ui/time/dates.ts';
import { copyLink, openFile } from '../files/files.ts';
import { askToRecall, openHandOff } from '../hand-off/open.tsx';
import {
  addFollowUp,
  chooseContext,
  chooseField,
  chooseProject,
  completeActions,
  deleteActions,
  makeNext,
  moveToList,
  type SelectedActions,
  useActionRowState,
} from './edits.ts';

/** The row may show an edit that is not saved yet, but the core knows only the saved id. */
const toSavedAction = (action: ActionItem) => findSavedAction(action.key) ?? action;

function getSingleActionCommands(action: ActionItem): CommandHandlers {
  const { run, key, state } = action;
  return {
    edit: !run && (() => useActionRowState.setState({ editing: key })),
    handOff: !run && (() => openHandOff(toSavedAction(action))),
    recall: Boolean(run) && (() => askToRecall(toSavedAction(action))),
    followUp: state === 'waiting' && !run && (() => addFollowUp(action)),
    openFile: () => openFile(getActionFile(getVault(), action)),
    copyLink: () => copyLink(links.action(toSavedAction(action).id)),
  };
}

/** A handed-off action stays in Waiting until its run ends or it is recalled, so it cannot be moved. */
export function getActionCommands(actions: SelectedActions): CommandHandlers {
  const today = getToday();
  const isBack = (action: ActionItem) => isBackToday(action, today);
  const hasNoRun = actions.every(({ run }) => !run);
  const canMoveTo = (state: ActionItem['state']) =>
    hasNoRun && actions.some((action) => getShownState(action, today) !== state);
  return {
    ...(actions.length === 1 && getSingleActionCommands(actions[0])),
    complete: () => completeActions(actions),
    ...mapFields(INPUT_FIELD_KEYS, (key) => () => chooseField(actions, key)),
    defer: hasNoRun && (() => chooseField(actions, 'defer')),
    context: hasNoRun && (() => chooseContext(actions)),
    project: hasNoRun && (() => chooseProject(actions)),
    waiting: canMoveTo('waiting') && (() => moveToList(actions, '@waiting')),
    someday: canMoveTo('incubating') && (() => moveToList(actions, '@incubating')),
    makeNext: (canMoveTo('next') || (hasNoRun && actions.some(isBack))) && (() => makeNext(actions)),
    delete: hasNoRun && (() => deleteActions(actions)),
  };
}
