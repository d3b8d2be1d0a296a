/** Names the characters that would hide or reorder what a person is asked to read. */
export const visible = (text: string): string =>
  text.replace(
    /[\u200B\u202A-\u202E\u2060\u2066-\u2069]/g,
    (mark) => `⟨U+${mark.charCodeAt(0).toString(16).toUpperCase()}⟩`,
  );
