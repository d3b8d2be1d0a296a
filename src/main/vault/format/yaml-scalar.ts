// Single YAML values. Front matter is read line by line, so that invalid YAML elsewhere in it hides nothing.
import { CST } from 'yaml';

const INDICATOR_OR_COMMENT = /^[\s,[\]{}#&*!|>'"%@`]|^[-?:](\s|$)|:(\s|$)|\s#|\s$|^$/;
// Both YAML 1.1, which many editors use, and 1.2.
const KEYWORD = /^(true|false|yes|no|on|off|y|n|null|~|=|<<|[-+]?\.(inf|nan))$/i;
const NUMBER = /^[-+]?(0[xob][\da-f_]+|(\d[\d_:]*(\.[\d_]*)?|\.[\d_]+)(e[-+]?\d+)?)$/i;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu;

const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Bare, unless YAML would read it as something else. */
export function writeScalar(value: string): string {
  const isSafe = [INDICATOR_OR_COMMENT, KEYWORD, NUMBER, UNPRINTABLE].every((pattern) => value.search(pattern) < 0);
  return isSafe ? value : JSON.stringify(value).replace(UNPRINTABLE, escaped);
}

export interface Scalar {
  value: string;
  /** A trailing ` # comment`, with the white space before it. */
  comment: string;
}

const QUOTED = /^("[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*')(\s+#.*)?$/s;

/** Undefined unless the whole of `source` is one quoted value. */
export function readQuoted(source: string): Scalar | undefined {
  const [, quoted, comment = ''] = QUOTED.exec(source) ?? [];
  if (!quoted) return undefined;
  const type = quoted.startsWith('"') ? 'double-quoted-scalar' : 'single-quoted-scalar';
  let isValid = true;
  const { value } = CST.resolveAsScalar({ type, source: quoted, offset: 0, indent: 0 }, true, () => {
    isValid = false;
  });
  // Such as "C:\Users", where the backslash was meant as it stands.
  return { value: isValid ? value : quoted.slice(1, -1), comment };
}

export function readPlain(source: string): Scalar {
  const hash = source.search(/(?<!\S)#/);
  const value = hash < 0 ? source : source.slice(0, hash).trimEnd();
  const comment = hash === 0 ? ` ${source}` : source.slice(value.length);
  return { value: /^(~|null)$/i.test(value) ? '' : value, comment };
}
