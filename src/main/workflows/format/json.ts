/** Undefined if the text is not JSON. */
export function parseJson(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The text of the first fenced block. */
export function firstFencedBlock(text: string): string | undefined {
  const opening = /```(?:[\w-]*[ \t]*\r?\n|json\b)?/.exec(text);
  if (!opening) return undefined;
  const start = opening.index + opening[0].length;
  // A fence at the start of a line comes first, since backticks may stand inside a JSON string.
  const end = [text.indexOf('\n```', start), text.indexOf('```', start)].find((index) => index >= 0);
  return end === undefined ? undefined : text.slice(start, end);
}
