import type { z } from 'zod';
import { messageOf, TarmacError } from '../../shared/errors.ts';
import { describeIssues, plainMessages } from '../../shared/issues.ts';
import { isObject } from '../../shared/objects.ts';
import { writeAtomically } from './atomic-file.ts';
import { readText } from './files.ts';
import { refuseNewer } from './format-version.ts';
import type { Home } from './home.ts';
import { withLock } from './lock.ts';

export type ConfigObject = Record<string, unknown>;

/** Of `config.json`. A file without `version`, as people write by hand, has the first. */
const FORMAT_VERSION = 1;

export const configFile = (home: Home): string => home.path('config.json');

/** The parser may quote the text around the fault, and a URL there may hold a password. */
function faultIn(json: string): string {
  try {
    JSON.parse(json.replace(/(?<=:\/\/)(?:[^\s@]{1,1000}@)?[^\s"]*/g, (secret) => '*'.repeat(secret.length)));
    return 'a URL holds a quote or a backslash. Write it with % escapes';
  } catch (error) {
    return messageOf(error);
  }
}

/** The object in a JSON config file, or undefined if there is no such file. */
export function readConfigFile(file: string): ConfigObject | undefined {
  const text = readText(file);
  if (text === undefined) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new TarmacError('bad_config', `Configuration file ${file} is not valid JSON: ${faultIn(text)}`);
  }
  if (!isObject(value)) {
    throw new TarmacError('bad_config', `Configuration file ${file} must hold a JSON object`);
  }
  return value;
}

/** Tarmac's own `config.json`, or undefined if there is none yet. */
export function readOwnConfig(home: Home): ConfigObject | undefined {
  const file = configFile(home);
  const config = readConfigFile(file);
  const version = Number(config?.version ?? 1);
  if (!Number.isInteger(version))
    throw new TarmacError('bad_config', `Configuration error in ${file}: version: must be a whole number`);
  refuseNewer(file, version, FORMAT_VERSION);
  return config;
}

/** One feature's keys of `config.json`. Read afresh each time, so that an edit applies from the next call. */
export function readSettings<Schema extends z.ZodType>(home: Home, schema: Schema): z.output<Schema> {
  const file = configFile(home);
  // For so few keys, compiling the schema takes zod longer than walking it.
  const parsed = schema.safeParse(readOwnConfig(home) ?? {}, { ...plainMessages, jitless: true });
  if (!parsed.success)
    throw new TarmacError('bad_config', `Configuration error in ${file}: ${describeIssues(parsed.error)}`);
  return parsed.data;
}

/** Sets the keys that `change` returns and keeps every other. */
export async function updateSettings(home: Home, change: (current: ConfigObject) => ConfigObject): Promise<void> {
  await withLock(home.path('locks', 'config'), () => {
    const current = readOwnConfig(home) ?? {};
    const changed = { version: FORMAT_VERSION, ...current, ...change(current) };
    return writeAtomically(configFile(home), `${JSON.stringify(changed, null, 2)}\n`);
  });
}
