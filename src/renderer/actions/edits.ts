// What can be done to one action or to many. Each edit is one step of undo.
import { create } from 'zustand';
import { messageOf } from '../../shared/errors.ts';
import { pluralize } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import type { Step } from '../../shared/operations/vault/screens.ts';
import { isCutOff, useConnection } from '../api/connection.ts';
import { dayInFull, todayNow } from '../ui/dates.ts';
import { go } from '../ui/location.ts';
import { usePreferences } from '../ui/preferences.ts';
import { quoted } from '../ui/quoted.ts';
import type { Toast } from '../ui/toast.ts';
import { edit } from '../vault/edit.ts';
import { type ActionItem, about, type Intent } from '../vault/items.ts';
import { actionsOf, projectNamed } from '../vault/lookups.ts';
import { confirmedAction, vaultNow } from '../vault/mirror.ts';
import { askContext, askDay, askProject } from '../vault/questions.ts';
import { listTitle } from '../vault/tokens.ts';

export type Actions = readonly [ActionItem, ...ActionItem[]];
type Update = Omit<Extract<Step, { do: 'update' }>, 'do' | 'id'>;

/** The row that is being reworded, and the row whose edit failed, by their keys. */
export const useRowState = create<{ editing?: string; failed?: { key: string; message: string } }>()(() => ({}));

const nameOf = (actions: Actions): string =>
  actions.length === 1 ? quoted(actions[0].text) : pluralize(actions.length, 'action');

/** The failure of one row shows under it. Any other is thrown. */
async function editRows(actions: Actions, description: string, steps: Intent[], offer?: Toast['offer']): Promise<void> {
  useRowState.setState({ failed: undefined });
  await edit(description, steps, offer).catch((error) => {
    const [{ key }] = actions;
    if (actions.length > 1 || !confirmedAction(key) || isCutOff(useConnection.getState())) throw error;
    useRowState.setState({ failed: { key, message: messageOf(error) } });
  });
}

const update = (actions: Actions, description: string, fields: (action: ActionItem) => Update) =>
  editRows(
    actions,
    description,
    actions.map((action) => ({ do: 'update', ...about(action), ...fields(action) })),
  );

export function complete(actions: Actions): Promise<void> {
  const vault = vaultNow();
  const [{ project: tag, context, state }] = actions;
  const keys = new Set(actions.flatMap(({ key, rec }) => (rec ? [] : key)));
  const project = projectNamed(vault, tag);
  const wasLast =
    project?.folder === 'active' &&
    actionsOf(vault, project.filename).every(({ key, leaving }) => leaving || keys.has(key));
  const offer = wasLast
    ? { label: 'What’s next?', take: () => go(links.project(project.filename, 'next')) }
    : undefined;
  if (state === 'next' && context) usePreferences.setState({ lastContext: context });
  return editRows(
    actions,
    `Completed ${nameOf(actions)}`,
    actions.map((action) => ({ do: 'complete', ...about(action) })),
    offer,
  );
}

export const remove = (actions: Actions) =>
  editRows(
    actions,
    `Deleted ${nameOf(actions)}`,
    actions.map((action) => ({ do: 'delete', ...about(action) })),
  );

/** A wait counts from the day that it begins. */
export const moveTo = (actions: Actions, list: string) =>
  update(actions, `Moved ${nameOf(actions)} to ${listTitle(list)}`, ({ state }) => ({
    context: list,
    ...(list === '@waiting' && state !== 'waiting' && { date: todayNow() }),
  }));

export async function chooseContext(actions: Actions): Promise<void> {
  const context = await askContext(nameOf(actions));
  if (context) await moveTo(actions, context);
}

/** Asks for a context only if one of them has none. */
export async function makeNext(actions: Actions): Promise<void> {
  const { contexts } = vaultNow();
  const own = ({ context }: ActionItem) => contexts.find((name) => name === context);
  const chosen = actions.every(own) ? '' : await askContext(nameOf(actions));
  if (chosen === undefined) return;
  await update(actions, `Made ${nameOf(actions)} next`, (action) => ({ context: own(action) ?? chosen, defer: null }));
}

export async function chooseDue(actions: Actions): Promise<void> {
  const due = await askDay(
    'Due date',
    nameOf(actions),
    actions.some((action) => action.due),
  );
  if (due === undefined) return;
  const description = due
    ? `Made ${nameOf(actions)} due ${dayInFull(due, todayNow())}`
    : `Removed the due date of ${nameOf(actions)}`;
  await update(actions, description, () => ({ due }));
}

/** One that has a list stays on it, and comes back there by itself. */
export function deferUntil(actions: Actions, defer: string | null): Promise<void> {
  const description = defer
    ? `Deferred ${nameOf(actions)} until ${dayInFull(defer, todayNow())}`
    : `Removed the start date of ${nameOf(actions)}`;
  return update(actions, description, ({ state }) => ({
    defer,
    ...(defer && (state === 'inbox' || state === 'incubating') && { context: '@deferred' }),
  }));
}

export async function chooseDefer(actions: Actions): Promise<void> {
  const defer = await askDay(
    'Defer until',
    nameOf(actions),
    actions.some((action) => action.defer),
  );
  if (defer !== undefined) await deferUntil(actions, defer);
}

export async function chooseProject(actions: Actions): Promise<void> {
  const project = await askProject(
    nameOf(actions),
    actions.some((action) => action.project),
  );
  if (project === undefined) return;
  const title = projectNamed(vaultNow(), project)?.title;
  await update(
    actions,
    title ? `Put ${nameOf(actions)} in ${title}` : `Removed the project of ${nameOf(actions)}`,
    () => ({ project }),
  );
}

/** The wait goes on. What is added is the next action of chasing it. */
export async function followUp(action: ActionItem): Promise<void> {
  const text = `Follow up: ${action.text}`;
  const context = await askContext(quoted(text));
  const project = projectNamed(vaultNow(), action.project)?.filename;
  if (context) await editRows([action], `Added ${quoted(text)} to ${context}`, [{ do: 'add', text, context, project }]);
}
