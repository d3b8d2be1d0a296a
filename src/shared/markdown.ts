// Putting other people's text on a line of Markdown, or in a code block, so that it stays text.

export const splitLines = (text: string): string[] => text.split(/\r\n|[\r\n]/);

function escapeWord(word: string): string {
  const escaped = word.replace(/[\\`*_[\]<>|~&#$]/g, '\\$&');
  // A bare address would take the backslashes for part of itself, and so set the marks free.
  return escaped === word ? word : escaped.replace(/:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

/** For a heading, a list item or a table cell. */
export const escapeInline = (text: string): string => text.trim().split(/\s+/).map(escapeWord).join(' ');

const longestBackticks = (text: string) =>
  (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);

export function codeSpan(text: string): string {
  // Two backticks alone would pair with those of a later span.
  if (text === '') return '';
  const marks = '`'.repeat(longestBackticks(text) + 1);
  const line = splitLines(text).join(' ');
  return marks.length > 1 ? `${marks} ${line} ${marks}` : `${marks}${line}${marks}`;
}

export function codeBlock(text: string, language = ''): string {
  const fence = '`'.repeat(Math.max(3, longestBackticks(text) + 1));
  return `${fence}${language}\n${splitLines(text).join('\n')}\n${fence}`;
}

/** Nothing, if it has no blocks. */
export const section = (heading: string, blocks: string[]): string[] =>
  blocks.length > 0 ? [`## ${heading}`, ...blocks] : [];
