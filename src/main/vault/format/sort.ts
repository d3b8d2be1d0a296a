// Tools list names in the order of their code points, whatever the machine's language.
const NOT_ASCII = /[\u0080-\uffff]/;

/** Its UTF-8 bytes, which compare by code point. JavaScript compares UTF-16 units, which puts emoji too early. */
export const sortKey = (text: string): string => (NOT_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text);

/** For sort keys, and for dates. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const sortByText = <Item>(items: readonly Item[], getText: (item: Item) => string): Item[] =>
  items
    .map((item) => ({ item, key: sortKey(getText(item)) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ item }) => item);
