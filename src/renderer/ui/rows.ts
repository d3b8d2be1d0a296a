// Moving the focus along the rows of a screen. A row is an element with `data-row`; its first control takes the focus.
const allRows = () => [...document.querySelectorAll<HTMLElement>('[data-row]:not([data-leaving])')];

export const focusedRow = (): HTMLElement | null => document.activeElement?.closest('[data-row]') ?? null;

function focus(row: HTMLElement | undefined): boolean {
  row?.querySelector<HTMLElement>('a, button, input')?.focus();
  return Boolean(row);
}

/** Says whether there was a row to go to. With none focused, it goes to the first. */
export function focusRow(step: 1 | -1): boolean {
  const rows = allRows();
  const current = focusedRow();
  return focus(rows[current ? rows.indexOf(current) + step : 0]);
}

/** Returns a function that, if the focused row has gone by then, focuses the one that took its place. */
export function keepPlace(): () => void {
  const row = focusedRow();
  const index = row ? allRows().indexOf(row) : -1;
  return () => {
    if (row && !row.isConnected) focus(allRows()[index] ?? allRows().at(-1));
  };
}
