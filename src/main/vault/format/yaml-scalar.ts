// Single YAML values. The `yaml` package is not used for them, because loading it would add a tenth to the server's start-up.

const INDICATOR_OR_COMMENT = /^[\s,[\]{}#&*!|>'"%@`]|^[-?:](\s|$)|:(\s|$)|\s#|\s$|^$/;
// Both YAML 1.1, which many editors use, and 1.2.
const KEYWORD = /^(true|false|yes|no|on|off|y|n|null|~|=|<<|[-+]?\.(inf|nan))$/i;
const NUMBER = /^[-+]?(0[xob][\da-f_]+|(\d[\d_:]*)?(\.[\d_]*)?(e[-+]?\d+)?)$/i;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu;

const escapeChar = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Bare, unless YAML would read it as something else. */
export function writeScalar(value: string): string {
  const isSafe = [INDICATOR_OR_COMMENT, KEYWORD, NUMBER, UNPRINTABLE].every((pattern) => value.search(pattern) < 0);
  return isSafe ? value : JSON.stringify(value).replace(UNPRINTABLE, escapeChar);
}

export interface YamlScalar {
  value: string;
  /** A trailing ` # comment`, with the white space before it. */
  comment: string;
}

const QUOTED = /^("[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*')(\s+#.*)?$/s;

// YAML's escapes that stand for another character, and those that stand for themselves.
const ESCAPES = new Map([
  ...Object.entries({ 0: '\0', a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r', e: '\x1b' }),
  ...Object.entries({ N: '\x85', _: '\xa0', L: '\u2028', P: '\u2029' }),
  ...[...' \t"/\\'].map((char): [string, string] => [char, char]),
]);
const ESCAPE = /\\(x\p{AHex}{2}|u\p{AHex}{4}|U00(?:0\p{AHex}|10)\p{AHex}{4}|.)/gsu;

function decodeEscapes(inner: string): string {
  let isValid = true;
  const value = inner.replace(ESCAPE, (_, code: string) => {
    const char = code.length > 2 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : ESCAPES.get(code);
    isValid &&= char !== undefined;
    return char ?? '';
  });
  // Such as "C:\Users", where the backslash was meant as it stands.
  return isValid ? value : inner;
}

const OUTER_BLANKS = /^[ \t]+|(?<![ \t])[ \t]+$/g;
const ODD_BACKSLASHES = /(?<!\\)(?:\\\\)*\\$/;

/** A quoted value that was wrapped over these lines, on one. In double quotes, a final backslash joins two. */
export function unwrap(lines: string[]): string {
  const parts = lines.map((line) => {
    const bare = line.replace(OUTER_BLANKS, '');
    if (!lines[0]?.startsWith('"') || !ODD_BACKSLASHES.test(bare)) return `${bare} `;
    // Or else it escapes the blank after it.
    return line.endsWith('\\') ? bare.slice(0, -1) : `${bare}${line.charAt(line.lastIndexOf('\\') + 1)} `;
  });
  return parts.join('').trimEnd();
}

/** Undefined unless the whole of `source` is one quoted value. */
export function readQuoted(source: string): YamlScalar | undefined {
  const [, quoted, comment = ''] = QUOTED.exec(source) ?? [];
  if (!quoted) return undefined;
  const inner = quoted.slice(1, -1);
  return { value: quoted.startsWith('"') ? decodeEscapes(inner) : inner.replaceAll("''", "'"), comment };
}

export function readPlain(source: string): YamlScalar {
  const hash = source.search(/(?<![^ \t])#/);
  const value = hash < 0 ? source : source.slice(0, hash).trimEnd();
  const comment = hash === 0 ? ` ${source}` : source.slice(value.length);
  return { value: /^(~|null)$/i.test(value) ? '' : value, comment };
}
