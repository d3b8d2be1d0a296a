// One-line YAML values. Front matter is read line by line, so that invalid YAML elsewhere in it hides nothing.

const INDICATOR_OR_COMMENT = /^[\s,[\]{}#&*!|>'"%@`]|^[-?:](\s|$)|:(\s|$)|\s#|\s$|^$/;
// Both YAML 1.1, which the original and many editors use, and 1.2.
const KEYWORD = /^(true|false|yes|no|on|off|y|n|null|~|=|<<|[-+]?\.(inf|nan))$/i;
const NUMBER = /^[-+]?(0[xob][\da-f_]+|(\d[\d_:]*(\.[\d_]*)?|\.\d[\d_]*)(e[-+]?\d+)?)$/i;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu;

/** Bare, unless YAML would read it as something else. */
export function writeScalar(value: string): string {
  const isSafe = [INDICATOR_OR_COMMENT, KEYWORD, NUMBER, UNPRINTABLE].every((pattern) => value.search(pattern) < 0);
  if (isSafe) return value;
  return JSON.stringify(value).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
