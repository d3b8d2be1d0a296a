/** Undefined if the text is not JSON. Trimming also takes off a byte order mark. */
export function parseJson(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

/** Replaces what `pattern` matches outside the strings of a JSON text. */
function replaceOutsideStrings(json: string, pattern: RegExp, replace: (found: string) => string): string {
  let isInString = false;
  return json.replace(new RegExp(String.raw`\\.|"|${pattern.source}`, 'g'), (found) => {
    if (found === '"') isInString = !isInString;
    return isInString || /^["\\]/.test(found) ? found : replace(found);
  });
}

const LONG_INTEGER = /(?<![\d.eE+-])-?[1-9]\d{15,}(?![\d.eE])/;

/** Like `parseJson`, but an integer that a number would round, such as a database id, is given as text. */
export function parseOutput(text: string | undefined): unknown {
  const quoted = (digits: string) => (Number.isSafeInteger(Number(digits)) ? digits : `"${digits}"`);
  return parseJson(text && LONG_INTEGER.test(text) ? replaceOutsideStrings(text, LONG_INTEGER, quoted) : text);
}

/** Valid JSON without its white space, and with every digit of a long integer. */
export const compactJson = (json: string): string =>
  LONG_INTEGER.test(json) ? replaceOutsideStrings(json, /\s+/, () => '') : JSON.stringify(parseJson(json));

function readFencedBlock(opening: RegExpExecArray | null): string | undefined {
  if (!opening) return undefined;
  const [{ length }, marks = ''] = opening;
  const rest = opening.input.slice(opening.index + length);
  // A fence that starts its line comes first, since backticks may stand inside a JSON string.
  const onOwnLine = rest.search(new RegExp(`\\n[ \\t]*${marks.slice(0, 3)}`));
  const end = onOwnLine < 0 ? rest.indexOf(marks) : onOwnLine;
  return end < 0 ? undefined : rest.slice(0, end);
}

/** The text of the first fenced block. Tildes also underline headings, so they count only around JSON. */
export function findFencedBlock(text: string): string | undefined {
  const backticks = /(`{3,9})(?: ?[\w-]*[ \t]*\r?\n|json\b)?/.exec(text);
  const tildes = /(?<!\S)(~{3,9}) ?\w{0,20}\r?\n/.exec(text);
  const inTildes = tildes && tildes.index < (backticks?.index ?? Infinity) ? readFencedBlock(tildes) : undefined;
  return parseJson(inTildes) === undefined ? readFencedBlock(backticks) : inTildes;
}

/** The whole output as JSON, or else its first fenced block. */
export const extractJson = (output: string): unknown => parseOutput(output) ?? parseOutput(findFencedBlock(output));
