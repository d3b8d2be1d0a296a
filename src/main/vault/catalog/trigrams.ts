// A text's runs of three characters, as a few bits. They rule most texts out of a search without reading them.
const WORDS = 64;

export type Trigrams = Int32Array;

export function buildTrigrams(text: string): Trigrams {
  const bits = new Int32Array(WORDS);
  for (let end = 2; end < text.length; end++) {
    const hash = text.charCodeAt(end - 2) * 961 + text.charCodeAt(end - 1) * 31 + text.charCodeAt(end);
    const word = (hash >> 5) % WORDS;
    bits[word] = (bits[word] ?? 0) | (1 << (hash & 31));
  }
  return bits;
}

/** False only if the one text is sure not to contain the other. */
export function mayContain(whole: Trigrams, part: Trigrams): boolean {
  for (let word = 0; word < WORDS; word++) if ((part[word] ?? 0) & ~(whole[word] ?? 0)) return false;
  return true;
}
