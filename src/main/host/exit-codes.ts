/** How the desktop app's process exits. `tarmac app` falls back to the browser only on other codes. */
export const DESKTOP_EXIT = { quit: 0, cannotStart: 2 } as const;
