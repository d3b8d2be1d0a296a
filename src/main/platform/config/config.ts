import { z } from 'zod';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { configMessages, describeIssues } from '../../../shared/issues.ts';
import { isObject } from '../../../shared/objects.ts';
import { writeAtomically } from '../files/atomic-file.ts';
import { assertReadableVersion } from '../files/format-version.ts';
import { findJsonError } from '../files/json-error.ts';
import { withLock } from '../files/lock.ts';
import { readUtf8 } from '../files/read.ts';
import type { Home } from '../system/home.ts';

export type ConfigObject = Record<string, unknown>;

/** Of `config.json`. A file without `version`, as people write by hand, has the first. */
const FORMAT_VERSION = 1;

/** Any other value is reported, and read as the first version. */
export const versionSchema = z.union(
  [z.int().min(1, 'must be 1 or more'), z.string().regex(/^[1-9]\d*$/, 'must be a whole number')],
  'must be a whole number',
);

export const BAD_VALUE_ADVICE = 'Correct the config in an editor.';
/** Nothing can write to a config that cannot be read, not even `tarmac init`. */
const UNREADABLE_ADVICE =
  'Correct the file in an editor. To start again instead, rename it and choose your vault anew, in the app or with: tarmac init DIR';

export const configFile = (home: Home): string => home.path('config.json');

/** The object in a JSON config file, or undefined if there is no such file. */
export function readConfigFile(file: string): ConfigObject | undefined {
  const text = readUtf8(file);
  if (text === undefined) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    const { line, column } = findJsonError(text) ?? {};
    const where = line ? ` at line ${line}, column ${column}` : '';
    throw new TarmacError('bad_config', `Configuration file ${file} is not valid JSON${where}`);
  }
  if (!isObject(value)) {
    throw new TarmacError('bad_config', `Configuration file ${file} must hold a JSON object`);
  }
  return value;
}

/** Tarmac's own `config.json`, or undefined if there is none yet. */
export function readOwnConfig(home: Home): ConfigObject | undefined {
  const file = configFile(home);
  try {
    const config = readConfigFile(file);
    assertReadableVersion(file, Number(versionSchema.safeParse(config?.version ?? 1).data ?? 1), FORMAT_VERSION);
    return config;
  } catch (error) {
    throw new TarmacError(
      error instanceof TarmacError ? error.code : 'bad_config',
      messageOf(error),
      UNREADABLE_ADVICE,
    );
  }
}

/** One feature's keys of `config.json`. Read afresh each time, so that an edit applies from the next call. */
export function readSettings<Schema extends z.ZodType>(home: Home, schema: Schema): z.output<Schema> {
  const file = configFile(home);
  const parsed = schema.safeParse(readOwnConfig(home) ?? {}, configMessages);
  if (!parsed.success)
    throw new TarmacError(
      'bad_config',
      `Configuration error in ${file}: ${describeIssues(parsed.error)}`,
      BAD_VALUE_ADVICE,
    );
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
