// Markdown that people will read as source too, so it escapes no more than it must.
import { codeSpan } from '../../shared/markdown.ts';

/** Prose from a repository, as one paragraph. Its code spans stay; no HTML, link, emphasis or heading gets through. */
export function prose(text: string): string {
  const line = text
    .replace(/\s+/g, ' ')
    .replace(/\{@link(?:code|plain)? ([^ |{}]+)[^{}]*\}/g, '`$1`')
    .trim();
  return line
    .replace(/(?<!`)`[^`]+`(?!`)|[\\`*[\]<~$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, (mark) =>
      mark.length > 1 ? mark : `\\${mark}`,
    )
    .replace(/^(?=[#>+=-])|(?<=^\d+)(?=[.)]( |$))/, '\\');
}

export const codeList = (texts: readonly string[]): string => texts.map(codeSpan).join(', ');

export const place = ({ file, line }: { file: string; line: number }): string => codeSpan(`${file}:${line}`);

/** Of cells that are Markdown already. Nothing if there are no rows; a column that is empty throughout is left out. */
export function table(headings: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const used = headings.map((_, column) => rows.some((cells) => cells[column]));
  const line = (cells: string[]) =>
    `| ${cells
      .filter((_, column) => used[column])
      .map((cell) => cell.replaceAll('|', '\\|'))
      .join(' | ')} |`;
  return [[headings, headings.map(() => '---'), ...rows].map(line).join('\n')];
}

export const bullets = (items: string[]): string[] =>
  items.length > 0 ? [items.map((item) => `- ${item}`).join('\n')] : [];

export const subsection = (heading: string, parts: string[]): string[] =>
  parts.length > 0 ? [`### ${heading}`, ...parts] : [];
