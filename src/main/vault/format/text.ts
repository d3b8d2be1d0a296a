export const nfc = (text: string): string => text.normalize('NFC');

/** For comparing without regard to case. Lower-casing alone would tell a word's final sigma from any other. */
export const fold = (text: string): string => nfc(text.toLowerCase()).replaceAll('ς', 'σ');

/** JavaScript's own `<` compares UTF-16 units, which puts emoji before some CJK forms. */
export function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export const sortedBy = <Item>(items: readonly Item[], key: (item: Item) => string): Item[] =>
  items.toSorted((a, b) => byCodePoint(key(a), key(b)));

/** Groups in order of first appearance. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Text that is safe as part of one line: each run of line breaks or control characters becomes a space. */
export const oneLine = (text: string): string =>
  text
    .replace(/\p{Cs}/gu, '\uFFFD')
    .split(/(?!\t)[\p{Cc}\u2028\u2029]/u)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');

/** The first `count` characters, never ending in half of one. */
export const firstChars = (text: string, count: number): string =>
  [...text.slice(0, count * 2)].slice(0, count).join('');
