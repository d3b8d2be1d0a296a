// An action's id changes with every edit of its line. Its row should stay its row, with the focus and the selection.

import { groupBy } from '../../../shared/collections.ts';
import type { MirroredAction } from '../../../shared/vault/action.ts';
import type { ActionItem } from './items.ts';

export const createRowKey = (): string => crypto.randomUUID();

/** Each is tried on the actions that the earlier ones left unmatched. */
const MATCHERS: ((action: MirroredAction) => string)[] = [
  ({ id }) => id,
  ({ text, file_path }) => `${file_path} ${text}`,
  ({ text }) => text,
  ({ line_number, file_path }) => `${file_path} ${line_number}`,
];

/**
 * Returns each action `after` the key of the action `before` that it most likely was.
 * `retired` holds the keys of actions that have gone, by id, and is updated.
 */
export function matchRowKeys(
  before: readonly ActionItem[],
  after: readonly MirroredAction[],
  retired: Map<string, string>,
): Map<MirroredAction, string> {
  const keys = new Map<MirroredAction, string>();
  for (const action of after) {
    const key = retired.get(action.id);
    if (key && retired.delete(action.id)) keys.set(action, key);
  }
  let unmatched = before;
  for (const matcher of MATCHERS) {
    const alike = groupBy(unmatched.toReversed(), matcher);
    for (const action of after) {
      const match = keys.has(action) ? undefined : alike.get(matcher(action))?.pop();
      if (match) keys.set(action, match.key);
    }
    unmatched = [...alike.values()].flat().reverse();
    if (unmatched.length === 0) break;
  }
  for (const { id, key } of unmatched) retired.set(id, key);
  return keys;
}
