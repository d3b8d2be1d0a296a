/** Spells out the invisible characters that could hide or reorder text that a person is asked to approve. */
export const revealHiddenCharacters = (text: string): string =>
  text.replace(
    /[\u200B\u202A-\u202E\u2060\u2066-\u2069]/g,
    (mark) => `⟨U+${mark.charCodeAt(0).toString(16).toUpperCase()}⟩`,
  );
