import type { z } from 'zod';
import { messageOf, TarmacError } from '../../shared/errors.ts';
import { describeIssues, plainMessages } from '../../shared/issues.ts';
import { isObject } from '../../shared/objects.ts';
import { writeAtomically } from './atomic-file.ts';
import { readText } from './files.ts';
import type { Home } from './home.ts';
import { withLock } from './lock.ts';

export type ConfigObject = Record<string, unknown>;

export const configFile = (home: Home): string => home.path('config.json');

/** The object in a JSON config file, or undefined if there is no such file. */
export function readConfigFile(file: string): ConfigObject | undefined {
  const text = readText(file);
  if (text === undefined) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // The parser may quote the text around the fault, and a URL there may hold a password.
    const fault = text.includes('://') ? messageOf(error).replace(/, (\.\.\.)?".*/s, '') : messageOf(error);
    throw new TarmacError('bad_config', `Configuration file ${file} is not valid JSON: ${fault}`);
  }
  if (!isObject(value)) {
    throw new TarmacError('bad_config', `Configuration file ${file} must hold a JSON object`);
  }
  return value;
}

/** One feature's keys of `config.json`. Read afresh each time, so that an edit applies from the next call. */
export function readSettings<Schema extends z.ZodType>(home: Home, schema: Schema): z.output<Schema> {
  const file = configFile(home);
  // For so few keys, compiling the schema takes zod longer than walking it.
  const parsed = schema.safeParse(readConfigFile(file) ?? {}, { ...plainMessages, jitless: true });
  if (!parsed.success)
    throw new TarmacError('bad_config', `Configuration error in ${file}: ${describeIssues(parsed.error)}`);
  return parsed.data;
}

/** Sets the keys that `change` returns and keeps every other. */
export async function updateSettings(home: Home, change: (current: ConfigObject) => ConfigObject): Promise<void> {
  await withLock(home.path('locks', 'config'), () => {
    const current = readConfigFile(configFile(home)) ?? {};
    writeAtomically(configFile(home), `${JSON.stringify({ ...current, ...change(current) }, null, 2)}\n`);
  });
}
