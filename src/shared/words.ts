import { KB, MB } from './limits.ts';

/** "1,200", of a whole number. `toLocaleString` would add 15 ms to a command, in loading its tables. */
export const withCommas = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** "1 run", "1,200 runs". For nouns whose plural adds an s. */
export const counted = (count: number, noun: string): string => `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`;

/** The text on one line, cut to `longest` characters. */
export function shortened(text: string, longest: number): string {
  // A character is at most two units, and the text may be very long.
  const characters = [
    ...text
      .trim()
      .replace(/\s+/g, ' ')
      .slice(0, 2 * longest + 1),
  ];
  return characters.length > longest ? `${characters.slice(0, longest - 1).join('')}…` : characters.join('');
}

export function sizeInWords(bytes: number): string {
  if (bytes < KB) return `${bytes} B`;
  if (bytes < MB) return `${Math.round(bytes / KB)} kB`;
  return bytes < KB * MB ? `${(bytes / MB).toFixed(1)} MB` : `${(bytes / KB / MB).toFixed(1)} GB`;
}
