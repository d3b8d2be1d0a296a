export const IS_MAC = navigator.userAgent.includes('Mac');

/** Mod is Cmd on a Mac, where Ctrl with a letter edits text and Ctrl with a click opens a menu. Elsewhere it is Ctrl. */
export const isModPressed = (event: { ctrlKey: boolean; metaKey: boolean }): boolean =>
  IS_MAC ? event.metaKey : event.ctrlKey;
