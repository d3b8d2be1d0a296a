// A mark counts only after a letter or digit outside ASCII, so "é" loses its accent and "й" keeps its breve.
const NON_ASCII = /((?!\p{ASCII})[\p{L}\p{N}]\p{M}*)|\P{ASCII}/gu;

/** The filename, without `.md`, for a title. Empty if the title has no letter or digit. */
export const filenameFromTitle = (title: string): string =>
  title
    .normalize('NFKD')
    .replace(NON_ASCII, '$1')
    .toLowerCase()
    .replace(/[^a-z0-9\P{ASCII}]+/gu, '-')
    .replace(/^-|-$/g, '')
    .normalize('NFC');
