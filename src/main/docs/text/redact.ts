import { splitWords } from './split-words.ts';

export const REDACTED = '[REDACTED]';

// At the end of a word too, as in `PGPASSWORD`.
const SECRET_WORDS = /(?:password|passwd|secret(?:key)?|token|credentials?|(?:api|access|private) ?key) /;

export const isSecretName = (key: string): boolean => SECRET_WORDS.test(` ${splitWords(key).join(' ')} `);

/** `--token-file` and `tokenType` mention a secret, but their values are not secret. */
const hasSecretValue = (name: string) =>
  isSecretName(name) && !/^(type|name|file|path)$/.test(splitWords(name).at(-1) ?? '');

// Text with no `@` after the password also matches, and is left as it is. This keeps the search linear.
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,256}:)(?!\d{1,5}\/)[^\s@]+(?:(?:@[^\s@/]{1,256}){0,4}(?=(@))|)/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,40}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,60}-----|$)/g;
// A token is the user of a URL, follows `Bearer`, or has a well-known prefix.
const TOKEN =
  /(?<=https?:\/\/)[\w-]{20,}(?=@)|(?<=\bBearer )[\w.~+/=-]{12,}|\b(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abprs]-|sk-|[sr]k_live_)(?=[\w-]{0,40}\d)[\w-]{20,}|\bAKIA[A-Z0-9]{16}\b/g;

export const redactPrivateKeys = (text: string): string => text.replace(PRIVATE_KEY, REDACTED);

/** Redacts what looks like a secret in any context: private keys, passwords in URLs and tokens. */
export const redactSecrets = (text: string): string =>
  redactPrivateKeys(text)
    .replace(URL_PASSWORD, (match, start, end) => (end ? start + REDACTED : match))
    .replace(TOKEN, REDACTED);

const SETTING = /(?<![\w-])(?:--[\w-]+ +(?![ -])|[\w-]+(?: = |=))/g;
const VALUE = /"[^"]*"|'[^']*'|[^\s;&|"']+/y;

/** For a command line or a connection string: also hides the value in `API_TOKEN=…` and `--password …`. */
export function redactSecretSettings(original: string): string {
  const text = redactSecrets(original);
  let [safe, done] = ['', 0];
  for (const { index, 0: name } of text.matchAll(SETTING)) {
    // `PWD` is a password in an ODBC connection string, but the working folder in a shell.
    const isOdbcPassword = /^pwd\b/i.test(name) && text[index - 1] === ';';
    if (index < done || !(hasSecretValue(name) || isOdbcPassword)) continue;
    VALUE.lastIndex = index + name.length;
    // A reference to a variable gives nothing away.
    if (/^"?[$%]/.test(text.slice(VALUE.lastIndex, VALUE.lastIndex + 2)) || !VALUE.test(text)) continue;
    safe += text.slice(done, index) + name + REDACTED;
    done = VALUE.lastIndex;
  }
  return safe + text.slice(done);
}

const LITERAL =
  /(?<![\w$])([\w$]+)(["']?(?:\??:[\w$ |[\]]{1,60})? ?= ?|["']?: ?)(["'`])(?:(?!\3)[^\\\n]|\\.){1,1000}\3(?! ?\|)/g;

/** For a signature: also hides the default in `apiKey = '…'`. */
export const redactSecretLiterals = (code: string): string =>
  redactSecrets(code).replace(LITERAL, (match, name, between, quote) =>
    hasSecretValue(name) ? name + between + quote + REDACTED + quote : match,
  );
