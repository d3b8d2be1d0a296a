import { redactPrivateKeys } from '../text/redact.ts';

// A quoted value may run over several lines, none of which is a key.
const ENTRY =
  /^[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.-]*)[ \t]*=[ \t]*("[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^']*'|`[^`]*`|.*)/gm;

/** The keys and values of a `.env` file. Node's own parser takes a stray line for the start of the next key. */
export const parseDotenv = (text: string): [key: string, value: string][] =>
  [...redactPrivateKeys(text).matchAll(ENTRY)].map(([, key = '', value = '']) => [
    key,
    /^["'`]/.test(value) ? value.slice(1, -1) : value.replace(/(^|\s)#.*/, '').trim(),
  ]);
