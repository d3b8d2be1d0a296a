// An action's id changes with every edit of its line. Its row should stay its row, with the focus and the selection.
import { groupBy } from '../../shared/collections.ts';
import type { ActionItem, ListedAction } from './items.ts';

let count = 0;
export const newKey = (): string => `action-${count++}`;

/** The keys of actions that have gone, by id, for when an undo brings one back. */
const retired = new Map<string, string>();

/** Each likeness is tried on those that the ones before it left unmatched. */
const LIKENESSES: ((action: ListedAction) => string)[] = [
  ({ id }) => id,
  ({ text, file_path }) => `${file_path} ${text}`,
  ({ text }) => text,
  ({ line_number, file_path }) => `${file_path} ${line_number}`,
];

/** The key of each of the actions `now`: that of the one `before` that it most likely was. */
export function keysFor(before: readonly ActionItem[], now: readonly ListedAction[]): Map<ListedAction, string> {
  const keys = new Map<ListedAction, string>();
  for (const action of now) {
    const key = retired.get(action.id);
    if (key && retired.delete(action.id)) keys.set(action, key);
  }
  let unmatched = before;
  for (const likeness of LIKENESSES) {
    const alike = groupBy(unmatched.toReversed(), likeness);
    for (const action of now) {
      const match = keys.has(action) ? undefined : alike.get(likeness(action))?.pop();
      if (match) keys.set(action, match.key);
    }
    unmatched = [...alike.values()].flat().reverse();
    if (unmatched.length === 0) break;
  }
  for (const { id, key } of unmatched) retired.set(id, key);
  return keys;
}
