import type { ActionItem } from './items.ts';

/** Returns a function that puts the ticked rows back where they were, each before the row that then followed it. */
export function keepLeavingRows(ticked: ReadonlySet<string | undefined>, shown: ActionItem[]) {
  const before = new Map<string | undefined, ActionItem[]>();
  let pendingRows: ActionItem[] = [];
  for (const action of shown) {
    if (ticked.has(action.key)) pendingRows.push({ ...action, leaving: true });
    else if (pendingRows.length > 0 && !action.leaving) {
      before.set(action.key, pendingRows);
      pendingRows = [];
    }
  }
  return (actions: ActionItem[]): ActionItem[] => {
    const all: ActionItem[] = [];
    for (const action of actions) {
      for (const gone of before.get(action.key) ?? []) all.push(gone);
      if (!ticked.has(action.key)) all.push(action);
    }
    return all.concat(pendingRows);
  };
}
