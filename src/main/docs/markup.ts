// Markdown that people will read as source too, so it escapes no more than it must.
import { codeSpan, escapeInline } from '../../shared/markdown.ts';

const CODE_SPAN = /(?<!`)`[^`]{1,1000}`(?!`)/u;
const MARK = /[\\`*[\]<~$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u;
// A bare address runs on to the next space, and would take in the backslash that disarms a mark.
const ADDRESS_BEFORE_MARK = /(?::(?=\/\/)|(?<=www)\.)(?![^ \\`*[\]<~$]{0,300}(?: |$))/u;
const TO_ESCAPE = new RegExp([CODE_SPAN, MARK, ADDRESS_BEFORE_MARK].map(({ source }) => source).join('|'), 'giu');

/** Prose from a repository, as one paragraph. Code spans and bare addresses stay; no other markup gets through. */
export function prose(text: string): string {
  const line = text
    .replace(/\s+/g, ' ')
    .replace(/\{@link(?:code|plain)? ([^ |{}]+)(?:[ |][^{}]*)?\}/g, '`$1`')
    .trim();
  return line
    .replace(TO_ESCAPE, (mark) => (mark.length > 1 ? mark : `\\${mark}`))
    .replace(/^(?=[#>+=-])|^\d+(?=[.)](?: |$))/, '$&\\');
}

/** Code for a table, whose code spans have no way to hold `\|`. */
export const codeCell = (text: string): string => (text.includes('\\|') ? escapeInline(text) : codeSpan(text));

export const codeList = (texts: readonly string[]): string => texts.map(codeSpan).join(', ');

export const place = ({ file, line }: { file: string; line: number }): string => codeSpan(`${file}:${line}`);

/** Of cells that are Markdown already. Nothing if there are no rows; a column that is empty throughout is left out. */
export function table(headings: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const used = headings.map((_, column) => rows.some((cells) => cells[column]));
  const line = (cells: string[]) =>
    `| ${cells
      .filter((_, column) => used[column])
      .map((cell) => cell.replace(/\\.|\|/g, (mark) => (mark === '|' ? '\\|' : mark)))
      .join(' | ')} |`;
  return [[headings, headings.map(() => '---'), ...rows].map(line).join('\n')];
}

export const bullets = (items: string[]): string[] =>
  items.length > 0 ? [items.map((item) => `- ${item}`).join('\n')] : [];

export const subsection = (heading: string, parts: string[]): string[] =>
  parts.length > 0 ? [`### ${heading}`, ...parts] : [];
