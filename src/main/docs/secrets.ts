import { wordsOf } from './name-words.ts';

export const REDACTED = '[REDACTED]';

// At the end of a word too, as in `PGPASSWORD`.
const SECRET_WORDS = /(?:password|passwd|secret(?:key)?|token|credentials?|(?:api|access|private) ?key) /;

export const namesSecret = (key: string): boolean => SECRET_WORDS.test(` ${wordsOf(key).join(' ')} `);

/** `--token-file` and `tokenType` tell of a secret, and hold none. */
const holdsSecret = (name: string) => namesSecret(name) && !/^(type|name|file|path)$/.test(wordsOf(name).at(-1) ?? '');

// A word with no `@` to end the password is matched too, so that it is searched only once.
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,256}:)(?!\d{1,5}\/)[^\s@]+(?:(?:@[^\s@/]{1,256}){0,4}(?=(@))|)/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,40}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,60}-----|$)/g;
// A token may stand as the user of a URL, or after `Bearer`; many can be told by how they begin.
const TOKEN =
  /(?<=https?:\/\/)[\w-]{20,}(?=@)|(?<=\bBearer )[\w.~+/=-]{12,}|\b(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abprs]-|sk-|[sr]k_live_)(?=[\w-]{0,40}\d)[\w-]{20,}|\bAKIA[A-Z0-9]{16}\b/g;

export const withoutKeys = (text: string): string => text.replace(PRIVATE_KEY, REDACTED);

/** Hides what is a secret by its form, wherever it stands. */
export const withoutSecrets = (text: string): string =>
  withoutKeys(text)
    .replace(URL_PASSWORD, (all, start, end) => (end ? start + REDACTED : all))
    .replace(TOKEN, REDACTED);

const SETTING = /(?<![\w-])(?:--[\w-]+ +(?![ -])|[\w-]+(?: = |=))/g;
const VALUE = /"[^"]*"|'[^']*'|[^\s;&|"']+/y;

/** For a command line or a connection string: also hides the value in `API_TOKEN=…` and `--password …`. */
export function withoutSecretSettings(given: string): string {
  const text = withoutSecrets(given);
  let [safe, done] = ['', 0];
  for (const { index, 0: name } of text.matchAll(SETTING)) {
    // ODBC's word for a password is the shell's for a folder.
    const isOdbcPassword = /^pwd\b/i.test(name) && text[index - 1] === ';';
    if (index < done || !(holdsSecret(name) || isOdbcPassword)) continue;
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
export const withoutSecretLiterals = (code: string): string =>
  withoutSecrets(code).replace(LITERAL, (all, name, between, mark) =>
    holdsSecret(name) ? name + between + mark + REDACTED + mark : all,
  );
