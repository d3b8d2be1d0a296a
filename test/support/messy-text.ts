// Pieces of text as people, their editors and their clipboards really leave them, for property tests.
import fc from 'fast-check';

export const ODD_SPACES = [' ', '  ', '\t', '\u00a0', '\u2003', '\u3000'];

export const ODD_CHARS = [
  '\0',
  '\x1b',
  '\ud800',
  '\x85',
  '\u2028',
  '\u200b',
  '\uFEFF',
  '\uFE0F',
  'e\u0301',
  'İ',
  'ς',
  '注',
  '👩‍🍳',
];

/** Up to `most` pieces, joined. */
export const madeOf = (pieces: string[], most: number) =>
  fc.string({ unit: fc.constantFrom(...pieces), maxLength: most, size: 'max' });
