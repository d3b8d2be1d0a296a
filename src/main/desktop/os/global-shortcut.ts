import type { ElectronApi } from '../runtime/electron-api.ts';

export const toAccelerator = (key: string): string => key.replace('Mod', 'CommandOrControl');

/** Returns a function that sets the global shortcut. That function returns true if the system refused the key. */
export function createShortcutBinder({ globalShortcut }: ElectronApi, onPress: () => void) {
  let registered: string | undefined;
  return (key: string | null): boolean => {
    const accelerator = key ? toAccelerator(key) : undefined;
    if (accelerator === registered) return false;
    if (registered) globalShortcut.unregister(registered);
    registered = accelerator && globalShortcut.register(accelerator, onPress) ? accelerator : undefined;
    return registered !== accelerator;
  };
}
