import { expect, test } from 'vitest';
import type { ActionItem } from './items.ts';
import { matchRowKeys } from './row-keys.ts';

/** Each action as `id text`, on consecutive lines of one file. Its key is its id. */
const listed = (file_path: string, ...actions: string[]) =>
  actions.map((action, line_number) => {
    const [id, text] = action.split(' ');
    return { id, key: id, text, file_path, line_number } as ActionItem;
  });

function keysAfter(before: ActionItem[], now: ActionItem[], retired = new Map<string, string>()) {
  const keys = matchRowKeys(before, now, retired);
  return now.map((action) => keys.get(action));
}

test('a row stays with its action when that is retagged, moved or reworded', () => {
  const before = listed('home', 'a Sweep', 'b Mop', 'c Dust');
  const now = [...listed('home', 'n New', 'd Sweep', 'e Polish'), ...listed('phone', 'x Other', 'f Mop')];
  expect(keysAfter(before, now)).toEqual([undefined, 'a', 'c', undefined, 'b']);
});

test('twins keep their order', () => {
  expect(keysAfter(listed('home', 'g Same', 'h Same'), listed('home', 'i Same', 'j Same'))).toEqual(['g', 'h']);
});

test('an action that comes back gets its old row, once', () => {
  const gone = listed('home', 'k Gone');
  const retired = new Map<string, string>();
  keysAfter(gone, [], retired);
  expect([keysAfter([], gone, retired), keysAfter([], gone, retired)]).toEqual([['k'], [undefined]]);
});
