import ini from 'ini';
import { LineCounter, parseAllDocuments } from 'yaml';
import { isObject } from '../../../shared/objects.ts';
import { fieldAt, objectOf } from '../loose.ts';
import { configFormatOf } from '../repository/kinds.ts';
import { namesSecret, REDACTED, withoutKeys, withoutSecretSettings } from '../secrets.ts';
import { envEntries } from './dotenv.ts';
import { parseLooseJson } from './json.ts';
import { HTTP_METHODS } from './source.ts';
import { parseToml } from './toml.ts';
import { Unparsable } from './unparsable.ts';

function parseYaml(text: string): unknown {
  const lineCounter = new LineCounter();
  const values = parseAllDocuments(text, { lineCounter, merge: true, uniqueKeys: false, logLevel: 'silent' }).map(
    (document) => {
      const [error] = document.errors;
      if (error) throw new Unparsable(lineCounter.linePos(error.pos[0]).line);
      return document.toJS();
    },
  );
  return values.length > 1 ? values : values[0];
}

const PARSERS = {
  json: parseLooseJson,
  yaml: parseYaml,
  toml: parseToml,
  // The parser knows only `=`, and would take all of `password: …` for a key, or each line of a private key.
  ini: (text: string) => ini.parse(withoutKeys(text).replace(/^([\w. -]+):/gm, '$1=')),
  env: (text: string) => Object.fromEntries(envEntries(text)),
};

const parseSettings = (text: string, file: string) => PARSERS[configFormatOf(file) ?? 'json'](text) ?? null;

export interface Settings {
  keyCount: number;
  sensitiveKeys: string[];
  /** Safe to show. */
  data: unknown;
}

/** No secret of a config file gets past this function. */
export function readSettings(text: string, file: string): Settings {
  const hidesAll = configFormatOf(file) === 'env';
  const sensitiveKeys: string[] = [];
  let keyCount = 0;

  /** `name` is the key that tells what the value is: for the items of a list, the list's. */
  function masked(value: unknown, path: string[], name: string, inSecret: boolean): unknown {
    const isSecret = namesSecret(name);
    if (Array.isArray(value)) return value.map((item, index) => masked(item, [...path, `${index}`], name, inSecret));
    if (value instanceof Date || typeof value === 'bigint')
      return isSecret ? REDACTED : `${value instanceof Date ? value.toISOString() : value}`;
    if (isObject(value)) {
      const entries = Object.entries(value).map(([written, inner]) => {
        keyCount++;
        const key = withoutSecretSettings(written);
        // As in Kubernetes: `{name: DB_PASSWORD, value: …}`, and the data of a Secret.
        const told = key === 'value' && typeof value.name === 'string' ? value.name : key;
        const holdsSecrets = value.kind === 'Secret' && /^(stringD|d)ata$/.test(key);
        return [key, masked(inner, [...path, key], told, inSecret || isSecret || holdsSecrets)];
      });
      return Object.fromEntries(entries);
    }
    if (typeof value !== 'string')
      return typeof value === 'number' && /password|secret/i.test(name) && isSecret ? REDACTED : value;
    const isSensitive = value !== '' && (isSecret || withoutSecretSettings(value) !== value);
    if (isSensitive) sensitiveKeys.push(path.join('.'));
    return isSensitive || hidesAll || (inSecret && value) ? REDACTED : value;
  }

  const data = masked(parseSettings(text, file), [], '', false);
  return { keyCount, sensitiveKeys, data };
}

/** The operations of an OpenAPI file; none for any other file. */
export function readOperations(text: string, file: string): { method: string; path: string }[] {
  if (!/\b(openapi|swagger)["']?\s*:/.test(text)) return [];
  const api = objectOf(parseSettings(text, file));
  const paths = api.openapi || api.swagger ? objectOf(fieldAt(api, 'paths')) : {};
  return Object.entries(paths).flatMap(([path, item]) =>
    Object.keys(objectOf(item))
      .filter((method) => HTTP_METHODS.has(method))
      .map((method) => ({ method: method.toUpperCase(), path })),
  );
}
