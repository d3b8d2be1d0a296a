import { COMMAND_IDS, COMMANDS, type CommandId, isSingleKey } from '../../shared/commands.ts';
import { desktop } from '../api/connection.ts';
import { usePreferences } from '../ui/preferences.ts';
import { handlerOf, runCommand, useLayers } from './bindings.ts';
import { holdsMod, IS_MAC } from './modifier.ts';

const CHORD_MS = 1500;
const TEXT_FIELD = 'input:not([type=checkbox], [type=radio]), textarea, select';
/** A field that has just handed its text over has nothing of its own to undo or select. */
const HOLDS_TEXT = `:is(${TEXT_FIELD}):not([data-spent])`;
const PRESSABLE = 'a, button, input, summary';
/** Holding a key down must not tick, delete or approve one thing after another. */
const REPEATING: CommandId[] = ['next', 'previous', 'selectDown', 'selectUp'];

let chordEnds = 0;

function nameOf(event: KeyboardEvent): string {
  const { key, code, ctrlKey, altKey, shiftKey } = event;
  // On a keyboard with no Latin letters, a key goes by its place.
  const placed = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key) ? /^Key(.)$/.exec(code)?.[1] : undefined;
  const cap = placed ?? (key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key);
  // Many layouts need Shift or Alt for a sign or a digit, and Windows reports AltGr as Ctrl with Alt.
  if (!/^[A-Z]/.test(cap)) return holdsMod(event) && !(ctrlKey && altKey) ? `Mod+${cap}` : cap;
  return [holdsMod(event) && 'Mod', altKey && 'Alt', shiftKey && 'Shift', cap].filter(Boolean).join('+');
}

/** The key, or the chord that it ends. */
function withChord(key: string, at: number): string {
  const chord = at < chordEnds && key.length === 1 ? `G ${key}` : key;
  chordEnds = chord === 'G' ? at + CHORD_MS : 0;
  return chord;
}

/** Says whether the key was ours. */
function handle(event: KeyboardEvent): boolean {
  // The modifier that is not Mod belongs to the system.
  if (IS_MAC ? event.ctrlKey : event.metaKey) return false;
  const target = event.target as HTMLElement;
  const typing = target.matches(TEXT_FIELD);
  const key = typing ? nameOf(event) : withChord(nameOf(event), event.timeStamp);
  if (target.closest('[role=menu]')) return false;
  if (typing && key === 'Escape' && useLayers.getState().open.length === 0) target.blur();
  if (typing && !key.startsWith('Mod+') && key !== 'F6') return false;
  if ((key === 'Enter' || key === 'Space') && target.matches(PRESSABLE)) return false;
  if (isSingleKey(key) && !usePreferences.getState().singleKeys) return false;

  const id = COMMAND_IDS.find((one) => COMMANDS[one].keys.includes(key) && handlerOf(one));
  if (!id || (COMMANDS[id].notInText && target.matches(HOLDS_TEXT))) return false;
  if (!event.repeat || REPEATING.includes(id)) runCommand(id);
  return true;
}

export function listenForCommands(): void {
  window.addEventListener('keydown', (event) => {
    // Filling a form from the browser's memory sends events that have no key.
    if (event.key && !event.isComposing && !event.defaultPrevented && handle(event)) event.preventDefault();
  });
  desktop?.onCommand((id) => {
    // The Edit menu's Undo, Redo and Select all belong to a field while it has the focus.
    if (COMMANDS[id].notInText && document.activeElement?.matches(HOLDS_TEXT)) document.execCommand(id);
    else runCommand(id);
  });
}
