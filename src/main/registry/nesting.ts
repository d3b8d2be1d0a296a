/** Checking and storing a value both recurse, and would run out of stack. */
export const MAX_INPUT_DEPTH = 256;

/** Leaves room for the levels that a protocol puts around the arguments. */
const MAX_PARSED_DEPTH = 2 * MAX_INPUT_DEPTH;

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

export const isDeeperThan = (levels: number, value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner)));

/**
 * Empties, in place, each list and object that lies far past the limit. The call is still refused for its depth, but
 * without parsing millions of levels, which takes seconds and most of a gigabyte.
 */
export function blankTooDeep(json: Buffer): Buffer {
  let [depth, blankFrom, isInString] = [0, 0, false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) at += Number(byte === BACKSLASH);
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (++depth === MAX_PARSED_DEPTH) blankFrom = at + 1;
    } else if ((byte === CLOSE_LIST || byte === CLOSE_OBJECT) && depth-- === MAX_PARSED_DEPTH)
      json.fill(' ', blankFrom, at);
  }
  // The last byte may be the end of the line.
  return depth >= MAX_PARSED_DEPTH && blankFrom < json.length ? json.fill(' ', blankFrom, json.length - 1) : json;
}
