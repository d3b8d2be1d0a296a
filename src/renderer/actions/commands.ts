import { links } from '../../shared/links.ts';
import { isBackOn } from '../../shared/vault/agenda.ts';
import type { Handlers } from '../commands/bindings.ts';
import { askToRecall, openHandOff } from '../hand-off/open.ts';
import { todayNow } from '../ui/dates.ts';
import { copyLink, openFile } from '../ui/files.ts';
import type { ActionItem } from '../vault/items.ts';
import { fileOf, stateOn } from '../vault/lookups.ts';
import { confirmedAction, vaultNow } from '../vault/mirror.ts';
import * as edits from './edits.ts';

/** The row may be ahead of its file, whose id is the one that counts. */
const asFiled = (action: ActionItem) => confirmedAction(action.key) ?? action;

function commandsOfOne(action: ActionItem): Handlers {
  const { run, key, state } = action;
  return {
    edit: !run && (() => edits.useRowState.setState({ editing: key })),
    handOff: !run && (() => openHandOff(asFiled(action))),
    recall: Boolean(run) && (() => askToRecall(asFiled(action))),
    followUp: state === 'waiting' && !run && (() => edits.followUp(action)),
    openFile: () => openFile(fileOf(vaultNow(), action)),
    copyLink: () => copyLink(links.action(asFiled(action).id)),
  };
}

/** One that is out with a workflow stays in Waiting until its run ends or it is recalled. */
export function actionCommands(actions: edits.Actions): Handlers {
  const today = todayNow();
  const isBack = isBackOn(today);
  const free = actions.every(({ run }) => !run);
  const someNot = (state: ActionItem['state']) => free && actions.some((action) => stateOn(today, action) !== state);
  return {
    ...(actions.length === 1 && commandsOfOne(actions[0])),
    complete: () => edits.complete(actions),
    due: () => edits.chooseDue(actions),
    defer: free && (() => edits.chooseDefer(actions)),
    context: free && (() => edits.chooseContext(actions)),
    project: free && (() => edits.chooseProject(actions)),
    waiting: someNot('waiting') && (() => edits.moveTo(actions, '@waiting')),
    someday: someNot('incubating') && (() => edits.moveTo(actions, '@incubating')),
    makeNext: (someNot('next') || (free && actions.some(isBack))) && (() => edits.makeNext(actions)),
    delete: free && (() => edits.remove(actions)),
  };
}
