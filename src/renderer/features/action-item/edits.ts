// What can be done to one action or to many. Each edit is one step of undo.

import { create } from 'zustand';
import { messageOf } from '../../../shared/errors.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { links } from '../../../shared/links.ts';
import type { InputFieldKey } from '../../../shared/vault/fields.ts';
import { isStalled } from '../../../shared/vault/rules.ts';
import type { StepInput } from '../../../shared/vault/step-inputs.ts';
import { type ActionItem, type EditStep, targetRow } from '../../data/vault/items.ts';
import { findProject, formatListName, getBlockingActions } from '../../data/vault/lookups.ts';
import { findSavedAction } from '../../data/vault/mirror.ts';
import { getVault, isVaultUnreachable } from '../../data/vault/use-vault.ts';
import { navigate } from '../../ui/state/location.ts';
import type { Toast } from '../../ui/state/overlays.ts';
import { usePreferences } from '../../ui/state/preferences.ts';
import { quote } from '../../ui/text/quote.ts';
import { getToday } from '../../ui/time/dates.ts';
import { editVault } from '../vault/edit.ts';
import { FIELD_CONTROLS } from '../vault/field-controls.tsx';
import { askContext, askProject, askValue } from '../vault/prompts.ts';

export type SelectedActions = readonly [ActionItem, ...ActionItem[]];
type ActionChanges = Omit<StepInput<'update'>, 'id'>;

/** The row that is being reworded, and the row whose edit failed, by their keys. */
export const useActionRowState = create<{ editing?: string; failed?: { key: string; message: string } }>()(() => ({}));

const describeActions = (actions: SelectedActions): string =>
  actions.length === 1 ? quote(actions[0].text) : pluralize(actions.length, 'action');

/** A failed edit of a single row is shown under that row. Any other failure is thrown. */
async function editRows(
  actions: SelectedActions,
  description: string,
  steps: EditStep[],
  toastAction?: Toast['action'],
): Promise<void> {
  useActionRowState.setState({ failed: undefined });
  await editVault(description, steps, toastAction).catch((error) => {
    const [{ key }] = actions;
    if (actions.length > 1 || !findSavedAction(key) || isVaultUnreachable()) throw error;
    useActionRowState.setState({ failed: { key, message: messageOf(error) } });
  });
}

const updateActions = (actions: SelectedActions, description: string, fields: (action: ActionItem) => ActionChanges) =>
  editRows(
    actions,
    description,
    actions.map((action) => ({ do: 'update', ...targetRow(action), ...fields(action) })),
  );

export function completeActions(actions: SelectedActions): Promise<void> {
  const vault = getVault();
  const [{ project: tag, context, state }] = actions;
  const keys = new Set(actions.flatMap(({ key, rec }) => (rec ? [] : key)));
  const project = findProject(vault, tag);
  const wasLast =
    project !== undefined &&
    isStalled(
      project,
      getBlockingActions(vault, project).filter(({ key }) => !keys.has(key)),
    );
  const toastAction = wasLast
    ? { label: 'What’s next?', run: () => navigate(links.project(project.filename, 'next')) }
    : undefined;
  if (state === 'next' && context) usePreferences.setState({ lastContext: context });
  return editRows(
    actions,
    `Completed ${describeActions(actions)}`,
    actions.map((action) => ({ do: 'complete', ...targetRow(action) })),
    toastAction,
  );
}

export const deleteActions = (actions: SelectedActions) =>
  editRows(
    actions,
    `Deleted ${describeActions(actions)}`,
    actions.map((action) => ({ do: 'delete', ...targetRow(action) })),
  );

/** Moving to Waiting resets the action's date, since a wait is counted from it. */
export const moveToList = (actions: SelectedActions, list: string) =>
  updateActions(actions, `Moved ${describeActions(actions)} to ${formatListName(list)}`, ({ state }) => ({
    context: list,
    ...(list === '@waiting' && state !== 'waiting' && { date: getToday() }),
  }));

export async function chooseContext(actions: SelectedActions): Promise<void> {
  const context = await askContext(describeActions(actions));
  if (context) await moveToList(actions, context);
}

/** Asks for a context only if one of them has none. */
export async function makeNext(actions: SelectedActions): Promise<void> {
  const { contexts } = getVault();
  const ownContext = ({ context }: ActionItem) => contexts.find((name) => name === context);
  const chosen = actions.every(ownContext) ? '' : await askContext(describeActions(actions));
  if (chosen === undefined) return;
  await updateActions(actions, `Made ${describeActions(actions)} next`, (action) => ({
    context: ownContext(action) ?? chosen,
    defer: null,
  }));
}

/** A deferred action of a context's list stays there until its day. One from the inbox or Someday moves to Deferred. */
export function setField(actions: SelectedActions, key: InputFieldKey, value: string | null): Promise<void> {
  const description = FIELD_CONTROLS[key].describeChange(describeActions(actions), value, getToday());
  return updateActions(actions, description, ({ state }) => ({
    [key]: value,
    ...(key === 'defer' && value && (state === 'inbox' || state === 'incubating') && { context: '@deferred' }),
  }));
}

export async function chooseField(actions: SelectedActions, key: InputFieldKey): Promise<void> {
  const { prompt, choices } = FIELD_CONTROLS[key];
  const canClear = actions.some((action) => action[key]);
  const value = await askValue(prompt, choices, describeActions(actions), canClear);
  if (value !== undefined) await setField(actions, key, value);
}

export async function chooseProject(actions: SelectedActions): Promise<void> {
  const project = await askProject(
    describeActions(actions),
    actions.some((action) => action.project),
  );
  if (project === undefined) return;
  const title = findProject(getVault(), project)?.title;
  await updateActions(
    actions,
    title ? `Put ${describeActions(actions)} in ${title}` : `Removed the project of ${describeActions(actions)}`,
    () => ({ project }),
  );
}

/** Adds a next action to chase the wait. The waiting action stays as it is. */
export async function addFollowUp(action: ActionItem): Promise<void> {
  const text = `Follow up: ${action.text}`;
  const context = await askContext(quote(text));
  const project = findProject(getVault(), action.project)?.filename;
  if (context) await editRows([action], `Added ${quote(text)} to ${context}`, [{ do: 'add', text, context, project }]);
}
