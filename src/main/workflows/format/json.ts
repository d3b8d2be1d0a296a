/** Undefined if the text is not JSON. Trimming also takes off a byte order mark. */
export function parseJson(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

/** The text of the first fenced block. */
export function firstFencedBlock(text: string): string | undefined {
  const opening = /(`{3,9}|(?<!\S)~{3,9}(?= ?\w{0,20}\r?\n))(?: ?[\w-]*[ \t]*\r?\n|json\b)?/.exec(text);
  if (!opening) return undefined;
  const [{ length }, marks = ''] = opening;
  const rest = text.slice(opening.index + length);
  // A fence that starts its line comes first, since backticks may stand inside a JSON string.
  const onOwnLine = rest.search(new RegExp(`\\n[ \\t]*${marks.slice(0, 3)}`));
  const end = onOwnLine < 0 ? rest.indexOf(marks) : onOwnLine;
  return end < 0 ? undefined : rest.slice(0, end);
}
