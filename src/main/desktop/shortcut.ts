import type { ElectronParts } from './electron-parts.ts';

export const acceleratorOf = (key: string): string => key.replace('Mod', 'CommandOrControl');

/** Returns the function that makes `key` the global shortcut, and says whether the system refused it. */
export function createShortcut({ globalShortcut }: ElectronParts, onPress: () => void) {
  let held: string | undefined;
  return (key: string | null): boolean => {
    const wanted = key ? acceleratorOf(key) : undefined;
    if (wanted === held) return false;
    if (held) globalShortcut.unregister(held);
    held = wanted && globalShortcut.register(wanted, onPress) ? wanted : undefined;
    return held !== wanted;
  };
}
