import { COMMAND_IDS, COMMANDS, type CommandId, isSingleKey } from '../../shared/commands.ts';
import { desktop } from '../data/transport/connection.ts';
import { findHandler, runCommand } from '../ui/commands/bindings.ts';
import { createChordReader, getKeyName } from '../ui/commands/key-names.ts';
import { IS_MAC } from '../ui/commands/modifier.ts';
import { useOverlays } from '../ui/state/overlays.ts';
import { usePreferences } from '../ui/state/preferences.ts';

const CHORD_PREFIX = 'G';
const TEXT_FIELD = 'input:not([type=checkbox], [type=radio]), textarea, select';
/** A field that was just submitted and cleared has no text to undo or select, so those keys go to the app. */
const HOLDS_TEXT = `:is(${TEXT_FIELD}):not([data-spent])`;
const PRESSABLE = 'a, button, input, summary';
/** Holding a key down must not tick, delete or approve one thing after another. */
const REPEATABLE_COMMANDS: CommandId[] = ['next', 'previous', 'selectDown', 'selectUp'];

/** Returns whether the key belongs to a command. */
function handleKey(event: KeyboardEvent, readChord: (event: KeyboardEvent) => string): boolean {
  // The modifier that is not Mod belongs to the system.
  if (IS_MAC ? event.ctrlKey : event.metaKey) return false;
  const target = event.target as HTMLElement;
  const typing = target.matches(TEXT_FIELD);
  const key = typing ? getKeyName(event) : readChord(event);
  if (target.closest('[role=menu]')) return false;
  if (typing && key === 'Escape' && useOverlays.getState().layers.length === 0) target.blur();
  if (typing && !key.startsWith('Mod+') && key !== 'F6') return false;
  if ((key === 'Enter' || key === 'Space') && target.matches(PRESSABLE)) return false;
  if (isSingleKey(key) && !usePreferences.getState().singleKeys) return false;

  const id = COMMAND_IDS.find((command) => COMMANDS[command].keys.includes(key) && findHandler(command));
  if (!id || (COMMANDS[id].notInText && target.matches(HOLDS_TEXT))) return false;
  if (!event.repeat || REPEATABLE_COMMANDS.includes(id)) runCommand(id);
  return true;
}

export function listenForCommands(): void {
  const readChord = createChordReader(CHORD_PREFIX);
  window.addEventListener('keydown', (event) => {
    // The browser's autofill sends events that have no key.
    if (event.key && !event.isComposing && !event.defaultPrevented && handleKey(event, readChord))
      event.preventDefault();
  });
  desktop?.onCommand((id) => {
    // The Edit menu's Undo, Redo and Select all belong to a field while it has the focus.
    if (COMMANDS[id].notInText && document.activeElement?.matches(HOLDS_TEXT)) document.execCommand(id);
    else runCommand(id);
  });
}
