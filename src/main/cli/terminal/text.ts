// Text for a terminal.
import { stripVTControlCharacters, styleText } from 'node:util';

/** Text from the vault, an agent or a script must not be able to move the cursor or rewrite what a person is asked. */
export const printable = (text: string): string => stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');

/** Printable, and in a style where the terminal has styles. */
export const styled = (style: Parameters<typeof styleText>[0], text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, printable(text)) : printable(text);

export const indented = (text: string) => text.trimEnd().replace(/^(?=.)/gm, '  ');

export function columns(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
