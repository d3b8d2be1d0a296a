// Normalising sorts each run of accents in quadratic time, so a run that no script needs is taken in parts.
const MANY_MARKS = /(\p{M}{100})/u;

const normalize = (text: string) => text.normalize('NFC');

// No character below the combining accents changes or combines.
const MAY_CHANGE = /[\u0300-\uffff]/;

export function nfc(text: string): string {
  if (!MAY_CHANGE.test(text)) return text;
  return text.length < 1000 ? normalize(text) : text.split(MANY_MARKS).map(normalize).join('');
}

/** For comparing without regard to case. Lower-casing alone would tell a word's final sigma from any other. */
export const foldCase = (text: string): string => nfc(text.toLowerCase()).replaceAll('ς', 'σ');

/** Text that is safe as part of one line: each run of line breaks or control characters becomes a space. */
export const toOneLine = (text: string): string =>
  text
    .replace(/\p{Cs}/gu, '\uFFFD')
    .split(/(?!\t)[\p{Cc}\u2028\u2029]/u)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');

/** The first `count` characters, never ending in half of one. */
export const firstChars = (text: string, count: number): string =>
  [...text.slice(0, count * 2)].slice(0, count).join('');
