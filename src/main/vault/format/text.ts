// Normalising sorts each run of accents in quadratic time, so a run that no script needs is taken in parts.
const MANY_MARKS = /(\p{M}{100})/u;

const normalised = (text: string) => text.normalize('NFC');

// No character below the combining accents changes or combines.
const MAY_CHANGE = /[\u0300-\uffff]/;
const NOT_ASCII = /[\u0080-\uffff]/;

export function nfc(text: string): string {
  if (!MAY_CHANGE.test(text)) return text;
  return text.length < 1000 ? normalised(text) : text.split(MANY_MARKS).map(normalised).join('');
}

/** For comparing without regard to case. Lower-casing alone would tell a word's final sigma from any other. */
export const fold = (text: string): string => nfc(text.toLowerCase()).replaceAll('ς', 'σ');

/** Its UTF-8 bytes, which compare by code point. JavaScript compares UTF-16 units, which puts emoji too early. */
export const sortKey = (text: string): string => (NOT_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text);

/** For sort keys, and for dates. */
export const ascending = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const sortedBy = <Item>(items: readonly Item[], textOf: (item: Item) => string): Item[] =>
  items
    .map((item) => ({ item, key: sortKey(textOf(item)) }))
    .sort((a, b) => ascending(a.key, b.key))
    .map(({ item }) => item);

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
