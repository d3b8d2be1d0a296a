import ini from 'ini';
import { LineCounter, parseAllDocuments } from 'yaml';
import { KB } from '../../../shared/limits.ts';
import { asObject } from '../data/untyped.ts';
import { parseDotenv } from '../formats/dotenv.ts';
import { getConfigFormat, isEnvFile } from '../formats/file-types.ts';
import { parseJsonWithComments } from '../formats/json.ts';
import { ParseError } from '../formats/parse-error.ts';
import { parseToml } from '../formats/toml.ts';
import { redactPrivateKeys } from '../text/redact.ts';
import { type MaskedConfig, maskSecrets, mayBeSecret } from './mask-config.ts';
import { HTTP_METHODS } from './model/parsed-source.ts';

function parseYaml(text: string): unknown {
  const lineCounter = new LineCounter();
  const options = { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'silent' } as const;
  const values = parseAllDocuments(text, options).map((document) => {
    const [error] = document.errors;
    if (error) throw new ParseError(lineCounter.linePos(error.pos[0]).line);
    return document.toJS();
  });
  return values.length > 1 ? values : values[0];
}

/**
 * A line indented deeper than its key continues that key's value, as in `setup.cfg`. A secret's key always starts a new
 * entry.
 */
function joinContinuationLines(text: string): string[] {
  const lines: string[] = [];
  let [keyDepth, isInSecret] = [Infinity, false];
  for (const line of text.split('\n').filter((raw) => !/^\s*([#;]|$)/.test(raw))) {
    const depth = line.search(/\S/);
    const isSecret = mayBeSecret(/^([^:=]{1,200})[:=]/.exec(line.trim())?.[1] ?? '');
    if (depth > keyDepth && (isInSecret || !isSecret)) lines.push(`${lines.pop()} ${line.trim()}`);
    else {
      lines.push(line.trim());
      [keyDepth, isInSecret] = [line[depth] === '[' ? Infinity : depth, isSecret];
    }
  }
  return lines;
}

/** The parser would take `password: …` for a key, and `#fff` or the `;` of a connection string for a comment. */
function normalizeIniLine(line: string): string {
  const [, key, value] = /^([\w. \t-]+(?=:)|[^=[][^=]*(?==))[:=]\s*(.*)/s.exec(line) ?? [];
  if (value === undefined) return line;
  return `${key}=${/^["']/.test(value) ? value : value.replace(/^#(?=\S)|(?<=[^\s\\])[#;]/g, '\\$&')}`;
}

const parseIni = (text: string) =>
  ini.parse(joinContinuationLines(redactPrivateKeys(text)).map(normalizeIniLine).join('\n'));

const MAX_COPIED_BYTES = 20 * KB;

const PARSERS = {
  json: parseJsonWithComments,
  yaml: parseYaml,
  toml: parseToml,
  ini: parseIni,
  env: (text: string) => Object.fromEntries(parseDotenv(text)),
};

const parseConfig = (text: string, file: string) => PARSERS[getConfigFormat(file) ?? 'json'](text) ?? null;

export function readConfig(text: string, file: string): MaskedConfig {
  const masked = maskSecrets(parseConfig(text, file), isEnvFile(file));
  return Buffer.byteLength(text) > MAX_COPIED_BYTES ? { ...masked, data: null } : masked;
}

/** The operations of an OpenAPI file; none for any other file. */
export function readOpenApiOperations(text: string, file: string): { method: string; path: string }[] {
  if (!/\b(openapi|swagger)["']?\s*:/.test(text)) return [];
  const api = asObject(parseConfig(text, file));
  const paths = api.openapi || api.swagger ? asObject(api.paths) : {};
  return Object.entries(paths).flatMap(([path, item]) =>
    Object.keys(asObject(item))
      .filter((method) => HTTP_METHODS.has(method))
      .map((method) => ({ method: method.toUpperCase(), path })),
  );
}
