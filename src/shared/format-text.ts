import { KB, MB } from './limits.ts';

/** "1,200", of a whole number. `toLocaleString` would add 15 ms to a command, in loading its tables. */
export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** "1 run", "1,200 runs". For nouns whose plural adds an s. */
export const pluralize = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** The text on one line, cut to `maxLength` characters. */
export function truncate(text: string, maxLength: number): string {
  // A character is at most two units, and the text may be very long.
  const characters = [
    ...text
      .trim()
      .replace(/\s+/g, ' ')
      .slice(0, 2 * maxLength + 1),
  ];
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join('')}…` : characters.join('');
}

export function formatBytes(bytes: number): string {
  if (bytes < KB) return `${bytes} B`;
  if (bytes < MB) return `${Math.round(bytes / KB)} kB`;
  return bytes < KB * MB ? `${(bytes / MB).toFixed(1)} MB` : `${(bytes / KB / MB).toFixed(1)} GB`;
}

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
