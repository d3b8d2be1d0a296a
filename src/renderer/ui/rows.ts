// Moving the focus along the rows of a screen. A row is an element with `data-row`; its first control takes the focus.
export const focusedRow = (): HTMLElement | null => document.activeElement?.closest('[data-row]') ?? null;

/** Says whether there was a row to go to. With none focused, it goes to the first. */
export function focusRow(step: 1 | -1): boolean {
  const rows = [...document.querySelectorAll<HTMLElement>('[data-row]:not([data-leaving])')];
  const current = focusedRow();
  const target = rows[current ? rows.indexOf(current) + step : 0]?.querySelector<HTMLElement>('a, button, input');
  target?.focus();
  return Boolean(target);
}
