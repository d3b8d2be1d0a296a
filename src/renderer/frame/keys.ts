// A control declares its own key with `aria-keyshortcuts`, so a key does just what a click would, and only when one could.
import { focusedRow, focusRow } from '../ui/rows.ts';
import { undo } from '../ui/toast.ts';
import { PLACES } from './places.ts';

const CHORD_MS = 1500;
const STEPS: Record<string, 1 | -1> = { J: 1, K: -1, ArrowDown: 1, ArrowUp: -1 };

let chordEnds = 0;

function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Some layouts need Shift for a sign such as the slash.
  const shift = shiftKey && /^\w+$/.test(key);
  const held = [ctrlKey && 'Control', metaKey && 'Meta', altKey && 'Alt', shift && 'Shift'].filter(Boolean);
  return [...held, key.length === 1 ? key.toUpperCase() : key].join('+');
}

function press(name: string, scope: ParentNode | null, selector = ''): boolean {
  const control = scope?.querySelector<HTMLElement>(`[aria-keyshortcuts~="${CSS.escape(name)}"]${selector}`);
  if (control instanceof HTMLInputElement && control.type === 'search') control.focus();
  else control?.click();
  return Boolean(control);
}

function goByChord(name: string, at: number): boolean {
  const place = at < chordEnds && PLACES.flat().find(({ chord }) => chord === name);
  chordEnds = name === 'G' ? at + CHORD_MS : 0;
  if (place) location.assign(place.link);
  return Boolean(place);
}

/** Says whether the key was ours. */
function handle(event: KeyboardEvent): boolean {
  const name = nameOf(event);
  const dialog = document.querySelector('dialog[open]');
  if (name.endsWith('+Enter')) return !event.repeat && press(name, dialog ?? document);
  if (dialog || (event.target as Element).matches('input:not([type=checkbox]), textarea, select')) return false;
  if (name === 'Control+Z' || name === 'Meta+Z') {
    void undo();
    return true;
  }
  if (goByChord(name, event.timeStamp)) return true;
  const step = STEPS[name];
  // Outside a list the arrows scroll.
  if (step) return (name.length === 1 || focusedRow() !== null) && focusRow(step);
  return !event.repeat && (press(name, focusedRow()) || press(name, document, ':not([data-row] *)'));
}

export function listenForKeys(): void {
  window.addEventListener('keydown', (event) => {
    // Filling a form from the browser's memory sends events that have no key.
    if (event.key && !event.isComposing && handle(event)) event.preventDefault();
  });
}
