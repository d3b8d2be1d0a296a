// Checks every key of `config.json` at once, so that a bad value is reported before some feature meets it.
import { z } from 'zod';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { configMessages, describeIssues } from '../../../shared/issues.ts';
import type { ConfigProblem } from '../../../shared/operations/recovery.ts';
import { preferencesSchema } from '../../../shared/preferences.ts';
import { errnoOf } from '../files/read.ts';
import type { Home } from '../system/home.ts';
import { BAD_VALUE_ADVICE, type ConfigObject, configFile, readOwnConfig, versionSchema } from './config.ts';
import { resolveConfiguredFolder } from './folder-settings.ts';
import { configSchema } from './schema.ts';

/** Why a path cannot name a folder. One that does not exist yet is fine, since its drive may be away. */
function folderProblem(home: Home, written: string, mayBeRelative: boolean): string | undefined {
  try {
    return resolveConfiguredFolder(home, written) || mayBeRelative
      ? undefined
      : 'must be an absolute path, or start with ~';
  } catch (error) {
    return `cannot be used as a path (${errnoOf(error)})`;
  }
}

/** Stricter than the features, which pass over a folder that they cannot place. */
function strictSchemas(home: Home): Record<string, z.ZodType> {
  const folders =
    <Value>(pathsIn: (value: Value) => [where: string | number, written: string][], mayBeRelative = false) =>
    (value: Value, context: z.RefinementCtx) => {
      for (const [where, written] of pathsIn(value)) {
        const message = folderProblem(home, written, mayBeRelative);
        if (message) context.addIssue({ code: 'custom', path: [where], message });
      }
    };
  const { trusted_folders, repositories, repo_paths } = configSchema.shape;
  return {
    version: versionSchema,
    ...preferencesSchema.shape,
    ...configSchema.shape,
    trusted_folders: trusted_folders.superRefine(folders((all) => [...all.entries()])),
    repositories: repositories.superRefine(folders((all) => Object.keys(all ?? {}).map((key) => [key, key]))),
    repo_paths: repo_paths.superRefine(folders((all) => Object.entries(all ?? {}), true)),
  };
}

export function configProblems(home: Home): ConfigProblem[] {
  const file = configFile(home);
  let config: ConfigObject;
  try {
    config = readOwnConfig(home) ?? {};
  } catch (error) {
    return [{ file, message: messageOf(error), advice: (error instanceof TarmacError && error.hint) || '' }];
  }
  return Object.entries(strictSchemas(home)).flatMap(([key, schema]) => {
    if (config[key] === undefined) return [];
    const { error } = z.object({ [key]: schema }).safeParse(config, configMessages);
    if (!error) return [];
    return { file, key, message: `Configuration error in ${file}: ${describeIssues(error)}`, advice: BAD_VALUE_ADVICE };
  });
}
