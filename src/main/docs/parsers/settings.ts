import ini from 'ini';
import { LineCounter, parseAllDocuments } from 'yaml';
import { KB } from '../../../shared/limits.ts';
import { objectOf } from '../loose.ts';
import { configFormatOf, isEnvFile } from '../repository/kinds.ts';
import { withoutKeys } from '../secrets.ts';
import { envEntries } from './dotenv.ts';
import { parseLooseJson } from './json.ts';
import { hintsAtSecret, type Masked, maskSecrets } from './masking.ts';
import { HTTP_METHODS } from './source.ts';
import { parseToml } from './toml.ts';
import { Unparsable } from './unparsable.ts';

function parseYaml(text: string): unknown {
  const lineCounter = new LineCounter();
  const options = { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'silent' } as const;
  const values = parseAllDocuments(text, options).map((document) => {
    const [error] = document.errors;
    if (error) throw new Unparsable(lineCounter.linePos(error.pos[0]).line);
    return document.toJS();
  });
  return values.length > 1 ? values : values[0];
}

/** A line that is indented past its key goes on with that key's value, as in `setup.cfg`. A secret keeps its own key. */
function unwrapped(text: string): string[] {
  const lines: string[] = [];
  let [keyDepth, isInSecret] = [Infinity, false];
  for (const line of text.split('\n').filter((each) => !/^\s*([#;]|$)/.test(each))) {
    const depth = line.search(/\S/);
    const isSecret = hintsAtSecret(/^([^:=]{1,200})[:=]/.exec(line.trim())?.[1] ?? '');
    if (depth > keyDepth && (isInSecret || !isSecret)) lines.push(`${lines.pop()} ${line.trim()}`);
    else {
      lines.push(line.trim());
      [keyDepth, isInSecret] = [line[depth] === '[' ? Infinity : depth, isSecret];
    }
  }
  return lines;
}

/** The parser would take `password: …` for a key, and `#fff` or the `;` of a connection string for a comment. */
function asParserReads(line: string): string {
  const [, key, value] = /^([\w. \t-]+(?=:)|[^=[][^=]*(?==))[:=]\s*(.*)/s.exec(line) ?? [];
  if (value === undefined) return line;
  return `${key}=${/^["']/.test(value) ? value : value.replace(/^#(?=\S)|(?<=[^\s\\])[#;]/g, '\\$&')}`;
}

const parseIni = (text: string) => ini.parse(unwrapped(withoutKeys(text)).map(asParserReads).join('\n'));

const LARGEST_COPIED = 20 * KB;

const PARSERS = {
  json: parseLooseJson,
  yaml: parseYaml,
  toml: parseToml,
  ini: parseIni,
  env: (text: string) => Object.fromEntries(envEntries(text)),
};

const parseSettings = (text: string, file: string) => PARSERS[configFormatOf(file) ?? 'json'](text) ?? null;

export function readSettings(text: string, file: string): Masked {
  const masked = maskSecrets(parseSettings(text, file), isEnvFile(file));
  return Buffer.byteLength(text) > LARGEST_COPIED ? { ...masked, data: null } : masked;
}

/** The operations of an OpenAPI file; none for any other file. */
export function readOperations(text: string, file: string): { method: string; path: string }[] {
  if (!/\b(openapi|swagger)["']?\s*:/.test(text)) return [];
  const api = objectOf(parseSettings(text, file));
  const paths = api.openapi || api.swagger ? objectOf(api.paths) : {};
  return Object.entries(paths).flatMap(([path, item]) =>
    Object.keys(objectOf(item))
      .filter((method) => HTTP_METHODS.has(method))
      .map((method) => ({ method: method.toUpperCase(), path })),
  );
}
