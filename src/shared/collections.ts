/** Groups in order of first appearance. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first item of each key. */
export const uniqueBy = <Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] =>
  [...groupBy(items, keyOf).values()].map(([first]) => first);

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Sorts by a day or a time, the earliest first and those without one last. */
export const sortEarliestFirst = <Item>(items: readonly Item[], dayOf: (item: Item) => string | null): Item[] =>
  items.toSorted((a, b) => {
    const first = dayOf(a) ?? '~';
    const second = dayOf(b) ?? '~';
    return first < second ? -1 : Number(first > second);
  });
