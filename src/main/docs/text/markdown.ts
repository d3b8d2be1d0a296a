// Builds Markdown. People read it as source too, so it escapes as little as possible.
import { codeSpan, escapeInline } from '../../../shared/markdown.ts';

const CODE_SPAN = /(?<!`)`[^`]{1,1000}`(?!`)/u;
const MARKUP_CHARACTER = /[\\`*[\]<~$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u;
// A bare URL extends to the next space, so it would swallow the backslash that escapes a markup character.
const URL_BEFORE_MARKUP = /(?::(?=\/\/)|(?<=www)\.)(?![^ \\`*[\]<~$]{0,300}(?: |$))/u;
const TO_ESCAPE = new RegExp(
  [CODE_SPAN, MARKUP_CHARACTER, URL_BEFORE_MARKUP].map(({ source }) => source).join('|'),
  'giu',
);

/** Turns text from a repository into one paragraph. Code spans and bare URLs are kept, and other markup is escaped. */
export function escapeProse(text: string): string {
  const line = text
    .replace(/\s+/g, ' ')
    .replace(/\{@link(?:code|plain)? ([^ |{}]+)(?:[ |][^{}]*)?\}/g, '`$1`')
    .trim();
  return line
    .replace(TO_ESCAPE, (match) => (match.length > 1 ? match : `\\${match}`))
    .replace(/^(?=[#>+=-])|^\d+(?=[.)](?: |$))/, '$&\\');
}

/** Code in a table cell. A code span there cannot hold `\|`, so such text is escaped instead. */
export const codeCell = (text: string): string => (text.includes('\\|') ? escapeInline(text) : codeSpan(text));

export const codeList = (texts: readonly string[]): string => texts.map(codeSpan).join(', ');

export const locationSpan = ({ file, line }: { file: string; line: number }): string => codeSpan(`${file}:${line}`);

/** The cells must be Markdown already. Empty columns are left out, and without rows there is no table. */
export function table(headings: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const used = headings.map((_, column) => rows.some((cells) => cells[column]));
  const line = (cells: string[]) =>
    `| ${cells
      .filter((_, column) => used[column])
      .map((cell) => cell.replace(/\\.|\|/g, (match) => (match === '|' ? '\\|' : match)))
      .join(' | ')} |`;
  return [[headings, headings.map(() => '---'), ...rows].map(line).join('\n')];
}

export const bulletList = (items: string[]): string[] =>
  items.length > 0 ? [items.map((item) => `- ${item}`).join('\n')] : [];

export const subsection = (heading: string, parts: string[]): string[] =>
  parts.length > 0 ? [`### ${heading}`, ...parts] : [];
