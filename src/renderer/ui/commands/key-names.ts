import { isModPressed } from './modifier.ts';

const CHORD_TIMEOUT_MS = 1500;

/** The key as a table of commands spells it, such as `Mod+Shift+Z`. */
export function getKeyName(event: KeyboardEvent): string {
  const { key, code, ctrlKey, altKey, shiftKey } = event;
  // On a keyboard with no Latin letters, a key is named by its physical position.
  const physicalKey = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key) ? /^Key(.)$/.exec(code)?.[1] : undefined;
  const cap = physicalKey ?? (key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key);
  // Many layouts need Shift or Alt for a sign or a digit, and Windows reports AltGr as Ctrl with Alt.
  if (!/^[A-Z]/.test(cap)) return isModPressed(event) && !(ctrlKey && altKey) ? `Mod+${cap}` : cap;
  return [isModPressed(event) && 'Mod', altKey && 'Alt', shiftKey && 'Shift', cap].filter(Boolean).join('+');
}

/** Returns a function that gives a key's name, or the chord that the key ends, such as `G T`. */
export function createChordReader(prefix: string): (event: KeyboardEvent) => string {
  let deadline = 0;
  return (event) => {
    const key = getKeyName(event);
    const chord = event.timeStamp < deadline && key.length === 1 ? `${prefix} ${key}` : key;
    deadline = chord === prefix ? event.timeStamp + CHORD_TIMEOUT_MS : 0;
    return chord;
  };
}
